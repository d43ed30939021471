//! The `puzzlespec` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    puzzlespec::command(std::env::args_os().collect()).into()
}
