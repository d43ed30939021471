//! The `puzzlespec` command: arguments, files, the terminal and the exit status.

mod arguments;
mod check;
mod console;
mod convert;
mod csv;
mod destination;
mod explain;
mod files;
mod fmt;
mod inputs;
mod judge;
mod lsp;
mod merge;
mod new;
mod pictures;
mod pieces;
mod progress;
mod run;
mod signals;
mod tally;
mod verbose;
mod watch;

use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, Command};
use self::console::Console;

/// How a command ended. Of two, the greater is the one to exit with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success,
    /// An expectation failed, an output was rejected or a file is not formatted.
    Failed,
    Stopped,
    Malformed,
}

/// Runs the `puzzlespec` command, whose name is the first word, and gives its exit status.
///
/// This is a program's whole work: it takes over the standard streams and Ctrl-C, and may exit.
pub fn command(words: Vec<OsString>) -> u8 {
    if !cfg!(windows) {
        return dispatch(words);
    }
    // There the main thread has an eighth of the stack that it has elsewhere.
    let thread = std::thread::Builder::new().stack_size(8 << 20).spawn(|| dispatch(words));
    let ended = thread.expect("a program can start its first thread").join();
    ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn dispatch(words: Vec<OsString>) -> u8 {
    arguments::color_choice(&words).write_global();
    let Arguments { command, .. } = parse(arguments::with_command(words));
    let console = Console::new(command.format());
    let status = match command {
        Command::Run(arguments) if arguments.watch => watch::watch(&arguments, &console),
        Command::Run(arguments) => run::run(&arguments, &console),
        Command::Check(arguments) => check::check(&arguments, &console),
        Command::Fmt(arguments) => fmt::fmt(&arguments, &console),
        Command::New(arguments) => new::new(&arguments, &console),
        Command::Explain { words } => explain::explain(&words, &console),
        Command::Pieces(arguments) => console.settle(pieces::pieces(&arguments, &console)),
        Command::Judge(arguments) => console.settle(judge::judge(&arguments, &console)),
        Command::Convert(arguments) => console.settle(convert::convert(&arguments, &console)),
        Command::Merge(arguments) => merge::merge(&arguments, &console),
        Command::Lsp { .. } => match lsp::serve() {
            Ok(true) => Status::Success,
            Ok(false) => Status::Failed,
            Err(error) => console.refuse(&format!("cannot talk to the editor: {error}")),
        },
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "puzzlespec", &mut script);
            console.print(&String::from_utf8_lossy(&script));
            Status::Success
        }
    };
    match status.max(console.finish()) {
        Status::Success => 0,
        Status::Failed => 1,
        Status::Malformed => 2,
        Status::Stopped => 3,
    }
}

/// clap echoes a wrong argument, so its error is made from words that a terminal would not obey.
fn parse(words: Vec<OsString>) -> Arguments {
    Arguments::try_parse_from(&words).unwrap_or_else(|error| {
        let shown =
            words.iter().map(|word| puzzlespec::printable(&word.to_string_lossy()).into_owned());
        Arguments::try_parse_from(shown).err().unwrap_or(error).exit()
    })
}

/// A panic on one thread must not keep the others from printing and saving what they have.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
