//! Reads a picture's raw text as a grid of symbols, and never as another shape than was meant.
//!
//! An [`Origin`] says where the text is, `layout` decides which form it has, and its [`Reading`]
//! holds the symbols and the grid. What a symbol stands for is the checker's business.

mod array;
mod blanks;
mod column;
mod coordinates;
mod fence;
mod header;
mod headings;
mod image;
mod layout;
mod list;
mod list_parser;
mod list_tokens;
mod marks;
mod meaning;
mod numbers;
mod origin;
mod pixels;
mod preamble;
mod quotes;
mod ragged;
mod raster;
mod reading;
mod rows;
mod split;
mod spreadsheet;
mod standalone;
mod symbols;
mod table;

pub(crate) use header::Header;
pub(crate) use image::{is_png, png_rows};
pub(crate) use marks::{StrayMark, stray_mark};
pub(crate) use meaning::Setting;
pub(crate) use numbers::{is_respelt, whole_number};
pub(crate) use origin::{Dialect, Origin, Purpose};
pub(crate) use raster::{NumberCells, declared_no_data};
pub(crate) use reading::Reading;
pub(crate) use rows::too_many_cells;
pub(crate) use standalone::standalone_rows;
pub(crate) use symbols::{Symbol, Symbols, symbol_key};
pub(crate) use table::is_bar;
