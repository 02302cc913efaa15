//! The thread that runs every query, and the handle that feeds it.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::thread;

use async_channel::{Receiver, Sender};

use crate::{Error, Notice, Result, Schema, file};

type Job<S> = Box<dyn FnOnce(&mut Worker<S>) + Send>;

/// A handle to a store that lives on a thread of its own.
///
/// Queries run one at a time, in the order in which they were asked for.
pub struct Records<S> {
    jobs: Sender<Job<S>>,
    notices: Receiver<Notice>,
}

impl<S> Clone for Records<S> {
    fn clone(&self) -> Self {
        Self {
            jobs: self.jobs.clone(),
            notices: self.notices.clone(),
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
        let (jobs, queue) = async_channel::unbounded::<Job<S>>();
        let (herald, notices) = async_channel::unbounded();
        thread::Builder::new()
            .name("records".into())
            .spawn(move || {
                let mut worker = Worker::new(path, herald);
                while let Ok(job) = queue.recv_blocking() {
                    job(&mut worker);
                }
            })
            .expect("the system lets the program start a thread");
        Self { jobs, notices }
    }

    /// Queues a query, which runs whether or not anyone waits for its answer.
    ///
    /// If it finds the database damaged, it runs once more on the new one.
    pub fn run<T: Send + 'static>(
        &self,
        query: impl FnMut(&mut S) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        self.queue(move |worker| worker.run(query))
    }

    /// Blocks until every query asked for so far has run, and closes the file, which
    /// folds its log into it. Call it before quitting; a later query opens it again.
    pub fn flush(&self) {
        let closed = self.queue(|worker| {
            worker.close();
            Ok(())
        });
        // Queries report their own failures; only the wait matters here.
        let _ = closed.wait();
    }

    /// The next thing to tell the player. Each notice goes to one listener.
    pub async fn notice(&self) -> Option<Notice> {
        self.notices.recv().await.ok()
    }

    /// The next notice, if one is there already.
    pub fn try_notice(&self) -> Option<Notice> {
        self.notices.try_recv().ok()
    }

    fn queue<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Worker<S>) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        let (reply, answer) = async_channel::bounded(1);
        // Either end may be gone: the caller need not wait, and a job that no
        // worker takes drops `reply`, which the caller sees as an error.
        let _ = self.jobs.try_send(Box::new(move |worker| {
            let _ = reply.try_send(job(worker));
        }));
        Pending(answer)
    }
}

/// The answer to a query: await it, wait for it, or drop it.
pub struct Pending<T>(Receiver<Result<T>>);

impl<T> Pending<T> {
    /// Blocks until the query has run. Not for a main loop.
    pub fn wait(self) -> Result<T> {
        self.0.recv_blocking().unwrap_or_else(worker_gone)
    }
}

impl<T: Send + 'static> IntoFuture for Pending<T> {
    type Output = Result<T>;
    type IntoFuture = Pin<Box<dyn Future<Output = Result<T>> + Send>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move { self.0.recv().await.unwrap_or_else(worker_gone) })
    }
}

fn worker_gone<T>(_: async_channel::RecvError) -> Result<T> {
    Err(Error::Other("the records thread has stopped".into()))
}

struct Worker<S> {
    path: PathBuf,
    /// `None` while the file is closed.
    store: Option<S>,
    /// Why the store is only a read-only stand-in for the file, if it is.
    obstacle: Option<Error>,
    herald: Sender<Notice>,
    told: Vec<Notice>,
}

impl<S: Schema> Worker<S> {
    fn new(path: PathBuf, herald: Sender<Notice>) -> Self {
        let mut worker = Self {
            path,
            store: None,
            obstacle: None,
            herald,
            told: Vec::new(),
        };
        worker.connect();
        worker
    }

    fn run<T>(&mut self, mut query: impl FnMut(&mut S) -> Result<T>) -> Result<T> {
        if self.store.is_none() || self.obstacle.is_some() {
            self.connect();
        }
        let mut result = query(self.store());
        if matches!(result, Err(Error::Damaged)) {
            self.store = None;
            let replacement = self.replace_damaged();
            self.adopt(replacement);
            result = query(self.store());
        }
        result.map_err(|error| {
            let cause = self.obstacle.clone().unwrap_or(error);
            self.tell(Notice::Failed(cause.clone()));
            // SQLite quietly opens a protected file for reading, and never looks again.
            if cause == Error::ReadOnly {
                self.obstacle = Some(Error::ReadOnly);
            }
            cause
        })
    }

    fn close(&mut self) {
        // The stand-in for a newer file is all that there is of this run's results.
        if !self.told.contains(&Notice::Newer) {
            self.store = None;
        }
    }

    fn store(&mut self) -> &mut S {
        self.store.as_mut().expect("connecting leaves a store")
    }

    fn connect(&mut self) {
        self.store = None;
        let opened = match file::open(&self.path, S::MIGRATIONS) {
            Err(Error::Damaged) => self.replace_damaged(),
            opened => opened,
        };
        self.adopt(opened);
    }

    fn replace_damaged(&mut self) -> Result<rusqlite::Connection> {
        let kept = file::set_aside(&self.path)?;
        self.tell(Notice::SetAside(kept));
        file::open(&self.path, S::MIGRATIONS)
    }

    fn adopt(&mut self, opened: Result<rusqlite::Connection>) {
        self.obstacle = None;
        let connection = match opened {
            Ok(connection) => connection,
            Err(Error::Newer) => {
                self.tell(Notice::Newer);
                file::in_memory(S::MIGRATIONS)
            }
            Err(error) => {
                self.tell(Notice::Failed(error.clone()));
                self.obstacle = Some(error);
                file::for_reading(&self.path, S::MIGRATIONS)
            }
        };
        self.store = Some(S::new(connection));
    }

    fn tell(&mut self, notice: Notice) {
        if !self.told.contains(&notice) {
            self.told.push(notice.clone());
            // With every handle dropped there is nobody left to tell.
            let _ = self.herald.try_send(notice);
        }
    }
}
