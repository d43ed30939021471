//! A runner on a thread of its own, which never needs the GIL.

use std::io;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use puzzlespec::{Event, Options, Runner, Spec};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::results::{Answer, Query, Solution};

/// The solver waits when it is this far ahead of its reader.
const MOST_WAITING: usize = 256;

/// How long Ctrl-C may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(20);

/// What a program's main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

#[derive(IntoPyObject)]
enum Item {
    Query(Query),
    Solution(Solution),
    Answer(Answer),
}

/// An iterator over each query, its solutions and its answer. Closing it stops the solver.
#[pyclass(frozen)]
pub struct Job {
    /// `None` is sent after the last item, and stands here once the job is closed.
    items: Mutex<Option<Receiver<Option<Item>>>>,
    cancelled: Arc<AtomicBool>,
}

impl Job {
    pub fn start(specs: [Spec; 1], options: Options) -> io::Result<Self> {
        let cancelled = Arc::new(AtomicBool::new(false));
        let options = options.cancel_with(Arc::clone(&cancelled));
        let (sender, receiver) = mpsc::sync_channel(MOST_WAITING);
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let mut latest = None;
            Runner::new(&options).run(&specs, |event| {
                let item = match event {
                    Event::Query(query) => {
                        latest = Some(query.into_owned());
                        Item::Query(Query::new(query))
                    }
                    Event::Solution(solution) => Item::Solution(Solution(solution.to_owned())),
                    Event::Answer(answer) => {
                        let query = latest.take().expect("an answer follows its query");
                        Item::Answer(Answer(Box::new((query, answer.clone()))))
                    }
                    _ => return ControlFlow::Continue(()),
                };
                sender.send(Some(item)).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            });
            _ = sender.send(None);
        })?;
        Ok(Self { items: Mutex::new(Some(receiver)), cancelled })
    }

    fn items(&self) -> MutexGuard<'_, Option<Receiver<Option<Item>>>> {
        self.items.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn receive(&self, patience: Duration) -> Result<Option<Item>, RecvTimeoutError> {
        self.items().as_ref().map_or(Ok(None), |items| items.recv_timeout(patience))
    }
}

#[pymethods]
impl Job {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Item>> {
        // Letting go of the GIL for an item that is ready would mean queueing for it again.
        let mut received = self.receive(Duration::ZERO);
        while matches!(received, Err(RecvTimeoutError::Timeout)) {
            py.check_signals()?;
            received = py.detach(|| self.receive(PATIENCE));
        }
        if !matches!(received, Ok(Some(_))) {
            self.close();
        }
        received.map_err(|_| PyRuntimeError::new_err("the solver failed, which is a bug"))
    }

    fn close(&self) {
        self.cancelled.store(true, Relaxed);
        *self.items() = None;
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.close();
    }
}
