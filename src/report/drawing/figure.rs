//! Finished drawings.

use super::block::Block;

/// The figures of one query, and the key that they share.
#[derive(Default)]
pub(crate) struct Illustration {
    pub figures: Vec<Figure>,
    pub key: Vec<Block>,
}

/// One solution, or one grid.
#[derive(Default)]
pub(crate) struct Figure {
    pub drawing: Block,
    /// May be empty.
    pub caption: String,
    pub animation: Option<Animation>,
    /// The steps of the animation, for where nothing moves.
    pub strip: Vec<Block>,
}

/// What a page needs to make a figure move.
pub(crate) struct Animation {
    /// The name that one of the page's scripts registers.
    pub player: &'static str,
    /// As JSON.
    pub data: String,
}
