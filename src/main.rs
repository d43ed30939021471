//! The `puzzlespec` command.

fn main() -> std::process::ExitCode {
    puzzlespec::__main()
}
