//! Watches the query that is running: flushes its output, and shows a bar once it takes a while.

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::console::Console;
use crate::solve::Context;

const TICK: Duration = Duration::from_millis(100);
const QUIET_START: Duration = Duration::from_millis(500);
const BAR_STEPS: u64 = 1000;

pub(super) struct Progress {
    console: Console,
    watched: Arc<Mutex<Option<Watched>>>,
}

struct Watched {
    context: Arc<Context>,
    query: String,
    start: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn start(console: &Console) -> Self {
        let watched: Arc<Mutex<Option<Watched>>> = Arc::default();
        let (its_console, its_watched) = (console.clone(), Arc::clone(&watched));
        // Without this thread the answers are the same, only later to show.
        _ = std::thread::Builder::new().spawn(move || {
            loop {
                std::thread::sleep(TICK);
                its_console.flush();
                if let Some(watched) =
                    &mut *its_watched.lock().unwrap_or_else(PoisonError::into_inner)
                {
                    watched.tick(&its_console);
                }
            }
        });
        Self { console: console.clone(), watched }
    }

    /// Watches a context for as long as `solve` takes.
    pub fn watch<T>(
        &self,
        query: String,
        context: Context,
        solve: impl FnOnce(&Context) -> T,
    ) -> T {
        let context = Arc::new(context);
        self.replace(Some(Watched {
            context: Arc::clone(&context),
            query,
            start: Instant::now(),
            bar: None,
        }));
        let result = solve(&context);
        if self.replace(None).is_some_and(|watched| watched.bar.is_some()) {
            self.console.show_bar(None);
        }
        result
    }

    fn replace(&self, watched: Option<Watched>) -> Option<Watched> {
        std::mem::replace(
            &mut *self.watched.lock().unwrap_or_else(PoisonError::into_inner),
            watched,
        )
    }
}

impl Watched {
    fn tick(&mut self, console: &Console) {
        if console.is_closed() {
            self.context.cancelled.store(true, Relaxed);
        }
        let (elapsed, done) = (self.start.elapsed(), self.context.progress().clamp(0.0, 1.0));
        if elapsed < QUIET_START || !io::stderr().is_terminal() {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {prefix} [{bar:24}] {wide_msg}")
                .expect("the template is valid");
            let bar = ProgressBar::new(BAR_STEPS)
                .with_style(style.progress_chars("=> "))
                .with_prefix(self.query.clone());
            console.show_bar(Some(bar.clone()));
            bar
        });
        let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - done) / done).ok();
        let estimate = left
            .filter(|left| left.as_secs() < 1 << 32)
            .map(|left| format!(", about {} left", HumanDuration(left)));
        bar.set_position((done * BAR_STEPS as f64) as u64);
        bar.set_message(format!(
            "{:.0}% in {} s{}",
            done * 100.0,
            elapsed.as_secs(),
            estimate.unwrap_or_default()
        ));
        bar.tick();
    }
}
