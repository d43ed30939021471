use fastrand::Rng;

use crate::geometry::{Grid, Size};
use crate::model::spread::{Model, Moves, Role, Rules};

pub(super) fn drawn(picture: &str, choose: usize) -> Model {
    let role = |symbol| match symbol {
        '#' => Role::Wall,
        '*' => Role::Source,
        'o' => Role::Candidate,
        _ => Role::Open,
    };
    Model::new(Grid::drawn(picture, role), Rules { choose, ..Rules::default() })
}

pub(super) fn random_model(random: &mut Rng) -> Model {
    let (map, moves) = random_map(random, Role::Candidate, 12);
    let anywhere = random.u8(..4) == 0;
    let rules = Rules { choose: 0, anywhere, reach_candidates: random.bool(), moves };
    let sites = map.values().iter().filter(|&&role| rules.may_choose(role)).count();
    let choose = random.usize(0..=if sites <= 12 { sites.min(5) } else { 2 });
    Model::new(map, Rules { choose, ..rules })
}

/// A small map with up to so many cells of one role, and perhaps a few of every other.
pub(super) fn random_map(random: &mut Rng, special: Role, most: usize) -> (Grid<Role>, Moves) {
    let size = match random.u8(..4) {
        0 => Size::new(random.usize(1..4), random.usize(1..4), random.usize(2..5)),
        _ => Size::new(random.usize(1..8), random.usize(2..8), 1),
    };
    let mut roles = vec![Role::Open; size.volume()];
    let mut scatter = |role, most: usize, chance: f32| {
        if random.f32() < chance {
            (0..random.usize(..=most)).for_each(|_| roles[random.usize(..size.volume())] = role);
        }
    };
    scatter(Role::Wall, size.volume() / 2, 0.8);
    scatter(Role::Optional, 6, 0.3);
    scatter(Role::Target, 8, 0.2);
    scatter(Role::Source, 2, 0.2);
    scatter(special, most, 1.0);
    let moves =
        [Moves::Orthogonal, Moves::Orthogonal, Moves::King, Moves::Knight][random.usize(..4)];
    (Grid::new(size, roles), moves)
}
