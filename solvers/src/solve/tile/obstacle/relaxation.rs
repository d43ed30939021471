//! The linear relaxation of exact cover, in which a placement may be used in part. Its dual puts a
//! price on each cell, and rounded prices are a colouring with scores.
//!
//! The mean of a solution's images under the puzzle's symmetries is as good a solution. So there is
//! one row for each orbit of cells and one column for each orbit of placements, and the prices are
//! symmetric too.

use super::super::exact_cover::ExactCover;
use super::super::symmetry::{Action, Group};
use super::Scores;
use crate::model::tile::{self, Goal};
use crate::model::{Reason, Stop};
use crate::solve::linear::{Program, Simplex, Status};
use crate::solve::pace::Pace;
use crate::solve::{Context, Reservation};

/// The memory that each entry of the matrix takes while it is built.
const BYTES_FOR_AN_ENTRY: usize = 40;

/// Scores that show that there is no tiling, if not even parts of pieces make one.
pub(in super::super) fn by_relaxation(
    problem: &ExactCover<'_>,
    context: &Context,
) -> Result<Option<Reason>, Stop> {
    let pace = &mut Pace::new(context);
    let mut relaxation = Relaxation::new(problem, None, &Group::of(problem, context)?, context)?;
    while !relaxation.advance(pace)? {}
    let prices = relaxation.prices();
    let is_proof = |scores: &Scores| scores.ceiling < 0;
    let finest = Scores::rounded(problem, None, &prices, Relaxation::FINEST, pace)?;
    if !is_proof(&finest) {
        return Ok(None);
    }
    // Those of contacts cannot be drawn on the board.
    if !problem.is_on_cells {
        return Ok(Some(Reason::Exhausted));
    }
    let smallest = Scores::smallest(problem, None, &prices, Relaxation::FINEST, is_proof, pace)?;
    let shown = smallest.unwrap_or(finest).verified(problem, None, context)?;
    Ok(Some(Reason::Tile(tile::Reason::Scoring(shown))))
}

/// With a goal, the best tiling by parts of pieces. Without one, the packing that covers most of
/// the required cells and uses most of the copies that are owed.
pub(in super::super) struct Relaxation<'a> {
    simplex: Simplex,
    /// For each cell, its row, and what covering it gains.
    cells: Vec<(u32, f64)>,
    memory: Reservation<'a>,
}

impl<'a> Relaxation<'a> {
    /// A multiple of the prices at which rounding loses next to nothing.
    pub const FINEST: i64 = 1 << 24;

    pub fn new(
        problem: &ExactCover<'_>,
        goal: Option<Goal>,
        group: &Group<'_>,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let memory = context.reserve(BYTES_FOR_AN_ENTRY * problem.entry_count() / group.order())?;
        let (board, mut pace) = (&problem.board, Pace::new(context));
        let cells = Orbits::of(board.cell_count(), group, |action| &action.cells);
        let pieces = Orbits::of(problem.supplies.len() as u32, group, |action| &action.pieces);
        let placements = Orbits::of(problem.placement_count(), group, |action| &action.placements);
        let cell_gain = |cell: u32| i64::from(goal.is_none() && board.is_required(cell));

        let mut program = Program::default();
        let mut cell_rows = vec![Vec::<(u32, i32)>::new(); cells.firsts.len()];
        let mut piece_rows = vec![Vec::new(); pieces.firsts.len()];
        for &(placement, size) in &placements.firsts {
            let own = problem.cells(placement);
            pace.step(8 * own.len())?;
            let of_cells = own.iter().copied().map(cell_gain).sum();
            // A bound that the rows imply with room to spare never takes a price from them.
            let gain = |goal: Goal| goal.gain(problem.model, problem.piece(placement) as usize);
            let column = program.add_column(-goal.map_or(of_cells, gain), size + 1);
            for &cell in own {
                let row = &mut cell_rows[cells.numbers[cell as usize] as usize];
                match row.last_mut() {
                    Some((last, factor)) if *last == column => *factor += 1,
                    _ => row.push((column, 1)),
                }
            }
            piece_rows[pieces.numbers[problem.piece(placement) as usize] as usize]
                .push((column, 1));
        }
        for (row, &(cell, size)) in cell_rows.into_iter().zip(&cells.firsts) {
            let is_owed = goal.is_some() && board.is_required(cell);
            program.add_row(row, is_owed.then_some(size.into()), Some(size.into()));
        }
        for (mut row, &(piece, size)) in piece_rows.into_iter().zip(&pieces.firsts) {
            let supply = problem.supplies[piece as usize];
            let [least, most] = [supply.least, supply.most].map(|n| i64::from(n) * i64::from(size));
            let owed = (goal.is_some() && least > 0).then_some(least);
            if supply.is_limited || owed.is_some() {
                program.add_row(row.iter().copied(), owed, supply.is_limited.then_some(most));
            }
            if goal.is_none() && least > 0 {
                row.push((program.add_column(-1, least as u32), -1));
                program.add_row(row, Some(0), None);
            }
        }
        let cells = (0..).zip(cells.numbers).map(|(cell, row)| (row, cell_gain(cell) as f64));
        Ok(Self { simplex: Simplex::new(program), cells: cells.collect(), memory })
    }

    /// Works until the pace is spent or a little is done, and says whether the prices are final.
    pub fn advance(&mut self, pace: &Pace<'_>) -> Result<bool, Stop> {
        let status = self.simplex.solve(f64::INFINITY, 500, pace)?;
        self.memory.resize(self.simplex.bytes())?;
        Ok(status != Status::Paused)
    }

    /// For each cell.
    pub fn prices(&self) -> Vec<f64> {
        let prices = self.simplex.prices();
        self.cells.iter().map(|&(row, gain)| -prices[row as usize] - gain).collect()
    }
}

struct Orbits {
    /// For each member, the number of its orbit.
    numbers: Vec<u32>,
    /// For each orbit, its first member and its size.
    firsts: Vec<(u32, u32)>,
}

impl Orbits {
    fn of(count: u32, group: &Group<'_>, images: fn(&Action) -> &[u32]) -> Self {
        let (mut numbers, mut firsts) = (Vec::<u32>::new(), Vec::new());
        for member in 0..count {
            let images = group.others.iter().map(|action| images(action)[member as usize]);
            let first = images.fold(member, u32::min);
            let number = numbers.get(first as usize).copied().unwrap_or_else(|| {
                firsts.push((member, 0));
                firsts.len() as u32 - 1
            });
            firsts[number as usize].1 += 1;
            numbers.push(number);
        }
        Self { numbers, firsts }
    }
}
