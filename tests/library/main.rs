//! The library, through its public items alone.

mod api;
mod architecture;
mod arrays;
mod editor;
mod features;
mod rules;
mod runner;
mod truthful;
mod worksheets;
