//! Slow work, off the main loop.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Runs `work` on another thread. Await it inside `glib::spawn_future_local`.
pub async fn run<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    gio::spawn_blocking(work)
        .await
        .unwrap_or_else(|panic| resume_unwind(panic))
}

/// Work under way. Dropping it cancels the work, so storing a new task in the
/// place of an old one is all it takes to replace it.
#[derive(Debug)]
#[must_use = "dropping a task cancels it"]
pub struct Task {
    cancelled: Arc<AtomicBool>,
}

impl Task {
    /// Runs `work` on another thread, then `done` on the main loop.
    ///
    /// Once the task is cancelled, the flag that `work` is given turns true,
    /// and `done` is never called.
    pub fn spawn<T: Send + 'static>(
        work: impl FnOnce(&AtomicBool) -> T + Send + 'static,
        done: impl FnOnce(T) + 'static,
    ) -> Self {
        let cancelled = Arc::new(AtomicBool::new(false));
        let (for_work, for_done) = (cancelled.clone(), cancelled.clone());
        // Started here, since the future waits for the main loop to be idle.
        let running = gio::spawn_blocking(move || work(&for_work));
        glib::spawn_future_local(async move {
            let result = running.await.unwrap_or_else(|panic| resume_unwind(panic));
            if !for_done.load(Ordering::Relaxed) {
                done(result);
            }
        });
        Self { cancelled }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

/// A future on the main loop, which is cancelled when this is dropped.
#[derive(Debug)]
#[must_use = "dropping a job cancels it"]
pub struct Job(glib::JoinHandle<()>);

impl Job {
    /// Starts `work`.
    pub fn spawn(work: impl Future<Output = ()> + 'static) -> Self {
        Self(glib::spawn_future_local(work))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.abort();
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::rc::Rc;

    use super::*;

    #[test]
    fn only_a_kept_task_reports_back() {
        let context = glib::MainContext::new();
        let total = Rc::new(Cell::new(0));
        let add = |total: Rc<Cell<i32>>| move |value| total.set(total.get() + value);
        let wait_for_cancel = |cancelled: &AtomicBool| {
            while !cancelled.load(Ordering::Relaxed) {
                std::thread::yield_now();
            }
            10
        };
        let run_both = || {
            drop(Task::spawn(wait_for_cancel, add(total.clone())));
            let _kept = Task::spawn(|_| 1, add(total.clone()));
            while Rc::strong_count(&total) > 1 {
                context.iteration(true);
            }
        };
        context.with_thread_default(run_both).unwrap();
        assert_eq!(total.get(), 1);
    }
}
