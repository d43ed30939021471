//! Shares numbered jobs among threads, and hands their results on in order.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use crate::solve::locked;

/// So many results may wait for an earlier one, and a few more for each thread.
const MOST_WAITING: usize = 32;

/// Goes on until `work` gives a job up or `take` breaks, and gives the first job that was not taken.
///
/// `take` may be called on any of the threads, but never twice at once.
pub(super) fn in_order<T: Send>(
    jobs: Range<usize>,
    threads: usize,
    work: impl Fn(usize) -> Option<T> + Sync,
    take: impl Fn(T) -> ControlFlow<()> + Sync,
) -> ControlFlow<(), usize> {
    let flow = ControlFlow::Continue(());
    let queue = Queue { first: jobs.start, results: VecDeque::new(), end: jobs.end, flow };
    let (queue, has_moved) = (Mutex::new(queue), Condvar::new());
    let lock = || locked(&queue);
    let worker = || {
        let _closing = OnPanic(|| {
            lock().end = 0;
            has_moved.notify_all();
        });
        let mut queue = lock();
        loop {
            let is_full = |queue: &mut Queue<T>| {
                queue.results.len() >= MOST_WAITING + 4 * threads && queue.next() < queue.end
            };
            queue = has_moved.wait_while(queue, is_full).unwrap_or_else(PoisonError::into_inner);
            let job = queue.next();
            if job >= queue.end {
                return;
            }
            queue.results.push_back(None);
            drop(queue);
            let result = work(job);
            queue = lock();
            let was_full = is_full(&mut queue);
            queue.finish(job, result, &take);
            if was_full {
                has_moved.notify_all();
            }
        }
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its jobs.
        (1..threads).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, worker));
        worker();
    });
    let queue = lock();
    queue.flow.map_continue(|()| queue.first)
}

/// The jobs that have been started and not taken.
struct Queue<T> {
    first: usize,
    results: VecDeque<Option<T>>,
    /// No job from this one on is started or taken.
    end: usize,
    flow: ControlFlow<()>,
}

impl<T> Queue<T> {
    fn next(&self) -> usize {
        self.first + self.results.len()
    }

    fn finish(&mut self, job: usize, result: Option<T>, take: impl Fn(T) -> ControlFlow<()>) {
        if result.is_none() {
            self.end = self.end.min(job);
        }
        self.results[job - self.first] = result;
        while self.first < self.end
            && let Some(result) = self.results.pop_front_if(|it| it.is_some()).flatten()
        {
            self.first += 1;
            self.flow = take(result);
            if self.flow.is_break() {
                self.end = self.first;
            }
        }
    }
}

/// Keeps the other threads from waiting for the job of one that has panicked.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_until_a_job_is_given_up_or_the_taker_breaks() {
        for (threads, given_up, last) in
            [(1, 999, 999), (4, 999, 999), (4, 300, 999), (3, 300, 120)]
        {
            let taken = Mutex::new(Vec::new());
            let work = |job| {
                if job % 97 == 0 {
                    thread::sleep(std::time::Duration::from_millis(2));
                }
                (job != given_up).then_some(job)
            };
            let ending = in_order(5..500, threads, work, |job| {
                taken.lock().unwrap().push(job);
                if job == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            let end = given_up.min(last + 1).min(500);
            assert_eq!(taken.into_inner().unwrap(), Vec::from_iter(5..end));
            assert_eq!(ending.continue_value(), (last > 500).then_some(end));
        }
    }

    #[test]
    #[should_panic]
    fn a_panic_leaves_no_thread_waiting() {
        _ = in_order(0..999, 3, |job| Some(100 / (job ^ 7)), |_| ControlFlow::Continue(()));
    }
}
