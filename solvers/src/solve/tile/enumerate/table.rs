//! Which bits each option needs, and which options need each bit.

use super::rows::RowLists;
use crate::solve::sparse_rows::SparseRows;

/// Something that a tiling still needs while a bit of the state is set.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub bit: usize,
    /// The options that need this bit help to meet the item.
    pub met_by: usize,
    /// Whether a tiling has exactly one of those options, so that the search may branch on them.
    pub is_exclusive: bool,
}

pub(super) struct Table {
    /// All of them, in ascending order.
    pub options: Vec<u32>,
    /// The bits that a state must have for each option to fit. The padding is the bit after the
    /// state's last word, which every state is taken to have.
    pub bits: RowLists,
    /// For each bit before the padding, the options that need it.
    pub by_bit: SparseRows,
}

impl Table {
    /// The most memory that it takes, while it is made.
    pub fn bytes(options: usize, width: usize, bits: usize) -> usize {
        RowLists::bytes(options, width) + 2 * SparseRows::bytes_for(options + bits, options * width)
    }

    pub fn len(&self) -> usize {
        self.options.len()
    }
}
