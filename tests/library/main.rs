//! The library, through its public items alone.

mod api;
mod editor;
mod features;
mod runner;
mod worksheets;
