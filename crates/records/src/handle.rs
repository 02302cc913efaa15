//! The handle that feeds the worker.

use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crate::database::Database;
use crate::ledger::Ledger;
use crate::worker::{Job, PATIENCE, Worker};
use crate::{Notice, Pending, Result, Salvage, Schema, lock};

/// A handle to a store that lives on a thread of its own.
///
/// Queries run one at a time, in the order in which they were asked for.
pub struct Records<S> {
    jobs: mpsc::Sender<Job<S>>,
    notices: async_channel::Receiver<Notice>,
    ledger: Arc<Ledger>,
    last_salvage: Arc<Mutex<Option<Salvage>>>,
}

impl<S> Clone for Records<S> {
    fn clone(&self) -> Self {
        Self {
            jobs: self.jobs.clone(),
            notices: self.notices.clone(),
            ledger: Arc::clone(&self.ledger),
            last_salvage: Arc::clone(&self.last_salvage),
        }
    }
}

impl<S> std::fmt::Debug for Records<S> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Records").finish_non_exhaustive()
    }
}

impl<S: Schema> Records<S> {
    /// Starts to open the store's file in `folder`, and returns at once.
    ///
    /// There is always a store to query. Trouble arrives as a [`Notice`].
    pub fn open(folder: impl AsRef<Path>) -> Self {
        let path = folder.as_ref().join(S::FILE_NAME);
        let (jobs, queue) = mpsc::channel();
        let (notice_sender, notices) = async_channel::unbounded();
        let records = Self {
            jobs,
            notices,
            ledger: Arc::default(),
            last_salvage: Arc::default(),
        };
        let (ledger, salvage) = (records.ledger.clone(), records.last_salvage.clone());
        thread::Builder::new()
            .name("records".into())
            .spawn(move || {
                lock::wait_until(Instant::now() + PATIENCE);
                let database = Database::open(path, notice_sender, salvage);
                Worker::new(database, ledger).serve(&queue);
            })
            .expect("the system lets the program start a thread");
        records
    }

    /// Queues a query, which runs whether or not anyone waits for its answer.
    ///
    /// If it finds the database damaged, it runs once more on the salvaged one.
    pub fn run<T: Send + 'static>(
        &self,
        query: impl FnMut(&mut S) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        let ((reply, answer), asked) = (Pending::new(), Instant::now());
        self.queue(move |worker| reply(worker.run(asked, query)));
        answer
    }

    /// Like [`Self::run`], for a write that must not be lost.
    ///
    /// If the disk is full, read-only or failing, or the file is locked, the answer
    /// is that error and the write is kept. Kept writes are tried again in order:
    /// every two seconds, before each later one, and on closing. [`Self::run`] does
    /// not wait for them. A write that fails must leave nothing half done.
    pub fn run_until_stored<T: Send + 'static>(
        &self,
        query: impl FnMut(&mut S) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        self.keep(None, query)
    }

    /// Like [`Self::run_until_stored`], for a save of which only the latest matters.
    ///
    /// It goes to the end of the line, and any earlier write with this `key` that is
    /// not yet stored is dropped. One dropped before its first attempt answers with
    /// an error for which [`is_superseded`](crate::Error::is_superseded) holds.
    pub fn run_latest<T: Send + 'static>(
        &self,
        key: &'static str,
        query: impl FnMut(&mut S) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        self.keep(Some(key), query)
    }

    /// How many writes from [`Self::run_until_stored`] and [`Self::run_latest`] are
    /// not stored yet, whether they have failed or still wait for their turn.
    pub fn unstored(&self) -> usize {
        self.ledger.owed()
    }

    /// Blocks until every query asked for so far has run, and closes the file, which
    /// folds its log into it. A later query opens it again.
    pub fn flush(&self) {
        let (reply, closed) = Pending::new();
        self.queue(move |worker| {
            worker.close(Instant::now());
            reply(Ok(()));
        });
        // Queries report their own failures; only the wait matters here.
        let _ = closed.wait();
    }

    /// Like [`Self::flush`], but returns `within` this time whatever happens, and
    /// lets kept writes wait that long for a lock. Call it before quitting.
    ///
    /// Returns whether everything was stored: no write is still kept, and no query
    /// that was outstanding has failed or been left waiting.
    pub fn close(&self, within: Duration) -> bool {
        let given_up = self.ledger.given_up();
        let now = Instant::now();
        let deadline = now.checked_add(within).unwrap_or(now + PATIENCE);
        let (reply, closed) = mpsc::channel();
        self.queue(move |worker| {
            worker.close(deadline);
            // The caller may have run out of time.
            let _ = reply.send(());
        });
        closed.recv_timeout(within).is_ok()
            && self.unstored() == 0
            && self.ledger.given_up() == given_up
    }

    /// What came through the latest damage. It is here before its [`Notice::SetAside`].
    pub fn last_salvage(&self) -> Option<Salvage> {
        self.last_salvage.lock().expect("no holder panics").clone()
    }

    /// The next thing to tell the player. Each notice goes to one listener.
    pub async fn notice(&self) -> Option<Notice> {
        self.notices.recv().await.ok()
    }

    /// The next notice, if one is there already.
    pub fn try_notice(&self) -> Option<Notice> {
        self.notices.try_recv().ok()
    }

    fn keep<T: Send + 'static>(
        &self,
        key: Option<&'static str>,
        query: impl FnMut(&mut S) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        let ((reply, answer), asked) = (Pending::new(), Instant::now());
        let ticket = self.ledger.enter(key);
        self.queue(move |worker| reply(worker.keep(asked, ticket, query)));
        answer
    }

    fn queue(&self, job: impl FnOnce(&mut Worker<S>) + Send + 'static) {
        // A job that no worker takes drops its reply, which the caller sees as an error.
        let _ = self.jobs.send(Box::new(job));
    }
}
