//! Outcomes as people and programs read them: text, records and pictures.
//!
//! All of it is a function of a model and an outcome. It reads no clock, runs no solver and floods
//! no map. Each layer imports only from those before it:
//!
//! 1. Toolkits, which know no kind: `explanation`, `fields`, `terminal` and `drawing`.
//! 2. The kinds `fold`, `tile` and `spread`, each with its `reason`, `record`, `text` and `svg`, and
//!    the `chart` of pieces.
//! 3. Dispatchers, which choose the kind: `reason`, `records`, `csv`, `text` and `pictures`.
//! 4. A sheet's `contents`, and those as `svg` and as `html`.

pub(crate) mod chart;
pub(crate) mod contents;
pub(crate) mod csv;
mod drawing;
mod excerpt;
mod explanation;
mod fields;
mod fold;
pub(crate) mod html;
pub(crate) mod pictures;
pub(crate) mod reason;
pub(crate) mod records;
mod spread;
pub(crate) mod svg;
mod terminal;
pub(crate) mod text;
mod tile;

pub(crate) use drawing::cell_corners;
pub(crate) use tile::dlx;
