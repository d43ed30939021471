//! The library, through its public items alone.

mod api;
mod architecture;
mod editor;
mod features;
mod runner;
mod worksheets;
