use fastrand::Rng;

use super::answer;
use super::maps::Draft;
use super::plain::{subsets, value_of_walls};
use crate::geometry::{Cell, Grid, Size};
use crate::model::spread::{Model, Moves, Query, Role, Rules};

#[test]
fn the_most_safe_cells_agree_with_brute_force() {
    for seed in 0..1000 {
        let random = &mut Rng::with_seed(seed);
        let draft = Draft::small(random).with(Role::Source, random.usize(1..4), random);
        let open: Vec<Cell> = draft.map.cells_with(Role::Open).collect();
        let most_walls = match open.len() {
            few @ ..=12 => few,
            13..=20 => 4,
            21..=32 => 3,
            _ => 2,
        };
        let walls = random.usize(0..=most_walls);
        let (model, query) =
            (draft.finish(Rules::default(), random), Query::MaximizeSafe { walls });
        let choices = subsets(&open, walls).into_iter();
        let most = choices.filter_map(|walls| value_of_walls(&model, query, walls)).max();
        assert_eq!(answer(&model, query, seed), most, "seed {seed}");
    }
}

/// Too many walls to try every placing, so this tries every set of safe cells instead.
#[test]
fn many_walls_agree_with_the_best_shelter() {
    for seed in 0..600 {
        let mut random = Rng::with_seed(seed);
        let size = Size::new(4, 6, 1);
        let mut map = Grid::filled(size, Role::Open);
        for (role, count) in [(Role::Wall, 3), (Role::Source, 3)] {
            (0..count).for_each(|_| map[size.cell(random.usize(..size.volume()))] = role);
        }
        let steps = Moves::Orthogonal.steps(size);
        let bits = |cells: &mut dyn Iterator<Item = Cell>| {
            cells.map(|cell| 1_u32 << size.index(cell)).sum::<u32>()
        };
        let around = |cell: Cell| {
            bits(&mut steps.iter().map(|&step| cell + step).filter(|&near| size.contains(near)))
        };
        let (open, sources) =
            (bits(&mut map.cells_with(Role::Open)), bits(&mut map.cells_with(Role::Source)));
        // Each set of cells that could be safe, with all their neighbours.
        let mut shelters: Vec<(u32, u32)> = vec![(0, 0)];
        for cell in map.cells_with(Role::Open).filter(|&cell| around(cell) & sources == 0) {
            let (own, near) = (1 << size.index(cell), around(cell));
            shelters
                .extend(shelters.clone().into_iter().map(|(safe, rim)| (safe | own, rim | near)));
        }
        let walls = random.u32(3..8);
        let affordable =
            shelters.iter().filter(|&(safe, rim)| (rim & open & !safe).count_ones() <= walls);
        let most = affordable
            .map(|(safe, _)| safe.count_ones().min(open.count_ones() - walls) as u128)
            .max();
        let query = Query::MaximizeSafe { walls: walls as usize };
        assert_eq!(answer(&Model::new(map, Rules::default()), query, seed), most, "seed {seed}");
    }
}

#[test]
fn the_fewest_walls_agree_with_brute_force() {
    for seed in 0..1500 {
        let random = &mut Rng::with_seed(seed);
        let draft =
            Draft::small(random).with(Role::Target, 1, random).with(Role::Source, 1, random);
        let open: Vec<Cell> = draft.map.cells_with(Role::Open).collect();
        let (model, query) = (draft.finish(Rules::default(), random), Query::MinimizeWalls);
        match answer(&model, query, seed) {
            None => assert_eq!(value_of_walls(&model, query, open), None, "seed {seed}"),
            // More walls never let the spread through, so only one count has to be ruled out.
            Some(walls) if (1..=4).contains(&walls) && open.len() <= 24 => {
                let mut fewer = subsets(&open, walls as usize - 1).into_iter();
                assert!(
                    fewer.all(|walls| value_of_walls(&model, query, walls).is_none()),
                    "seed {seed}"
                );
            }
            Some(_) => {}
        }
    }
}

/// Long paths, which later ones have to reroute, against one augmenting path at a time.
#[test]
fn the_fewest_walls_agree_with_a_plain_maximum_flow() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let size = Size::new(9, 12, 1);
        let mut draft = Draft::open(size, random)
            .with(Role::Wall, random.usize(..25), random)
            .with(Role::Optional, random.usize(..20), random);
        for (cell, _) in draft.map.clone().iter().filter(|&(_, role)| role != Role::Wall) {
            match cell.column {
                0 => draft.map[cell] = Role::Source,
                11 => draft.map[cell] = Role::Target,
                _ => {}
            }
        }
        let model = draft.finish(Rules::default(), random);
        let paths = disjoint_paths(&model);
        assert_eq!(answer(&model, Query::MinimizeWalls, seed), paths, "seed {seed}");
    }
}

/// The most paths from sources to targets that share no open cell, unless there is no limit.
fn disjoint_paths(model: &Model) -> Option<u128> {
    const PLENTY: u32 = 200;
    fn augment(room: &mut [Vec<u32>], node: usize, is_seen: &mut [bool]) -> bool {
        is_seen[node] = true;
        node + 1 == room.len()
            || (0..room.len()).rev().any(|next| {
                let is_way = room[node][next] > 0 && !is_seen[next] && augment(room, next, is_seen);
                room[node][next] -= u32::from(is_way);
                room[next][node] += u32::from(is_way);
                is_way
            })
    }
    let cells = Vec::from_iter(model.map().iter());
    let (start, end) = (2 * cells.len(), 2 * cells.len() + 1);
    let mut room = vec![vec![0; end + 1]; end + 1];
    for (number, &(cell, role)) in cells.iter().enumerate() {
        room[2 * number][2 * number + 1] = if role == Role::Open { 1 } else { PLENTY };
        room[start][2 * number] = if role == Role::Source { PLENTY } else { 0 };
        room[2 * number + 1][end] = if role == Role::Target { PLENTY } else { 0 };
        for (other, &(near, _)) in cells.iter().enumerate() {
            let is_near = (near - cell).to_array().iter().all(|step| step.abs() <= 2);
            // Straight moves can replace a diagonal that avoids corners, and walls block it too.
            let is_diagonal = near.row != cell.row && near.column != cell.column;
            let counts = !is_diagonal || model.rules().moves != Moves::KingWithoutCorners;
            if is_near && counts && model.is_walk(&[cell, near]) {
                room[2 * number + 1][2 * other] = PLENTY;
            }
        }
    }
    (0..PLENTY.into()).find(|_| !augment(&mut room, start, &mut vec![false; end + 1]))
}
