//! A language for grid puzzles, and its interpreter.
#![allow(dead_code, unused_imports)]

mod geometry;
mod model;
mod report;
mod solve;
mod words;
