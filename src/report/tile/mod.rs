//! Boards and tilings.

mod copies;
pub(crate) mod dlx;
mod partial;
pub(super) mod reason;
pub(super) mod record;
mod shown;
mod spacing;
pub(super) mod svg;
pub(super) mod text;
pub(super) mod understood;
