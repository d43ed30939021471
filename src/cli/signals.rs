//! Ctrl-C, SIGTERM and SIGHUP: they stop a run in good order, and never cut a file short.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

#[cfg(unix)]
use nix::sys::signal::{SigHandler, SigSet, SigmaskHow, Signal, signal};

use super::console::Console;
use super::locked;

/// One request to stop may come as several signals, as when both a process and its group get it.
const ONE_REQUEST: Duration = Duration::from_millis(250);

/// How long a run that must end at once waits for the reader of its output.
const LAST_WORDS: Duration = Duration::from_millis(500);

static WRITING: Mutex<()> = Mutex::new(());

/// A flag that the first request to stop sets. A second request ends the process.
pub(super) fn cancel_on_request(console: &Console) -> Arc<AtomicBool> {
    let cancelled = Arc::new(AtomicBool::new(false));
    let (flag, console, mut first) = (Arc::clone(&cancelled), console.clone(), None);
    let handler = move || {
        flag.store(true, Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > ONE_REQUEST {
            end_at_once(&console);
        }
    };
    // Under `nohup`, SIGHUP stays ignored.
    let is_nohup = ignore_hangups();
    // Without the handler, a signal still ends the process.
    _ = ctrlc::set_handler(handler);
    if is_nohup {
        ignore_hangups();
    }
    cancelled
}

fn end_at_once(console: &Console) -> ! {
    let _writing = WRITING.lock();
    _ = std::thread::Builder::new().spawn(|| {
        std::thread::sleep(LAST_WORDS);
        std::process::exit(3)
    });
    console.close();
    std::process::exit(3)
}

/// Gives whether they were ignored already.
fn ignore_hangups() -> bool {
    cfg_select! {
        unix => {
            // SAFETY: ignoring a signal installs no code, and the old handler is never called.
            let before = unsafe { signal(Signal::SIGHUP, SigHandler::SigIgn) };
            matches!(before, Ok(SigHandler::SigIgn))
        }
        _ => false,
    }
}

/// While this lives, no signal ends the process.
pub(super) struct Held {
    _writing: MutexGuard<'static, ()>,
    #[cfg(unix)]
    blocked_before: nix::Result<SigSet>,
}

pub(super) fn hold() -> Held {
    // This one stays blocked, so that a file past `ulimit -f` is an error like a full disk.
    #[cfg(unix)]
    let _ = SigSet::from(Signal::SIGXFSZ).thread_block();
    Held {
        _writing: locked(&WRITING),
        #[cfg(unix)]
        blocked_before: SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK),
    }
}

#[cfg(unix)]
impl Drop for Held {
    fn drop(&mut self) {
        _ = self.blocked_before.and_then(|blocked| blocked.thread_set_mask());
    }
}
