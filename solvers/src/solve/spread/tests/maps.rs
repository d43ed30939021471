use fastrand::Rng;

use crate::geometry::{Cell, Footprint, Grid, Lattice, LatticeKind, Size};
use crate::model::spread::{MAX_COST, Model, Moves, Numbers, Role, Rules, Tick};

pub(super) fn drawn(picture: &str, choose: usize) -> Model {
    let role = |symbol| match symbol {
        '#' => Role::Wall,
        '*' => Role::Source,
        'o' => Role::Candidate,
        'T' => Role::Target,
        '?' => Role::Optional,
        _ => Role::Open,
    };
    Model::new(Grid::drawn(picture, role), Rules { choose, ..Rules::default() })
}

pub(super) fn random_model(random: &mut Rng) -> Model {
    let draft = Draft::small(random).with(Role::Candidate, random.usize(..=12), random);
    let draft = match random.u8(..4) {
        0 => draft.with(Role::CandidateTarget, 3, random).with(Role::SourceTarget, 1, random),
        _ => draft,
    };
    let (anywhere, reach_candidates) = (random.u8(..4) == 0, random.bool());
    let reach_largest_region = random.u8(..4) == 0;
    let rules = Rules { anywhere, reach_candidates, reach_largest_region, ..Rules::default() };
    let sites = draft.count(|role| rules.may_choose(role));
    let choose = random.usize(0..=if sites <= 12 { sites.min(5) } else { 2 });
    draft.finish(Rules { choose, ..rules }, random)
}

/// A map on any lattice, with any moves.
pub(super) struct Draft {
    pub map: Grid<Role>,
    lattice: Lattice,
    moves: Moves,
}

impl Draft {
    /// With perhaps a few cells of every role but candidates.
    pub fn small(random: &mut Rng) -> Self {
        let size = match random.u8(..5) {
            0 => Size::new(random.usize(1..4), random.usize(1..4), random.usize(2..5)),
            _ => Size::new(random.usize(1..8), random.usize(2..8), 1),
        };
        let mut draft = Self::open(size, random);
        let roles = [
            (Role::Wall, size.volume() / 2, 0.8),
            (Role::Optional, 6, 0.3),
            (Role::Target, 8, 0.2),
            (Role::Source, 2, 0.2),
        ];
        for (role, most, chance) in roles {
            if random.f32() < chance {
                draft = draft.with(role, random.usize(..=most), random);
            }
        }
        draft
    }

    pub fn open(size: Size, random: &mut Rng) -> Self {
        let (kind, moves) = match random.u8(..if size.layers == 1 { 8 } else { 6 }) {
            0..3 => (LatticeKind::Square, Moves::Orthogonal),
            3 => (LatticeKind::Square, Moves::King),
            4 => (LatticeKind::Square, Moves::KingWithoutCorners),
            5 => (LatticeKind::Square, Moves::Knight),
            6 => (LatticeKind::Hex, Moves::Orthogonal),
            _ => (LatticeKind::Triangle, Moves::Orthogonal),
        };
        let lattice = Lattice::through(kind, Cell::new(0, random.i32(0..2), 0));
        let role = |cell| if lattice.has_place(cell) { Role::Open } else { Role::Wall };
        Self { map: Grid::new(size, size.cells().map(role).collect()), lattice, moves }
    }

    /// Gives a role to a cell at random, so many times.
    pub fn with(mut self, role: Role, times: usize, random: &mut Rng) -> Self {
        let places =
            Vec::from_iter(self.map.size().cells().filter(|&cell| self.lattice.has_place(cell)));
        (0..times).for_each(|_| self.map[places[random.usize(..places.len())]] = role);
        self
    }

    pub fn count(&self, test: impl Fn(Role) -> bool) -> usize {
        self.map.values().iter().filter(|&&role| test(role)).count()
    }

    /// About half of the models have costs, and half have weights.
    pub fn finish(self, rules: Rules, random: &mut Rng) -> Model {
        let size = self.map.size();
        let is_cell =
            Grid::new(size, size.cells().map(|cell| self.lattice.has_place(cell)).collect());
        let kind = random.u8(..12);
        let costs = self.numbers(kind, random);
        let kind = random.u8(..14);
        let weights = self.numbers(kind, random);
        let is_king = matches!(self.moves, Moves::King | Moves::KingWithoutCorners);
        let diagonals = [1.5, 1.414, std::f64::consts::SQRT_2, 3.0, 0.5, 0.0];
        let diagonal = diagonals.get(random.usize(..10)).copied().filter(|_| is_king);
        let rules = Rules { moves: self.moves, ..rules };
        Model::on(Footprint::new(self.lattice, is_cell), self.map, rules).with_numbers(Numbers {
            costs,
            diagonal,
            weights,
            is_for_walls: true,
        })
    }

    /// Small, huge, often 0, in tenths, or with more digits than are held.
    fn numbers(&self, kind: u8, random: &mut Rng) -> Option<Grid<f64>> {
        let number = |_| match kind {
            ..4 if random.bool() => 1.0,
            ..4 => random.u32(1..=[2, 4, 9, MAX_COST][usize::from(kind)]).into(),
            4 => random.u32(0..3).into(),
            5 => f64::from(random.u32(0..30)) / 10.0,
            _ => random.f64() * 4.0,
        };
        (kind < 7).then(|| self.map.map(number))
    }
}

/// The tick at which so many moves of cost 1 end.
pub(super) fn ticks(model: &Model, moves: u64) -> Tick {
    model.tick_by(&moves.into())
}
