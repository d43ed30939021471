//! Fits the search under the memory ceiling, with fewer threads, tables and states if it must.

use super::batch::Batch;
use super::lanes::LANE_COUNT;
use super::level::Level;
use super::matrix::Matrix;
use super::state::State;
use crate::model::Stop;
use crate::solve::{Context, Reservation};

const FEWEST_MOVES: usize = 8;

pub(super) struct Allocation<'a> {
    pub threads: usize,
    /// A level is full once it has this many moves.
    pub moves: usize,
    /// For each thread; at least 1.
    pub tables: usize,
    /// For each thread; may be 0.
    pub dead_ends: usize,
    _memory: Reservation<'a>,
}

impl<'a> Allocation<'a> {
    /// As near to these numbers of moves and dead ends as the memory allows.
    pub fn new<const W: usize>(
        matrix: &Matrix<'_, W>,
        mut moves: usize,
        dead_ends: usize,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let (mut threads, mut tables) = (context.threads, matrix.depth + 1);
        loop {
            let (for_levels, for_tables) = thread_bytes(matrix, moves, tables);
            let needed = (for_levels + for_tables).saturating_mul(threads);
            if let Some(spare) = context.memory_left().checked_sub(needed) {
                let bytes_for_one = threads * size_of::<State<W>>();
                let dead_ends = dead_ends.min(spare / 2 / bytes_for_one).min(u32::MAX as usize);
                let _memory = context.reserve(needed + dead_ends * bytes_for_one)?;
                return Ok(Self { threads, moves, tables, dead_ends, _memory });
            } else if tables > 1 && (for_tables > for_levels || moves <= FEWEST_MOVES) {
                tables /= 2;
            } else if moves > LANE_COUNT || (moves > FEWEST_MOVES && threads == 1) {
                moves /= 2;
            } else if threads > 1 {
                threads = threads.div_ceil(2);
            } else {
                return Err(Stop::Memory);
            }
        }
    }
}

/// The most that one thread takes for its batch and levels, and for its tables.
fn thread_bytes<const W: usize>(
    matrix: &Matrix<'_, W>,
    moves: usize,
    tables: usize,
) -> (usize, usize) {
    let table = &matrix.table;
    let in_batch = moves.max(matrix.most_moves());
    let in_level = (moves + in_batch).next_power_of_two();
    let scratch = (4 * in_level + 4) * size_of::<u32>();
    let levels = (matrix.depth + 1) * in_level * Level::<W>::BYTES_FOR_EACH_MOVE;
    let for_levels = Batch::bytes(table, in_batch) + scratch + levels;
    (for_levels, tables * table.len() * size_of::<u32>())
}
