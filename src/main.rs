//! The `puzzlespec` command.

fn main() {}
