//! Spread from sources over a map, one move a tick.

mod reason;

use std::collections::VecDeque;

pub(crate) use reason::{Reason, Witnesses};

use crate::geometry::{Cell, Grid, Size};

/// The tick of a cell that the spread never reaches.
pub(crate) const NEVER: u32 = u32::MAX;

/// A map and the rules of the spread.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    map: Grid<Role>,
    rules: Rules,
    has_targets: bool,
}

impl Model {
    /// `rules.choose` is at most the number of cells that may be chosen.
    pub fn new(map: Grid<Role>, rules: Rules) -> Self {
        let has_targets = map.values().contains(&Role::Target);
        Self { map, rules, has_targets }
    }

    pub fn map(&self) -> &Grid<Role> {
        &self.map
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether cells with this role must be reached.
    pub fn must_reach(&self, role: Role) -> bool {
        match role {
            Role::Target => true,
            Role::Open => !self.has_targets,
            Role::Candidate => self.rules.reach_candidates,
            Role::Wall | Role::Source | Role::Optional => false,
        }
    }

    /// The tick at which each cell is reached under a choice, or [`NEVER`].
    ///
    /// This is the definition of the spread, kept plain: it shares no table with the solver.
    pub fn ticks(&self, choice: &Choice) -> Grid<u32> {
        let mut passable = self.map.map(|role| role != Role::Wall);
        choice.walls.iter().for_each(|&wall| passable[wall] = false);
        let mut ticks = Grid::filled(self.map.size(), NEVER);
        let mut queue: VecDeque<Cell> = self.map.cells_with(Role::Source).collect();
        queue.extend(&choice.chosen);
        queue.iter().for_each(|&source| ticks[source] = 0);
        let steps = self.rules.moves.steps(self.map.size());
        while let Some(cell) = queue.pop_front() {
            for next in steps.iter().map(|&step| cell + step) {
                if passable.get(next) == Some(true) && ticks[next] == NEVER {
                    ticks[next] = ticks[cell] + 1;
                    queue.push_back(next);
                }
            }
        }
        ticks
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Open,
    Target,
    Wall,
    Source,
    Candidate,
    Optional,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    /// How many cells `minimize time` chooses: 0 without `choose K`.
    pub choose: usize,
    pub anywhere: bool,
    pub reach_candidates: bool,
    pub moves: Moves,
}

impl Rules {
    /// Whether cells with this role may be chosen as sources.
    pub fn may_choose(self, role: Role) -> bool {
        role == Role::Candidate || self.anywhere && !matches!(role, Role::Wall | Role::Source)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Moves {
    #[default]
    Orthogonal,
    King,
    Knight,
}

impl Moves {
    /// The steps of one move on a map of this size, which stay in the layer if there is only one.
    pub fn steps(self, size: Size) -> Vec<Cell> {
        let is_move = |step: &Cell| {
            let mut lengths = step.to_array().map(i32::abs);
            lengths.sort_unstable();
            match self {
                Self::Orthogonal => lengths == [0, 0, 1],
                Self::King => lengths[2] == 1,
                Self::Knight => lengths == [0, 1, 2],
            }
        };
        let nearby = Size::new(5, 5, 5).cells().map(|cell| cell - Cell::new(2, 2, 2));
        nearby.filter(|step| size.layers > 1 || step.layer == 0).filter(is_move).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    MinimizeTime,
    MinimizeSources {
        within: u64,
    },
    /// The map has a source, nothing is chosen, and there are at least `walls` open cells.
    MaximizeSafe {
        walls: usize,
    },
}

/// The cells that become sources, and those that become walls, each in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Choice {
    pub chosen: Vec<Cell>,
    pub walls: Vec<Cell>,
}
