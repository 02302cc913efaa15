//! Background work. A [`Job`] is a future on the main loop, which hands what is slow
//! to another thread with [`run`] or [`run_cancellable`].

use std::cell::RefCell;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[allow(deprecated)]
pub use crate::deprecated::Task;

/// Runs `work` on another thread, to its end.
pub async fn run<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    gio::spawn_blocking(work)
        .await
        .unwrap_or_else(|panic| resume_unwind(panic))
}

/// Runs `work` on another thread. Its flag turns true when nobody waits for it any more.
pub async fn run_cancellable<T: Send + 'static>(
    work: impl FnOnce(&AtomicBool) -> T + Send + 'static,
) -> T {
    struct CancelOnDrop(Arc<AtomicBool>);

    impl Drop for CancelOnDrop {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    let guard = CancelOnDrop(Arc::default());
    let cancelled = guard.0.clone();
    run(move || work(&cancelled)).await
}

/// At most one future on the main loop. Starting another, or dropping the job, cancels it.
#[derive(Debug, Default)]
#[must_use = "dropping a job cancels it"]
pub struct Job(RefCell<Option<glib::JoinHandle<()>>>);

impl Job {
    /// A job that has started `work`.
    pub fn spawn(work: impl Future<Output = ()> + 'static) -> Self {
        Self(Some(glib::spawn_future_local(work)).into())
    }

    /// Starts `work` in the place of whatever was running.
    pub fn start(&self, work: impl Future<Output = ()> + 'static) {
        self.cancel();
        self.0.replace(Some(glib::spawn_future_local(work)));
    }

    /// Says whether there was work to stop. Work that cancels itself runs on to its next `await`.
    pub fn cancel(&self) -> bool {
        let was_running = self.is_running();
        self.0.take().inspect(glib::JoinHandle::abort);
        was_running
    }

    /// Whether work has started, and has neither ended nor been cancelled.
    pub fn is_running(&self) -> bool {
        let work = self.0.borrow();
        work.as_ref().is_some_and(|it| !it.source().is_destroyed())
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropping_a_job_stops_its_thread_and_skips_what_follows() {
        let (report, reports) = async_channel::unbounded();
        let from_thread = report.clone();
        glib::MainContext::new().block_on(async {
            let job = Job::spawn(async move {
                run_cancellable(move |cancelled| {
                    from_thread.try_send("started").unwrap();
                    while !cancelled.load(Ordering::Relaxed) {
                        std::thread::yield_now();
                    }
                    from_thread.try_send("stopped").unwrap();
                })
                .await;
                report.try_send("went on").unwrap();
            });
            assert_eq!(reports.recv().await, Ok("started"));
            assert!(job.is_running());
            drop(job);
            assert_eq!(reports.recv().await, Ok("stopped"));
            assert!(reports.recv().await.is_err());
        });
    }
}
