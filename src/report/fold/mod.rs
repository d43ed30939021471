//! Nets and foldings.

mod names;
pub(super) mod reason;
pub(super) mod record;
mod rules;
mod seam_runs;
pub(super) mod svg;
pub(super) mod text;
pub(super) mod understood;

/// The script that folds a net up on a page.
pub(super) const PLAYER: &str = include_str!("player.js");
