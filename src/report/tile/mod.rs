//! Boards and tilings.

mod copies;
pub(crate) mod dlx;
mod moves;
pub(super) mod reason;
pub(super) mod record;
mod rules;
mod shown;
mod spacing;
pub(super) mod svg;
pub(super) mod text;
pub(super) mod understood;

/// The script that shows a tiling in space on a page.
pub(super) const PLAYER: &str = include_str!("player.js");
