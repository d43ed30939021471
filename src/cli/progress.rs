//! Watches the query that is running: flushes what is finished, and says how it stands once it takes a while.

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
/// The time that is left is estimated only from this share of the work on,
const LEAST_TELLING_SHARE: f64 = 0.01;
/// and only if the share has grown within this part of the time so far.
const LONGEST_STANDSTILL: f64 = 0.25;

pub(super) struct ProgressDisplay {
    console: Console,
    watched: Arc<Mutex<Option<Watched>>>,
}

struct Watched {
    query: String,
    /// The share of the work that is done.
    done: f64,
    last_advance: Duration,
    /// What is known of the value, in words.
    bounds: String,
    start: Instant,
    bar: Option<ProgressBar>,
}

impl ProgressDisplay {
    pub fn start(console: &Console) -> Self {
        let watched: Arc<Mutex<Option<Watched>>> = Arc::default();
        let (its_console, its_watched) = (console.clone(), Arc::downgrade(&watched));
        // Without this thread the answers are the same, only later to show.
        _ = std::thread::Builder::new().spawn(move || {
            while let Some(watched) = its_watched.upgrade() {
                std::thread::sleep(TICK);
                its_console.flush();
                if let Some(watched) = &mut *locked(&watched) {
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
                watched.hear(progress);
            }
            if console.is_closed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    pub fn begin_query(&self, query: String) {
        *locked(&self.watched) = Some(Watched::new(query));
    }

    pub fn end_query(&self) {
        let watched = locked(&self.watched).take();
        if watched.is_some_and(|watched| watched.bar.is_some()) {
            self.console.show_bar(None);
        }
    }
}

impl Watched {
    fn new(query: String) -> Self {
        let (done, last_advance, bounds, bar) = Default::default();
        Self { query, done, last_advance, bounds, start: Instant::now(), bar }
    }

    /// Only a count or a list goes through all of its search, so that a share of it means something.
    fn has_share(&self) -> bool {
        self.query.starts_with("count") || self.query.starts_with("list")
    }

    fn hear(&mut self, progress: &puzzlespec::Progress) {
        if progress.fraction() > self.done {
            self.last_advance = progress.elapsed();
        }
        self.done = progress.fraction();
        let least = progress.at_least().map(|least| least.to_string()).filter(|least| least != "0");
        self.bounds = match (least, progress.at_most()) {
            (Some(least), Some(most)) => format!("between {least} and {most}, "),
            (Some(least), None) => format!("at least {least}, "),
            (None, Some(most)) => format!("at most {most}, "),
            (None, None) => String::new(),
        };
    }

    fn message(&self, elapsed: Duration) -> String {
        let (bounds, seconds, done) = (&self.bounds, elapsed.as_secs(), self.done);
        if !self.has_share() || done < LEAST_TELLING_SHARE {
            return format!("{bounds}{seconds} s so far");
        }
        let is_moving =
            elapsed.saturating_sub(self.last_advance) < elapsed.mul_f64(LONGEST_STANDSTILL);
        let left = HumanDuration(elapsed.mul_f64((1.0 - done) / done));
        let estimate = if is_moving { format!(", about {left} left") } else { String::new() };
        format!("{bounds}{:.0}% in {seconds} s{estimate}", (done * 100.0).floor())
    }

    fn tick(&mut self, console: &Console) {
        let elapsed = self.start.elapsed();
        if elapsed < QUIET_START || !io::stderr().is_terminal() {
            return;
        }
        let (message, has_share) = (self.message(elapsed), self.has_share());
        let bar = self.bar.get_or_insert_with(|| {
            let template = match has_share {
                true => "{spinner} {prefix} [{bar:12}] {wide_msg}",
                false => "{spinner} {prefix}: {wide_msg}",
            };
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            let bar = ProgressBar::new(BAR_STEPS)
                .with_style(style.progress_chars("=> "))
                .with_prefix(self.query.clone());
            console.show_bar(Some(bar.clone()));
            bar
        });
        bar.set_position((self.done * BAR_STEPS as f64) as u64);
        bar.set_message(message);
        bar.tick();
        park_cursor();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_count_that_advances_has_an_estimate() {
        let message = |query: &str, last_advance| {
            let last_advance = Duration::from_secs(last_advance);
            let watched = Watched { done: 0.5, last_advance, ..Watched::new(query.into()) };
            watched.message(Duration::from_secs(10))
        };
        assert_eq!(message("count", 9), "50% in 10 s, about 10 seconds left");
        assert_eq!(message("count", 2), "50% in 10 s");
        assert_eq!(message("minimize walls", 9), "10 s so far");
    }
}
