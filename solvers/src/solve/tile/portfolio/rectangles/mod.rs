//! Packs rectangular pieces into a flat rectangle, by their corners and sides and not by their cells.
//!
//! The columns and the skyline are complete, but they take copies that are only allowed as not wanted,
//! and skip packings that differ by a slide or a reflection. So each offers one tiling, or shows that
//! there is none. The beam can only offer one.

mod beam;
mod columns;
mod position;
mod puzzle;
mod skyline;
mod stacking;

pub(super) use self::beam::SkylineBeam;
pub(super) use self::columns::Columns;
pub(super) use self::puzzle::Rectangles;
pub(super) use self::skyline::Skyline;
