//! What every kind's pictures are made with.
//!
//! Each kind turns a [`Subject`] into an [`Illustration`]. The drawings are SVG with no style sheet and no
//! `id`, so any number of them can stand in one page.

pub(super) mod block;
pub(super) mod board;
mod cell_size;
pub(super) mod color;
mod figure;
pub(super) mod isometric;
pub(super) mod key;
pub(super) mod markup;
mod paging;
pub(super) mod pile;
mod question;
mod raster;
mod scale;
pub(super) mod solid;
mod subject;
pub(super) mod witness;

pub(crate) use board::cell_corners;
pub(crate) use cell_size::CellSize;
pub(super) use cell_size::PRINTED_WIDTH;
pub(super) use figure::{Animation, Figure, Illustration};
pub(super) use paging::Paging;
pub(super) use question::{Question, Reply};
pub(crate) use scale::Scale;
pub(crate) use subject::{FollowUp, Subject};
