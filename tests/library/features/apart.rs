//! Interlocked solids, with gaps and groups, under the queries that take them apart.

use std::collections::HashSet;

use fastrand::Rng;

use super::Case;
use super::page::subsets;

/// A row, a column and a layer.
type Cube = [i32; 3];
/// The cubes of each piece.
type Assembly = Vec<Vec<Cube>>;

const SIZE: Cube = [3, 4, 3];
const STEPS: [Cube; 6] = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

pub fn draw(random: &mut Rng) -> Case {
    let mut case = Case::new("tile");
    let pieces = if random.u8(..3) == 0 { vault(random) } else { entwined(random) };
    case.say("grid 3 x 4 x 3; allow gaps");
    for (index, piece) in pieces.iter().enumerate() {
        let cubes = piece.iter().map(|cube| format!("({}, {}, {})", cube[0], cube[1], cube[2]));
        let shape = if piece.len() == 1 { "X".into() } else { Vec::from_iter(cubes).join(", ") };
        case.say(format!("piece p{index} {{ {shape} }}"));
        case.say(format!("pieces fixed p{index}"));
    }
    let group: &[usize] = if random.u8(..3) == 0 { &[0, 1] } else { &[] };
    case.statements.extend((!group.is_empty()).then(|| "group p0, p1".into()));

    let mut tilings = vec![Assembly::new()];
    for piece in &pieces {
        let shifts = cubes_of([5, 7, 5]).map(|shift| moved(&[shift], [-2, -3, -2], 1)[0]);
        let ways = shifts.map(|shift| moved(piece, shift, 1));
        let ways = Vec::from_iter(ways.filter(|way| way.iter().all(is_inside)));
        let with = |tiling: Assembly| {
            let taken = tiling.concat();
            let free = ways.iter().filter(move |way| !way.iter().any(|cube| taken.contains(cube)));
            free.map(move |way| [&tiling[..], std::slice::from_ref(way)].concat())
        };
        tilings = tilings.into_iter().flat_map(with).collect();
    }
    case.ask("count", Some(tilings.len()));
    let all = Vec::from_iter(0..pieces.len());
    tilings.retain(|tiling| comes_apart(tiling, &all, group));
    case.ask("find separable", tilings.first().map(|_| "some"));
    case.ask("count separable", Some(tilings.len()));
    case.ask("list separable 2", Some(tilings.len().min(2)));
    if group.is_empty() {
        let level = |tiling| first_separation(tiling, &all).unwrap().0;
        case.ask("maximize level", tilings.iter().map(level).max());
    }
    case
}

/// A block with a tunnel through its middle, and one or two loose cubes.
fn vault(random: &mut Rng) -> Assembly {
    let middle = [[1, 1, 1], [1, 2, 1]];
    let hollow = [&middle[..], &moved(&middle[1..], STEPS[random.usize(..6)], 1)].concat();
    let block = Vec::from_iter(cubes_of(SIZE).filter(|cube| !hollow.contains(cube)));
    [block].into_iter().chain(middle[random.usize(..2)..].iter().map(|&it| vec![it])).collect()
}

/// Three pieces that wind around each other in the box, of which the first cannot be pulled out.
fn entwined(random: &mut Rng) -> Assembly {
    loop {
        let mut cubes = Vec::from_iter(cubes_of(SIZE));
        random.shuffle(&mut cubes);
        let mut pieces = Vec::from_iter(cubes.drain(..3).map(|cube| vec![cube]));
        for turn in 0..random.usize(100..250) {
            let piece = &pieces[turn % 3];
            let from =
                if random.u8(..4) == 0 { random.usize(..piece.len()) } else { piece.len() - 1 };
            let next = moved(&[piece[from]], STEPS[random.usize(..6)], 1)[0];
            if let Some(free) = cubes.iter().position(|&cube| cube == next) {
                pieces[turn % 3].push(cubes.swap_remove(free));
            }
        }
        // Coordinates that are all 0 or 1 would be read as rows.
        let is_large = |piece: &Vec<Cube>| piece.as_flattened().contains(&2);
        let others = pieces[1..].concat();
        let is_held = |step| room(&pieces[0], &others, step).is_some();
        if pieces.iter().all(is_large) && STEPS.into_iter().all(is_held) {
            return pieces;
        }
    }
}

/// How many steps these cubes can take, unless nothing is in their way.
fn room(moving: &[Cube], still: &[Cube], step: Cube) -> Option<i32> {
    let gap = |from: &Cube, to: &Cube| {
        let steps: i32 = (0..3).map(|axis| (to[axis] - from[axis]) * step[axis]).sum();
        let is_ahead = (0..3).all(|axis| from[axis] + steps * step[axis] == to[axis]);
        (steps > 0 && is_ahead).then_some(steps - 1)
    };
    moving.iter().flat_map(|from| still.iter().filter_map(|to| gap(from, to))).min()
}

fn cubes_of([rows, columns, layers]: Cube) -> impl Iterator<Item = Cube> {
    (0..rows * columns * layers)
        .map(move |it| [it % rows, it / rows % columns, it / rows / columns])
}

fn is_inside(cube: &Cube) -> bool {
    (0..3).all(|axis| (0..SIZE[axis]).contains(&cube[axis]))
}

fn moved(cubes: &[Cube], step: Cube, times: i32) -> Vec<Cube> {
    cubes.iter().map(|cube| [0, 1, 2].map(|axis| cube[axis] + times * step[axis])).collect()
}

fn comes_apart(assembly: &Assembly, pieces: &[usize], group: &[usize]) -> bool {
    pieces.len() == 1
        || pieces.iter().all(|piece| group.contains(piece))
        || first_separation(assembly, pieces).is_some_and(|(_, state, gone)| {
            let left = Vec::from_iter(pieces.iter().copied().filter(|it| !gone.contains(it)));
            comes_apart(&state, &gone, group) && comes_apart(&state, &left, group)
        })
}

/// The fewest moves that part these pieces, where they lie before the last, and those that go.
fn first_separation(start: &Assembly, pieces: &[usize]) -> Option<(usize, Assembly, Vec<usize>)> {
    let (mut seen, mut states) = (HashSet::from([start.clone()]), vec![(1, start.clone())]);
    let mut next = 0;
    while let Some((moves, state)) = states.get(next).cloned() {
        next += 1;
        // The first piece stands still, since only the places relative to it matter.
        for moving in subsets(&pieces[1..]).skip(1) {
            let cubes = |do_move| {
                let those = pieces.iter().filter(|piece| moving.contains(piece) == do_move);
                Vec::from_iter(those.flat_map(|&piece| state[piece].clone()))
            };
            for step in STEPS {
                let Some(room) = room(&cubes(true), &cubes(false), step) else {
                    return Some((moves, state, moving));
                };
                for distance in 1..=room {
                    let mut after = state.clone();
                    moving.iter().for_each(|&it| after[it] = moved(&state[it], step, distance));
                    states.extend(seen.insert(after.clone()).then_some((moves + 1, after)));
                }
            }
        }
    }
    None
}

#[test]
fn some_puzzles_are_locked_and_some_need_several_moves() {
    let cases = (0..40).map(|seed| draw(&mut Rng::with_seed(seed)));
    let answers = Vec::from_iter(cases.flat_map(|case| case.answers));
    let times = |query: &str, value: &str| {
        answers.iter().filter(|it| it.0 == query && it.1 == value).count()
    };
    let (locked, free) = (times("find separable", "none"), times("find separable", "some"));
    assert!(locked >= 5 && free >= 5, "{locked} locked, {free} separable");
    assert!(times("maximize level", "2") >= 1);
}
