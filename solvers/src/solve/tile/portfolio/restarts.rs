//! Backtracking with conflict weighting (dom/wdeg), Luby restarts and phase saving. The weights here
//! are on the items of an exact cover, not on constraints between variables.
//!
//! Each dead end adds to the weight of the cell or piece that had no fit left, and the search
//! branches on the fewest fits for the weight. It tries first the placements of the deepest
//! position so far, so a restart keeps what was good. A run that is not cut short meets every
//! tiling.

use super::super::backtrack::{
    BYTES_FOR_A_BRANCH, Backtracker, CELLS_COMPARED, Event, Heuristic, luby,
};
use super::super::collector::Halt;
use super::super::exact_cover::ExactCover;
use super::super::index::Index;
use super::super::position::{Item, Position};
use super::shared::{Portfolio, Search, renumbered};
use crate::model::Stop;
use crate::solve::pace::Pace;
use crate::solve::random::Rng;
use crate::solve::turns::Turn;
use crate::solve::{Context, Reservation};

const DEAD_ENDS_IN_A_SHORT_RUN: u64 = 100;

pub(super) struct Restarts<'a> {
    problem: &'a ExactCover<'a>,
    search: Backtracker<'a, ConflictWeighting<'a>>,
    has_met_a_tiling: bool,
    _memory: Reservation<'a>,
}

struct ConflictWeighting<'a> {
    problem: &'a ExactCover<'a>,
    cell_weights: Vec<u32>,
    piece_weights: Vec<u32>,
    /// The cells that have been dead ends.
    failed_cells: Vec<u32>,
    /// The placement on each cell in the deepest position that covered it.
    saved_phases: Vec<u32>,
    /// The most placements that this run has laid at once.
    deepest: usize,
    runs: u64,
    dead_ends_left: u64,
    rng: Rng,
}

impl<'a> Restarts<'a> {
    pub fn new(
        problem: &'a ExactCover<'a>,
        index: &'a Index<'a>,
        seed: u64,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let cells = problem.board.cell_count() as usize;
        let _memory = context.reserve(cells * (3 * size_of::<u32>() + BYTES_FOR_A_BRANCH))?;
        let position = Position::new(problem, index, context)?;
        let heuristic = ConflictWeighting {
            problem,
            cell_weights: vec![1; cells],
            piece_weights: vec![1; problem.supplies.len()],
            failed_cells: Vec::new(),
            saved_phases: vec![u32::MAX; cells],
            deepest: 0,
            runs: 1,
            dead_ends_left: DEAD_ENDS_IN_A_SHORT_RUN,
            rng: Rng::with_seed(seed),
        };
        let search = Backtracker::new(position, heuristic);
        Ok(Self { problem, search, has_met_a_tiling: false, _memory })
    }

    /// Starts again from a tiling that another method has found, since others are likely near it.
    fn follow(&mut self, tiling: &[u32]) {
        self.search.heuristic.save_phases(tiling);
        self.restart();
    }

    fn restart(&mut self) {
        self.search.restart();
        let heuristic = &mut self.search.heuristic;
        heuristic.runs += 1;
        heuristic.deepest = 0;
        heuristic.dead_ends_left = DEAD_ENDS_IN_A_SHORT_RUN * luby(heuristic.runs);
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
            match self.search.resume(pace, |_| Ok::<_, Stop>(()))? {
                Event::Tiling => {
                    self.has_met_a_tiling = true;
                    portfolio.offer_searched(self.search.position.laid())?;
                }
                Event::Paused if self.search.heuristic.dead_ends_left == 0 => self.restart(),
                Event::Paused => return Ok(Turn::Paused),
                Event::Exhausted => return Ok(Turn::Settled),
            }
        }
    }
}

impl ConflictWeighting<'_> {
    fn weight(&self, item: Item) -> u32 {
        match item {
            Item::Cell(cell) => self.cell_weights[cell as usize],
            Item::Piece(piece) => self.piece_weights[piece as usize],
            Item::Area | Item::Spare(_) => 1,
        }
    }

    fn save_phases(&mut self, placements: &[u32]) {
        for &placement in placements {
            let cells = self.problem.cells(placement);
            cells.iter().for_each(|&cell| self.saved_phases[cell as usize] = placement);
        }
    }
}

impl Heuristic for ConflictWeighting<'_> {
    fn select_item(&mut self, position: &mut Position<'_>) -> Option<(Item, u32)> {
        // On a large board, the cells that have been dead ends are compared beside the first few.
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
        position.steps += compared + self.problem.supplies.len();
        best.or_else(|| position.spare_item())
    }

    fn select_placement(&mut self, position: &mut Position<'_>, item: Item, choices: u32) -> u32 {
        let remembered = match item {
            Item::Cell(cell) => {
                let saved = self.saved_phases[cell as usize];
                // The first run takes the choices in order, which tiles many regular boards at
                // once.
                let any = if self.runs == 1 { 0 } else { self.rng.usize(..choices as usize) };
                let live = || position.live_over(cell);
                live().find(|&placement| placement == saved).or_else(|| live().nth(any))
            }
            _ => None,
        };
        remembered.unwrap_or_else(|| position.first_choice(item))
    }

    fn note_dead_end(&mut self, position: &mut Position<'_>, item: Item) {
        if position.laid().len() > self.deepest {
            self.deepest = position.laid().len();
            self.save_phases(position.laid());
            position.steps += self.deepest;
        }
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

    fn wants_pause(&mut self, pace: &Pace<'_>) -> bool {
        self.dead_ends_left == 0 || pace.is_spent()
    }
}
