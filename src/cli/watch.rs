//! `run --watch`: runs again whenever a file that was read has changed.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, SystemTime};

use puzzlespec::{FileSystem, Loader};

use super::arguments::{self, Specs};
use super::console::Console;
use super::inputs::Input;
use super::{Status, locked, run, signals};

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
const CLEAR_SCREEN: &str = "\u{1b}[2J\u{1b}[H";

/// Goes on until a signal comes or nobody reads on, and gives the status of the last whole run.
pub(super) fn watch(arguments: &arguments::Run, console: &Console) -> Status {
    let specs = &arguments.specs;
    if Input::all(specs).iter().any(|input| matches!(input, Input::Stdin)) {
        return console.refuse("`--watch` needs files, since standard input can be read only once");
    }
    let interrupted = signals::cancel_on_request(console);
    let is_over = || interrupted.load(Relaxed) || console.is_closed();
    loop {
        if io::stdout().is_terminal() {
            console.print(CLEAR_SCREEN);
        }
        let (seen, is_stale) = (Seen::new(specs), Arc::new(AtomicBool::new(false)));
        let status = thread::scope(|scope| {
            // A change also stops the run in hand, which may be a long one.
            scope.spawn(|| {
                while !is_over() && !seen.has_changed(specs) {
                    thread::sleep(BETWEEN_LOOKS);
                }
                is_stale.store(true, Relaxed);
            });
            let status = run::once(arguments, console, |_| &seen, || Arc::clone(&is_stale));
            if !is_stale.load(Relaxed) {
                console.remark("\nwaiting for a change; Ctrl-C ends this\n");
            }
            status
        });
        if is_over() {
            return status;
        }
        // An editor may save in several steps.
        thread::sleep(BETWEEN_LOOKS);
    }
}

/// When a file was changed, and its length. One that is missing has neither.
pub(super) type Stamp = Option<(Option<SystemTime>, u64)>;

/// A loader that notes how each file stood just before it was read.
struct Seen {
    specs: Vec<(PathBuf, Stamp)>,
    others: Mutex<Vec<(PathBuf, Stamp)>>,
}

impl Seen {
    fn new(specs: &Specs) -> Self {
        Self { specs: stamps(specs), others: Mutex::default() }
    }

    fn has_changed(&self, specs: &Specs) -> bool {
        stamps(specs) != self.specs
            || locked(&self.others).iter().any(|(path, old)| stamp(path) != *old)
    }
}

impl Loader for &Seen {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        locked(&self.others).push((path.into(), stamp(path)));
        FileSystem.read(path)
    }

    fn standard_input(&self) -> io::Result<Vec<u8>> {
        Input::InPlace(String::new()).loader().standard_input()
    }

    fn identify(&self, path: &Path) -> PathBuf {
        FileSystem.identify(path)
    }
}

/// A folder is listed anew, so that a new spec in it counts as a change.
fn stamps(specs: &Specs) -> Vec<(PathBuf, Stamp)> {
    let inputs = Input::all(specs);
    inputs.iter().filter_map(Input::path).map(|path| (path.into(), stamp(path))).collect()
}

pub(super) fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok().filter(|metadata| metadata.is_file())?;
    Some((file.modified().ok(), file.len()))
}
