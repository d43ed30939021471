//! Watches the query that is running: flushes what is finished, and shows a bar once it takes a while.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use puzzlespec::Options;

use super::console::{Console, park_cursor};
use super::locked;

const TICK: Duration = Duration::from_millis(100);
const QUIET_START: Duration = Duration::from_millis(500);
const BAR_STEPS: u64 = 1000;

pub(super) struct Progress {
    console: Console,
    watched: Arc<Mutex<Option<Watched>>>,
}

struct Watched {
    query: String,
    /// The share of the work that is done.
    done: f64,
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
                if let Some(watched) = &mut *locked(&its_watched) {
                    watched.tick(&its_console);
                }
            }
        });
        Self { console: console.clone(), watched }
    }

    /// The same options, which also tell this of a query's progress and stop it if nobody reads on.
    pub fn observe(&self, options: Options) -> Options {
        let (console, watched) = (self.console.clone(), Arc::clone(&self.watched));
        options.on_progress(move |progress| {
            if let Some(watched) = &mut *locked(&watched) {
                watched.done = progress.fraction();
            }
            if console.is_closed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    pub fn begin_query(&self, query: String) {
        *locked(&self.watched) =
            Some(Watched { done: 0.0, query, start: Instant::now(), bar: None });
    }

    pub fn end_query(&self) {
        let watched = locked(&self.watched).take();
        if watched.is_some_and(|watched| watched.bar.is_some()) {
            self.console.show_bar(None);
        }
    }
}

impl Watched {
    fn tick(&mut self, console: &Console) {
        let (elapsed, done) = (self.start.elapsed(), self.done);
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
        park_cursor();
    }
}
