//! Backtracking with conflict weighting (dom/wdeg), Luby restarts and phase saving. The weights here
//! are on the items of an exact cover, not on constraints between variables.
//!
//! Each dead end adds to the weight of the cell or piece that had no fit left, and the search
//! branches on the fewest fits for the weight. It tries first the placements of the deepest
//! position so far, so a restart keeps what was good. As in the plain search, a placement is laid
//! and then banned, so a run that is not cut short meets every tiling.

use fastrand::Rng;

use super::super::collector::Halt;
use super::super::exact_cover::ExactCover;
use super::super::index::Index;
use super::super::position::{Item, Mark, Position};
use super::technique::Search;
use super::{Portfolio, Technique, renumbered};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::turns::Turn;
use crate::solve::{Context, Reservation};

/// How many bare cells a step compares, beside those that have been dead ends.
const CELLS_COMPARED: usize = 512;
const DEAD_ENDS_IN_A_SHORT_RUN: u64 = 100;

pub(super) struct Restarts<'a> {
    problem: &'a ExactCover<'a>,
    position: Position<'a>,
    /// The placements that were laid and are yet to be banned.
    branches: Vec<(Mark, u32)>,
    cell_weights: Vec<u32>,
    piece_weights: Vec<u32>,
    /// The cells that have been dead ends.
    failed_cells: Vec<u32>,
    /// The placement on each cell in the deepest position that covered it.
    saved_phases: Vec<u32>,
    /// The most placements that this run has laid at once.
    deepest: usize,
    has_met_a_tiling: bool,
    runs: u64,
    dead_ends_left: u64,
    rng: Rng,
    _memory: Reservation<'a>,
}

impl<'a> Restarts<'a> {
    pub fn new(
        problem: &'a ExactCover<'a>,
        index: &'a Index<'a>,
        seed: u64,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let cells = problem.board.cell_count() as usize;
        let _memory = context.reserve(cells * (3 * size_of::<u32>() + size_of::<(Mark, u32)>()))?;
        let position = Position::new(problem, index, context)?;
        Ok(Self {
            problem,
            position,
            branches: Vec::new(),
            cell_weights: vec![1; cells],
            piece_weights: vec![1; problem.supplies.len()],
            failed_cells: Vec::new(),
            saved_phases: vec![u32::MAX; cells],
            deepest: 0,
            has_met_a_tiling: false,
            runs: 1,
            dead_ends_left: DEAD_ENDS_IN_A_SHORT_RUN,
            rng: Rng::with_seed(seed),
            _memory,
        })
    }

    /// Starts again from a tiling that another method has found, since others are likely near it.
    fn follow(&mut self, tiling: &[u32]) {
        for &placement in tiling {
            let cells = self.problem.cells(placement);
            cells.iter().for_each(|&cell| self.saved_phases[cell as usize] = placement);
        }
        self.restart();
    }

    fn next_item(&mut self) -> Option<(Item, u32)> {
        let position = &self.position;
        let failed_cells =
            if self.cell_weights.len() > CELLS_COMPARED { &self.failed_cells[..] } else { &[] };
        let failed_cells = failed_cells.iter().filter_map(|&cell| position.item_of_cell(cell));
        let (mut best, mut fewest, mut heaviest, mut compared) = (None, 1, 0, 0);
        position.items(CELLS_COMPARED).chain(failed_cells).for_each(|(item, choices)| {
            // An item with one choice costs no branch, so it outweighs the others.
            let weight = u128::from(self.weight(item)) << if choices <= 1 { u32::BITS } else { 0 };
            if u128::from(choices) * heaviest < fewest * weight {
                (best, fewest, heaviest) = (Some((item, choices)), choices.into(), weight);
            }
            compared += 1;
        });
        self.position.steps += compared + self.problem.supplies.len();
        best.or_else(|| self.position.spare_item())
    }

    fn weight(&self, item: Item) -> u32 {
        match item {
            Item::Cell(cell) => self.cell_weights[cell as usize],
            Item::Piece(piece) => self.piece_weights[piece as usize],
            Item::Area | Item::Spare(_) => 1,
        }
    }

    /// Remembers the position, if this run has not been further.
    fn note_depth(&mut self) {
        let laid = self.position.laid();
        if laid.len() > self.deepest {
            self.deepest = laid.len();
            for &placement in laid {
                let cells = self.problem.cells(placement);
                cells.iter().for_each(|&cell| self.saved_phases[cell as usize] = placement);
            }
            self.position.steps += self.deepest;
        }
    }

    fn note_dead_end(&mut self, item: Item) {
        self.note_depth();
        self.dead_ends_left = self.dead_ends_left.saturating_sub(1);
        let weight = match item {
            Item::Cell(cell) => {
                self.failed_cells.extend((self.cell_weights[cell as usize] == 1).then_some(cell));
                &mut self.cell_weights[cell as usize]
            }
            Item::Piece(piece) => &mut self.piece_weights[piece as usize],
            Item::Area | Item::Spare(_) => return,
        };
        *weight = weight.saturating_add(1);
    }

    fn lay_one_for(&mut self, item: Item, choices: u32) {
        let remembered = match item {
            Item::Cell(cell) => {
                let saved = self.saved_phases[cell as usize];
                // The first run takes the choices in order, which tiles many regular boards at
                // once.
                let any = if self.runs == 1 { 0 } else { self.rng.usize(..choices as usize) };
                let live = || self.position.live_over(cell);
                live().find(|&placement| placement == saved).or_else(|| live().nth(any))
            }
            _ => None,
        };
        let placement = remembered.unwrap_or_else(|| self.position.first_choice(item));
        if choices > 1 {
            self.branches.push((self.position.mark(), placement));
        }
        self.position.lay(placement);
    }

    fn restart(&mut self) {
        // What was banned before the first open branch is settled for good.
        self.position
            .undo(self.branches.first().map_or(self.position.mark(), |&(before, _)| before));
        self.branches.clear();
        self.runs += 1;
        self.deepest = 0;
        self.dead_ends_left = DEAD_ENDS_IN_A_SHORT_RUN * luby(self.runs);
    }
}

impl Search for Restarts<'_> {
    fn advance(
        &mut self,
        portfolio: &Portfolio<'_, '_>,
        pace: &mut Pace<'_>,
    ) -> Result<Turn, Halt> {
        if !self.has_met_a_tiling
            && let Some(tiling) = portfolio.first_tiling()
        {
            self.has_met_a_tiling = true;
            self.follow(&renumbered(&tiling, portfolio.problem, self.problem));
        }
        loop {
            pace.step(std::mem::take(&mut self.position.steps))?;
            if pace.is_spent() {
                return Ok(Turn::Paused);
            }
            match self.next_item() {
                Some((item, 0)) => self.note_dead_end(item),
                Some((item, choices)) => {
                    self.lay_one_for(item, choices);
                    continue;
                }
                None => {
                    self.has_met_a_tiling = true;
                    portfolio.offer_searched(Technique::Restarts, self.position.laid())?;
                }
            }
            let Some((before, placement)) = self.branches.pop() else { return Ok(Turn::Settled) };
            self.position.undo(before);
            self.position.ban(placement);
            if self.dead_ends_left == 0 {
                self.restart();
            }
        }
    }
}

/// The terms 1, 1, 2, 1, 1, 2, 4, 1, ... from the first, which give every length of run equal time.
fn luby(term: u64) -> u64 {
    let half = 1 << term.ilog2();
    if term == 2 * half - 1 { half } else { luby(term - half + 1) }
}
