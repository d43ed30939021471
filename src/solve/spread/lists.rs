use std::ops::{Index, Range};

use crate::model::Stop;
use crate::solve::Context;

/// In place of a new number, for something that is left out.
pub(super) const DROPPED: u32 = u32::MAX;
const ITEMS_BETWEEN_CHECKS: usize = 1 << 20;

/// Many lists of numbers, end to end in one allocation.
#[derive(Clone, Debug)]
pub(super) struct Lists {
    items: Vec<u32>,
    /// Where each list starts, and where the last one ends.
    starts: Vec<usize>,
}

impl Default for Lists {
    fn default() -> Self {
        Self::with_capacity(0, 0)
    }
}

impl Lists {
    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { items: Vec::with_capacity(items), starts }
    }

    /// The memory that so many lists take, with so many items in all.
    pub const fn bytes_for(lists: usize, items: usize) -> usize {
        lists * size_of::<usize>() + items * size_of::<u32>()
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.len(), self.item_count())
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.starts.push(self.items.len());
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    /// The number of each list.
    pub fn numbers(&self) -> Range<u32> {
        0..self.len() as u32
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.starts.windows(2).map(|ends| &self.items[ends[0]..ends[1]])
    }

    /// For each number below `count`, the lists that hold it, in order.
    pub fn transposed(&self, count: usize, context: &Context) -> Result<Self, Stop> {
        // Each list's cursor lies one place on, so that it ends as the next list's start.
        let mut starts = vec![0; count + 2];
        for stretch in self.items.chunks(ITEMS_BETWEEN_CHECKS) {
            context.check()?;
            stretch.iter().for_each(|&item| starts[item as usize + 2] += 1);
        }
        (2..starts.len()).for_each(|number| starts[number] += starts[number - 1]);
        let mut items = vec![0; self.items.len()];
        let mut next_check = ITEMS_BETWEEN_CHECKS;
        for (number, list) in self.iter().enumerate() {
            if self.starts[number] > next_check {
                context.check()?;
                next_check = self.starts[number] + ITEMS_BETWEEN_CHECKS;
            }
            for &item in list {
                let cursor = &mut starts[item as usize + 1];
                items[*cursor] = number as u32;
                *cursor += 1;
            }
        }
        starts.pop();
        Ok(Self { items, starts })
    }
}

impl Index<u32> for Lists {
    type Output = [u32];

    #[inline]
    fn index(&self, list: u32) -> &[u32] {
        &self.items[self.starts[list as usize]..self.starts[list as usize + 1]]
    }
}

/// The numbers that are marked, in order.
pub(super) fn marked(marks: &[bool]) -> Vec<u32> {
    (0..marks.len() as u32).filter(|&number| marks[number as usize]).collect()
}

/// For each number below `count`, its place among those kept, or [`DROPPED`].
pub(super) fn new_numbers(kept: &[u32], count: usize) -> Vec<u32> {
    let mut numbers = vec![DROPPED; count];
    (0..).zip(kept).for_each(|(place, &old)| numbers[old as usize] = place);
    numbers
}
