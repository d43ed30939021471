//! The one question that hints and challenges ask, and its reply.

/// Up to `most` tilings that have some givens, which fit together.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub givens: &'a [u32],
    /// An optional cell that they must leave bare.
    pub bare: Option<u32>,
    pub most: usize,
}

/// What a question gave.
#[derive(Default)]
pub(super) struct Reply {
    pub tilings: Vec<Vec<u32>>,
    /// Whether it came to the end or to its limit within the budget.
    pub is_finished: bool,
    pub steps: u64,
}

impl Reply {
    /// Whether there is just one tiling, when more were asked for.
    pub fn is_unique(&self) -> bool {
        self.is_finished && self.tilings.len() == 1
    }
}
