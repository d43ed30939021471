//! Fills the tables of one decomposition, from the columns up.

use super::table::Join;
use crate::model::Stop;
use crate::solve::dynamic::pareto::{self, Entry, Mates};
use crate::solve::dynamic::trail::{NOTHING, Trail};
use crate::solve::dynamic::{Decomposition, Merge, Rows};
use crate::solve::pace::Pace;
use crate::solve::spread::cover::Matrix;
use crate::solve::{Context, Reservation};

pub(in super::super) struct Tabulation<'a, R> {
    decomposition: Decomposition,
    /// Each row's bit. The rows that one merge involves have different ones.
    bits: Vec<u8>,
    /// The table of each cluster so far, until it is merged.
    tables: Vec<Table<R>>,
    trail: Trail,
    /// Of the decomposition and the tables.
    bytes: usize,
    memory: Reservation<'a>,
}

#[derive(Default)]
struct Table<R> {
    entries: Vec<Entry<R>>,
    /// How many entries it had when it was last rid of needless ones.
    filtered: usize,
}

impl<'a, R: Rows> Tabulation<'a, R> {
    pub fn new(
        matrix: &Matrix<'_>,
        decomposition: Decomposition,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        let columns = matrix.columns.len();
        let bytes = decomposition.bytes() + columns * 2 * size_of::<(Table<R>, Entry<R>)>();
        let mut tabulation = Self {
            memory: context.reserve(bytes)?,
            bits: decomposition.bits(matrix.rows.len()),
            decomposition,
            tables: Vec::new(),
            trail: Trail::new(columns),
            bytes,
        };
        for step in matrix.columns.numbers() {
            let without = Entry { covered: R::default(), cost: 0, step: NOTHING };
            let with = Entry { covered: tabulation.boundary(step), cost: 1, step };
            tabulation.tables.push(Table { entries: vec![without, with], filtered: 2 });
        }
        Ok(tabulation)
    }

    /// Makes the next merge, unless that takes too many steps.
    pub fn advance(
        &mut self,
        matrix: &Matrix<'_>,
        most_steps: u64,
        last_step: u64,
        pace: &mut Pace<'_>,
    ) -> Result<Merge<Vec<u32>>, Stop> {
        let union = self.tables.len();
        let Some(&[one, other]) = self.decomposition.merges.get(union - matrix.columns.len())
        else {
            let best = self.tables[union - 1].entries.first().ok_or(Stop::Unverified)?;
            return Ok(Merge::Done(self.trail.columns_of(best.step)));
        };
        let closing = (self.boundary(one) | self.boundary(other)) & !self.boundary(union as u32);
        let mut pair = [one as usize, other as usize];
        if self.tables[pair[0]].entries.len() > self.tables[pair[1]].entries.len() {
            pair.reverse();
        }
        let [small, large] = self.tables.get_disjoint_mut(pair).map_err(|_| Stop::Unverified)?;
        let (mut filtered, freed) = (large.filtered, small.entries.len() + large.entries.len());
        let join = Join::new(&mut small.entries, &mut large.entries, closing);
        let work = join.work(most_steps.min(last_step.saturating_sub(pace.steps())));
        if pace.steps() + work > last_step {
            return Ok(Merge::TooSlow);
        } else if work > most_steps {
            return Ok(Merge::Needs(work));
        }
        let mut scratch = pace.context.reserve(0)?;
        let mut joined = join.run(&mut scratch, pace)?;
        pace.step(100 + 8 * freed)?;
        (*small, *large) = Default::default();
        let (size, thresholds) = (joined.entries.len(), &pace.context.thresholds.spread);
        if size < thresholds.always_filtered || size > 2 * filtered {
            let mates = self.mates(matrix, union, size >= thresholds.worth_mates);
            if !pareto::filter(&mut joined.entries, &mates, 1, last_step, pace)? {
                return Ok(Merge::TooSlow);
            }
            filtered = joined.entries.len();
        }
        if !self.trail.has_room_for(joined.entries.len()) {
            return Err(Stop::Memory);
        }
        let entries = joined.finish(&mut self.trail);
        self.bytes = self.bytes + size_of_val(&entries[..]) - freed * size_of::<Entry<R>>();
        self.tables.push(Table { filtered: filtered.min(entries.len()), entries });
        if self.trail.is_cluttered() {
            let entries = self.tables.iter_mut().flat_map(|table| &mut table.entries);
            self.trail.collect_garbage(entries.map(|entry| &mut entry.step).collect());
        }
        drop(scratch);
        self.memory.resize(self.bytes + self.trail.bytes())?;
        Ok(Merge::Made)
    }

    fn boundary(&self, cluster: u32) -> R {
        let rows = self.decomposition.boundaries[cluster as usize].iter();
        R::from_bits(rows.map(|&row| 1 << self.bits[row as usize]).sum())
    }

    /// Each row of a boundary by itself, or with as many at higher bits as one column covers.
    fn mates(&self, matrix: &Matrix<'_>, cluster: usize, looks_for_columns: bool) -> Mates<R> {
        let boundary = &self.decomposition.boundaries[cluster];
        let bit = |row: u32| self.bits[row as usize];
        let (mut mates, mut entries) = ([R::default(); 128], Vec::new());
        for &row in boundary {
            mates[usize::from(bit(row))] = R::from_bits(1 << bit(row));
            if looks_for_columns {
                // A column and a bit as one number, which sorts faster than a pair.
                let entry = |&column: &u32| u64::from(column) << 8 | u64::from(bit(row));
                entries.extend(matrix.rows[row].iter().map(entry));
            }
        }
        entries.sort_unstable();
        for column in entries.chunk_by(|a, b| a >> 8 == b >> 8) {
            let rows: u128 = column.iter().map(|&entry| 1 << entry as u8).sum();
            for bit in column.iter().map(|&entry| entry as u8) {
                let known = &mut mates[usize::from(bit)];
                if (rows >> bit).count_ones() > ((*known).into() >> bit).count_ones() {
                    *known = R::from_bits(rows);
                }
            }
        }
        mates
    }
}
