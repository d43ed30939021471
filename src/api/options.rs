use std::collections::BTreeSet;
use std::fmt;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Progress, Refusal, Shard, method};
use crate::solve::{self, Context};

/// More threads than this only cost memory.
const MOST_THREADS: usize = 1024;

/// What solving one query may use. By default: every core, 2 GiB and any time.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    threads: Option<usize>,
    timeout: Option<Duration>,
    memory: Option<usize>,
    cancelled: Arc<AtomicBool>,
    observer: Option<Observer>,
    pub(super) switched_off: BTreeSet<&'static str>,
    pub(super) shard: Option<Shard>,
}

/// Wrapped so that [`Options`] stays `Debug` and unwind safe, whatever the caller's function is.
struct Observer(AssertUnwindSafe<solve::Observer>);

impl Clone for Observer {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(Arc::clone(&self.0)))
    }
}

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Values never depend on the number of threads. With one, neither do the solutions shown.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, MOST_THREADS)), ..self }
    }

    /// Stops each query after this long.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// The ceiling for a query's tables and caches, in MiB.
    pub fn memory_mib(self, mib: usize) -> Self {
        Self { memory: Some(mib.saturating_mul(1 << 20)), ..self }
    }

    /// Stops a query soon after another thread sets this flag.
    pub fn cancel_with(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: flag, ..self }
    }

    /// Tells `observer` how far a query has come, up to 20 times a second. If it breaks, that query
    /// is stopped and keeps its bounds.
    ///
    /// It is called on a thread that is solving, so this needs no second thread. A query that ends
    /// at once may never call it.
    pub fn on_progress(
        self,
        observer: impl Fn(&Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        let observer = move |progress: &solve::Progress| observer(&Progress(progress.clone()));
        Self { observer: Some(Observer(AssertUnwindSafe(Arc::new(observer)))), ..self }
    }

    /// Does only this part of each query.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// Switches off a method that [`Answer::methods`](super::Answer::methods) names. Values stay the
    /// same, but may take longer.
    ///
    /// This fails for a method that some queries need, and for an unknown name, listing the known.
    pub fn without_method(mut self, name: &str) -> Result<Self, Refusal> {
        self.switched_off.insert(method::optional(name)?);
        Ok(self)
    }

    /// The same, with a timeout that is no longer than the time left, if there is a limit.
    pub(super) fn ending_within(&self, left: Option<Duration>) -> Self {
        Self { timeout: self.timeout.into_iter().chain(left).min(), ..self.clone() }
    }

    /// Those of one thread among so many that each solve a query.
    pub(super) fn for_one_of(&self, threads: usize) -> Self {
        let memory = Some(self.context().memory / threads);
        Self { threads: Some(1), memory, ..self.without_observer() }
    }

    pub(super) fn without_observer(&self) -> Self {
        Self { observer: None, ..self.clone() }
    }

    /// A context whose time starts now.
    pub(super) fn context(&self) -> Context {
        // Asking the system reads several files, so a sweep asks once.
        static CORES: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
            std::thread::available_parallelism().map_or(1, NonZero::get)
        });
        let mut context = Context::default();
        context.threads = self.threads.unwrap_or_else(|| *CORES);
        context.timeout = self.timeout;
        context.observer = self.observer.as_ref().map(|observer| Arc::clone(&observer.0));
        context.memory = self.memory.unwrap_or(context.memory);
        context.cancelled = Arc::clone(&self.cancelled);
        for name in &self.switched_off {
            context.switch_off(name).expect("it is the name of an optional method");
        }
        context
    }
}
