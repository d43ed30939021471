//! Compressed sparse rows: many rows of numbers, end to end in one allocation.

use std::ops::{Index, Range};

use super::pace::Pace;
use crate::model::Stop;

pub(super) struct SparseRows {
    /// Where each row starts in `entries`, and then where the last one ends.
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Default for SparseRows {
    fn default() -> Self {
        Self { starts: vec![0], entries: Vec::new() }
    }
}

impl SparseRows {
    /// For each key below `keys`, the numbers below `count` that have it, in ascending order.
    pub fn by_key<'k>(
        keys: usize,
        count: u32,
        keys_of: impl Fn(u32) -> &'k [u32],
        pace: &mut Pace<'_>,
    ) -> Result<Self, Stop> {
        let mut starts = vec![0; keys + 1];
        for keys in (0..count).map(&keys_of) {
            pace.step(keys.len())?;
            keys.iter().for_each(|&key| starts[key as usize] += 1);
        }
        for key in 0..keys {
            starts[key + 1] += starts[key];
        }
        // Each row fills from its end, which leaves its cursor at its start.
        let mut entries = vec![0; starts[keys] as usize];
        for number in (0..count).rev() {
            let keys = keys_of(number);
            pace.step(keys.len())?;
            for &key in keys {
                starts[key as usize] -= 1;
                entries[starts[key as usize] as usize] = number;
            }
        }
        Ok(Self { starts, entries })
    }

    /// For each number below `columns`, the rows that hold it, in ascending order.
    pub fn transposed(&self, columns: usize, pace: &mut Pace<'_>) -> Result<Self, Stop> {
        Self::by_key(columns, self.len() as u32, |row| &self[row], pace)
    }

    /// The memory that so many rows take, with so many entries in all.
    pub const fn bytes_for(rows: usize, entries: usize) -> usize {
        (rows + entries) * size_of::<u32>()
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.len(), self.entry_count())
    }

    /// Fails if so many more entries would take more than 32 bits to number.
    pub fn check_room(&self, entries: usize) -> Result<(), Stop> {
        if entries < u32::MAX as usize - self.entry_count() { Ok(()) } else { Err(Stop::Memory) }
    }

    /// Unless the rows are a part of other sparse rows, the caller has checked that there is room.
    pub fn push(&mut self, row: impl IntoIterator<Item = u32>) {
        self.entries.extend(row);
        self.starts.push(self.entries.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The length of all the rows together.
    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    /// The number of each row.
    pub fn numbers(&self) -> Range<u32> {
        0..self.len() as u32
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.starts.windows(2).map(|ends| &self.entries[ends[0] as usize..ends[1] as usize])
    }
}

impl Index<u32> for SparseRows {
    type Output = [u32];

    #[inline]
    fn index(&self, row: u32) -> &[u32] {
        let row = row as usize;
        &self.entries[self.starts[row] as usize..self.starts[row + 1] as usize]
    }
}
