//! Sources, walls and the ticks of a spread.

mod catchment;
mod map;
pub(super) mod numbers;
pub(super) mod question;
pub(super) mod reason;
pub(super) mod record;
mod rules;
mod scale;
pub(super) mod svg;
pub(super) mod text;
mod timeline;
pub(super) mod understood;

/// The script that plays a spread tick by tick on a page.
pub(super) const PLAYER: &str = include_str!("player.js");
