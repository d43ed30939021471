use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crate::solve::Context;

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

    /// A context whose time starts now.
    pub(crate) fn context(&self) -> Context {
        // Asking the system reads several files, so a sweep asks once.
        static CORES: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
            std::thread::available_parallelism().map_or(1, NonZero::get)
        });
        let mut context = Context::default();
        context.threads = self.threads.unwrap_or_else(|| *CORES);
        context.deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        context.memory = self.memory.unwrap_or(context.memory);
        context.cancelled = Arc::clone(&self.cancelled);
        context
    }
}
