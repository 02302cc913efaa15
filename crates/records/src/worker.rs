//! The thread that runs every query, and tries failed writes again.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::database::Database;
use crate::ledger::{Ledger, Ticket};
use crate::{Error, Result, Schema, lock};

/// How long a query waits for another program that has the file locked.
pub(crate) const PATIENCE: Duration = Duration::from_secs(3);
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) type Job<S> = Box<dyn FnOnce(&mut Worker<S>) + Send>;
type Write<S> = Box<dyn FnMut(&mut S) -> Result<()>>;

pub(crate) struct Worker<S> {
    database: Database<S>,
    ledger: Arc<Ledger>,
    /// The writes that have failed for now, oldest first.
    kept: VecDeque<(Ticket, Write<S>)>,
    next_retry: Instant,
    /// When a query last gave up on a lock.
    locked_at: Option<Instant>,
}

impl<S: Schema> Worker<S> {
    pub fn new(database: Database<S>, ledger: Arc<Ledger>) -> Self {
        Self {
            locked_at: database.is_obstructed().then(Instant::now),
            database,
            ledger,
            kept: VecDeque::new(),
            next_retry: Instant::now(),
        }
    }

    /// Runs jobs until the last handle is gone.
    pub fn serve(mut self, queue: &Receiver<Job<S>>) {
        loop {
            let job = if self.kept.is_empty() {
                queue.recv().map_err(RecvTimeoutError::from)
            } else {
                queue.recv_timeout(self.next_retry.saturating_duration_since(Instant::now()))
            };
            match job {
                Ok(job) => job(&mut self),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return self.close(Instant::now()),
            }
            if Instant::now() >= self.next_retry {
                // Waiting for a lock here would hold up the reads. What fails stays kept.
                let _ = self.retry(Instant::now());
            }
        }
    }

    pub fn run<T>(&mut self, asked: Instant, query: impl FnMut(&mut S) -> Result<T>) -> Result<T> {
        self.attempt(self.deadline(asked), query)
            .inspect(|_| self.note_success())
            .inspect_err(|_| self.ledger.give_up())
    }

    /// Makes a write's first attempt, unless earlier ones still fail.
    pub fn keep<T>(
        &mut self,
        asked: Instant,
        ticket: Ticket,
        mut query: impl FnMut(&mut S) -> Result<T> + 'static,
    ) -> Result<T> {
        if !self.ledger.is_owed(ticket) {
            return Err(Error::superseded());
        }
        // A lock that has outlasted one write is not waited for again.
        let deadline = match self.kept.is_empty() {
            true => self.deadline(asked),
            false => Instant::now(),
        };
        let earlier = self.retry(deadline);
        let result = earlier.and_then(|()| self.attempt(deadline, &mut query));
        if !self.settle(ticket, result.as_ref().err()) {
            let write = Box::new(move |store: &mut S| query(store).map(drop));
            self.kept.push_back((ticket, write));
        }
        result
    }

    /// Tries the kept writes once more, and closes the file.
    pub fn close(&mut self, deadline: Instant) {
        // The ledger shows what is left.
        let _ = self.retry(deadline);
        self.database.close();
    }

    /// Runs the kept writes in order, up to the first that has to be kept longer.
    fn retry(&mut self, deadline: Instant) -> Result<()> {
        self.kept.retain(|(ticket, _)| self.ledger.is_owed(*ticket));
        while let Some((ticket, mut write)) = self.kept.pop_front() {
            let result = self.attempt(deadline, &mut write);
            if !self.settle(ticket, result.as_ref().err()) {
                self.kept.push_front((ticket, write));
                return result;
            }
        }
        Ok(())
    }

    /// Whether a write that has ended this way is done with.
    fn settle(&mut self, ticket: Ticket, error: Option<&Error>) -> bool {
        match error {
            Some(error) if error.is_passing() || self.database.is_obstructed() => {
                self.next_retry = Instant::now() + RETRY_INTERVAL;
                return false;
            }
            Some(_) => self.ledger.give_up(),
            None => self.note_success(),
        }
        self.ledger.strike(ticket);
        true
    }

    fn note_success(&mut self) {
        if self.kept.is_empty() {
            self.database.note_success();
        }
    }

    /// Queries that were queued behind a wait for a lock have had that wait too.
    fn deadline(&self, asked: Instant) -> Instant {
        let has_waited = self.locked_at.is_some_and(|locked| locked > asked);
        (if has_waited { asked } else { Instant::now() }) + PATIENCE
    }

    fn attempt<T>(
        &mut self,
        deadline: Instant,
        query: impl FnMut(&mut S) -> Result<T>,
    ) -> Result<T> {
        lock::wait_until(deadline);
        let result = self.database.run(query);
        if result.as_ref().is_err_and(Error::is_locked) || self.database.is_obstructed() {
            self.locked_at = Some(Instant::now());
        }
        result
    }
}
