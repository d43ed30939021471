//! Spread from sources over a map, one move at a time.

mod contents;
mod graph;
mod numbers;
mod queue;
mod reason;
mod rules;
mod ticks;

use std::sync::{Arc, OnceLock};

pub use contents::Contents;
pub(crate) use graph::GoOn;
pub(crate) use numbers::{FLOW_CEILING, LATEST_TICK, SUM_CEILING};
pub use numbers::{MAX_COST, MAX_WEIGHT, Numbers, Scaled};
pub(crate) use queue::TickQueue;
pub use reason::{Reason, Remedy, Witnesses};
pub use rules::{Moves, Rules};
pub use ticks::{NEVER, NO_SOURCE, Tick, Ticks};

use super::{Decimal, Stop};
use crate::geometry::{Cell, Footprint, Grid, LatticeKind};
use graph::{MoveGraph, Visits};

/// A map and the rules of the spread.
#[derive(Clone, Debug)]
pub struct Model {
    map: Grid<Role>,
    footprint: Footprint,
    rules: Rules,
    /// Missing if every move takes one tick.
    costs: Option<Scaled<Grid<u32>>>,
    diagonal: Scaled<u32>,
    /// No move takes less.
    quickest_move: Tick,
    /// Missing if every cell weighs 1.
    weights: Option<Scaled<Grid<u32>>>,
    /// The cells that need to be reached at all, unless that is every cell. It takes a flood, so
    /// it waits for a solver, which can be stopped.
    region: OnceLock<Option<Grid<bool>>>,
    has_targets: bool,
}

impl Model {
    /// A map of squares or cubes. `rules.choose` is at most the number of cells that may be chosen.
    pub fn new(map: Grid<Role>, rules: Rules) -> Self {
        Self::on(Footprint::default(), map, rules)
    }

    /// A map of any lattice, with a wall at each place that is no cell.
    pub fn on(footprint: Footprint, map: Grid<Role>, rules: Rules) -> Self {
        let has_targets = map.values().iter().any(|role| role.is_target());
        Self {
            map,
            footprint,
            rules,
            costs: None,
            diagonal: Scaled { units: 1, places: 0, is_rounded: false },
            quickest_move: 1,
            weights: None,
            region: OnceLock::new(),
            has_targets,
        }
    }

    /// The same, but that only the cells of the largest region need to be reached.
    pub fn with_largest_region(self) -> Self {
        let rules = Rules { reach_largest_region: true, ..self.rules };
        Self { region: OnceLock::new(), rules, ..self }
    }

    /// Gives it costs and weights, which the solvers [can hold](Numbers::can_hold).
    pub fn with_numbers(mut self, numbers: Numbers) -> Self {
        let held = numbers.hold(&self.map);
        let off_walls = |grid: &Scaled<Grid<u32>>| {
            let cells = self.map.values().iter().zip(grid.units.values());
            let units = cells.filter(|&(&role, _)| role != Role::Wall).map(|(_, &units)| units);
            units.fold((u32::MAX, 0), |(least, most), units| (least.min(units), most.max(units)))
        };
        let matters = |grid: &Scaled<Grid<u32>>| grid.places > 0 || off_walls(grid) != (1, 1);
        let ones = || Scaled { units: self.map.map(|_| 1), places: 0, is_rounded: false };
        let has_diagonals = held.diagonal != self.diagonal;
        let costs = held.costs.filter(matters).or_else(|| has_diagonals.then(ones));
        let cheapest = costs.as_ref().map_or(1, |costs| off_walls(costs).0);
        (self.weights, self.costs) = (held.weights.filter(matters), costs);
        self.diagonal = held.diagonal;
        self.quickest_move = Tick::from(cheapest) * self.straight().min(held.diagonal.units.into());
        self
    }

    pub fn map(&self) -> &Grid<Role> {
        &self.map
    }

    pub fn footprint(&self) -> &Footprint {
        &self.footprint
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What a move into each cell costs, unless every move takes one tick.
    pub fn costs(&self) -> Option<&Scaled<Grid<u32>>> {
        self.costs.as_ref()
    }

    /// How many times as long a diagonal move takes.
    pub fn diagonal(&self) -> Scaled<u32> {
        self.diagonal
    }

    pub fn weights(&self) -> Option<&Scaled<Grid<u32>>> {
        self.weights.as_ref()
    }

    /// The weight of the cell with this number.
    #[inline]
    pub fn weight(&self, index: usize) -> u64 {
        self.weights.as_ref().map_or(1, |weights| weights.units.values()[index].into())
    }

    /// What a cell's cost is multiplied by for a move with this step.
    #[inline]
    pub fn factor(&self, step: Cell) -> Tick {
        let is_diagonal = step.row.abs() + step.column.abs() + step.layer.abs() > 1;
        let is_king = matches!(self.rules.moves, Moves::King | Moves::KingWithoutCorners);
        if is_king && is_diagonal { self.diagonal.units.into() } else { self.straight() }
    }

    fn straight(&self) -> Tick {
        Tick::pow(10, self.diagonal.places)
    }

    /// How long the move from one cell to another takes.
    pub fn move_time(&self, from: Cell, to: Cell) -> Tick {
        self.costs.as_ref().map_or(1, |costs| Tick::from(costs.units[to]) * self.factor(to - from))
    }

    pub fn quickest_move(&self) -> Tick {
        self.quickest_move
    }

    /// No more moves than this are made by a tick.
    pub fn most_moves(&self, tick: Tick) -> u64 {
        tick.checked_div(self.quickest_move).unwrap_or(u64::MAX)
    }

    /// A [`Tick`] counts in units of this decimal place.
    pub fn tick_places(&self) -> u32 {
        self.costs.as_ref().map_or(0, |costs| costs.places + self.diagonal.places)
    }

    pub fn weight_places(&self) -> u32 {
        self.weights.as_ref().map_or(0, |weights| weights.places)
    }

    /// The same for the value of a query.
    pub fn value_places(&self, query: Query) -> u32 {
        match query {
            Query::MinimizeTime | Query::FindPath => self.tick_places(),
            Query::MinimizeTotalTime => self.tick_places() + self.weight_places(),
            Query::MaximizeReached { .. } | Query::MaximizeSafe { .. } => self.weight_places(),
            Query::MinimizeSources { .. } | Query::MinimizeWalls => 0,
        }
    }

    /// A tick as a spec writes it.
    pub fn time(&self, tick: Tick) -> Decimal {
        Decimal::new(tick, self.tick_places())
    }

    /// The last tick that is no later than a time.
    pub fn tick_by(&self, time: &Decimal) -> Tick {
        time.floor_units(self.tick_places()).try_into().unwrap_or(NEVER)
    }

    /// The largest region, if only that needs to be reached. One that would leave out every target
    /// leaves out nothing.
    #[inline]
    pub fn region(&self) -> Option<&Grid<bool>> {
        match self.region.get() {
            Some(region) => region.as_ref(),
            None => self.find_region(&mut |_| Ok(())).expect("nothing stops it"),
        }
    }

    /// The same, but the first call can be stopped.
    pub(crate) fn find_region(&self, go_on: &mut GoOn<'_>) -> Result<Option<&Grid<bool>>, Stop> {
        if self.region.get().is_some() || !self.rules.reach_largest_region {
            return Ok(self.region.get_or_init(|| None).as_ref());
        }
        let region = MoveGraph::new(self, &[]).largest_region(go_on)?;
        let mut cells = self.map.values().iter().zip(region.values());
        let counts = !self.has_targets || cells.any(|(role, &is_in)| is_in && role.is_target());
        Ok(self.region.get_or_init(|| counts.then_some(region)).as_ref())
    }

    pub fn has_targets(&self) -> bool {
        self.has_targets
    }

    /// The cells whose role passes a test, in reading order.
    pub fn cells(&self, test: fn(Role) -> bool) -> impl Iterator<Item = Cell> + Clone {
        let roles = self.map.values().iter().enumerate();
        roles.filter(move |&(_, &role)| test(role)).map(|(index, _)| self.map.size().cell(index))
    }

    /// Whether cells with this role must be reached, unless they are outside the [region].
    ///
    /// [region]: Self::region
    pub fn is_needed(&self, role: Role) -> bool {
        match role {
            Role::Target | Role::SourceTarget | Role::CandidateTarget => true,
            Role::Open => !self.has_targets,
            Role::Candidate => self.rules.reach_candidates,
            Role::Wall | Role::Source | Role::Optional => false,
        }
    }

    /// Whether the cell with this number must be reached.
    #[inline]
    pub fn must_reach(&self, index: usize) -> bool {
        self.is_needed(self.map.values()[index])
            && self.region().is_none_or(|region| region.values()[index])
            && self.weight(index) > 0
    }

    /// The number and the tick of each cell that must be reached.
    pub fn needed<'a>(
        &'a self,
        ticks: &'a Ticks,
    ) -> impl DoubleEndedIterator<Item = (usize, Tick)> + Clone + 'a {
        let indices = (0..self.map.size().volume()).filter(|&index| self.must_reach(index));
        indices.map(|index| (index, ticks.at(index)))
    }

    /// The tick at which each cell is reached under a choice.
    ///
    /// This is the definition of the spread, kept plain: it shares no table with the solver.
    pub fn ticks(&self, choice: &Choice) -> Ticks {
        self.try_ticks(choice, &mut |_| Ok(())).expect("nothing stops it")
    }

    /// The same, but it can be stopped.
    pub(crate) fn try_ticks(&self, choice: &Choice, go_on: &mut GoOn<'_>) -> Result<Ticks, Stop> {
        let graph = MoveGraph::new(self, &choice.walls);
        let (starts, visits) = (self.starts(choice), Visits::new(go_on));
        match &self.costs {
            None => Ticks::breadth_first(&graph, starts, visits),
            Some(costs) => {
                let queue = TickQueue::new(self.quickest_move);
                Ticks::cheapest_first(&graph, costs.units.values(), queue, starts, visits)
            }
        }
    }

    /// The fixed sources, and then the chosen ones.
    pub fn starts(&self, choice: &Choice) -> impl Iterator<Item = Cell> {
        self.cells(Role::is_source).chain(choice.chosen.iter().copied())
    }

    /// The same in reading order.
    pub fn sources(&self, choice: &Choice) -> Vec<Cell> {
        let mut sources = Vec::from_iter(self.starts(choice));
        sources.sort_unstable();
        sources
    }

    /// For each cell, the place among the [`sources`](Self::sources) of the first that reaches it,
    /// or [`NO_SOURCE`].
    pub fn nearest(&self, solution: &Solution) -> Grid<u32> {
        let (choice, move_time) = (&solution.choice, |from, to| self.move_time(from, to));
        solution.ticks.nearest(
            &MoveGraph::new(self, &choice.walls),
            &self.sources(choice),
            move_time,
        )
    }

    /// No source reaches more cells than this by a tick, itself included.
    pub fn most_within(&self, tick: Tick) -> u64 {
        let size = self.map.size();
        let r = u128::from(self.most_moves(tick).min(size.volume() as Tick));
        let in_a_box = |reach: u128| {
            size.to_array().map(|extent| (2 * reach + 1).min(extent as u128)).iter().product()
        };
        let on_open_ground = match (self.footprint.lattice().kind(), self.rules.moves) {
            (LatticeKind::Hex, _) => 3 * r * (r + 1) + 1,
            (LatticeKind::Triangle, _) => 3 * r * (r + 1) / 2 + 1,
            (_, Moves::Knight) => in_a_box(2 * r),
            (_, Moves::King | Moves::KingWithoutCorners) => in_a_box(r),
            (_, Moves::Orthogonal) if size.layers == 1 => in_a_box(r).min(2 * r * (r + 1) + 1),
            (_, Moves::Orthogonal) => in_a_box(r).min((2 * r + 1) * (2 * r * (r + 1) + 3) / 3),
        };
        on_open_ground.min(size.volume() as u128) as u64
    }

    /// Whether one move leads from each of these cells of the map to the next.
    pub fn is_walk(&self, cells: &[Cell]) -> bool {
        let graph = MoveGraph::new(self, &[]);
        cells.windows(2).all(|pair| graph.neighbours(pair[0]).any(|next| next == pair[1]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Open,
    Target,
    Wall,
    Source,
    Candidate,
    Optional,
    /// A target that is also a source.
    SourceTarget,
    /// A target that is also a candidate.
    CandidateTarget,
}

impl Role {
    pub const ALL: [Self; 8] = [
        Self::Open,
        Self::Target,
        Self::Wall,
        Self::Source,
        Self::Candidate,
        Self::Optional,
        Self::SourceTarget,
        Self::CandidateTarget,
    ];

    pub fn is_source(self) -> bool {
        matches!(self, Self::Source | Self::SourceTarget)
    }

    pub fn is_candidate(self) -> bool {
        matches!(self, Self::Candidate | Self::CandidateTarget)
    }

    pub fn is_target(self) -> bool {
        matches!(self, Self::Target | Self::SourceTarget | Self::CandidateTarget)
    }

    /// The role of a cell that has both, if they go together.
    pub fn with(self, other: Self) -> Option<Self> {
        let either = |test: fn(Self) -> bool| test(self) || test(other);
        match (either(Self::is_target), either(Self::is_source), either(Self::is_candidate)) {
            _ if self == other => Some(self),
            _ if either(|role| matches!(role, Self::Open | Self::Wall | Self::Optional)) => None,
            (true, true, false) => Some(Self::SourceTarget),
            (true, false, true) => Some(Self::CandidateTarget),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    MinimizeTime,
    MinimizeSources {
        within: Tick,
    },
    MaximizeReached {
        within: Tick,
    },
    MinimizeTotalTime,
    /// The map has a target, and nothing is chosen.
    FindPath,
    /// The map has a source, nothing is chosen, and there are at least `walls` open cells.
    MaximizeSafe {
        walls: usize,
    },
    /// The map has a source and a target, and nothing is chosen.
    MinimizeWalls,
}

/// A choice, with the spread that the verifier worked out for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub choice: Choice,
    /// Shared, so that keeping a solution does not copy a map.
    pub ticks: Arc<Ticks>,
}

/// What attains the value of a query.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    /// The cells that become sources, in reading order.
    pub chosen: Vec<Cell>,
    /// The cells that become walls, in reading order.
    pub walls: Vec<Cell>,
    /// A route from a source to a target, if one was asked for or the only target sets the time.
    pub path: Vec<Cell>,
}
