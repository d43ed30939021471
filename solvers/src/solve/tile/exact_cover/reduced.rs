//! How the numbers of a reduced problem stand for those of the whole one.

use super::ExactCover;

/// The number of a cell or a placement that a reduction has removed.
pub(in super::super) const GONE: u32 = u32::MAX;

/// What a reduced problem keeps of the whole one.
pub(in super::super) struct Reduction<'a> {
    pub whole: &'a ExactCover<'a>,
    /// One of each class of cells, in ascending order. It is required if any of its class is.
    pub cells: Vec<u32>,
    /// In the order of the reduced problem.
    pub placements: Vec<u32>,
    /// For each cell of the whole, the number of its class unless that is gone.
    pub classes: Vec<u32>,
    /// For each placement of the whole, its new number unless it is gone.
    pub numbers: Vec<u32>,
}

impl<'a> Reduction<'a> {
    pub fn new(
        whole: &'a ExactCover<'a>,
        cells: Vec<u32>,
        classes: Vec<u32>,
        placements: Vec<u32>,
    ) -> Self {
        let numbers = inverse(&placements, whole.placement_count());
        Self { whole, cells, placements, classes, numbers }
    }

    /// The classes that a placement of the whole covers, in ascending order. There is at least one.
    pub fn cells_of(&self, placement: u32) -> impl Iterator<Item = u32> {
        self.whole.cells(placement).iter().filter_map(|&cell| {
            let class = self.classes[cell as usize];
            (self.cells.get(class as usize) == Some(&cell)).then_some(class)
        })
    }

    /// The new number of a placement of the whole, if it is kept.
    pub fn kept(&self, placement: u32) -> Option<u32> {
        Some(self.numbers[placement as usize]).filter(|&number| number != GONE)
    }

    /// Where a symmetry takes each class, given where it takes each cell of the whole.
    pub fn cell_images(&self, images: &[u32]) -> Vec<u32> {
        self.cells.iter().map(|&cell| self.classes[images[cell as usize] as usize]).collect()
    }
}

/// For each number below the count, its place in the list unless it is gone.
pub(super) fn inverse(list: &[u32], count: u32) -> Vec<u32> {
    let mut places = vec![GONE; count as usize];
    list.iter().zip(0..).for_each(|(&number, place)| places[number as usize] = place);
    places
}
