//! The store as the worker holds it: opened on demand, salvaged when damaged,
//! and stood in for when it cannot be had.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use async_channel::Sender;
use rusqlite::Connection;

use crate::salvage::{self, Salvage};
use crate::{Error, Notice, Result, Schema, file};

pub(crate) struct Database<S> {
    path: PathBuf,
    /// `None` while the file is closed.
    store: Option<S>,
    /// Why the store is only a read-only stand-in for the file, if it is.
    obstacle: Option<Error>,
    /// A query has called the file damaged, but a salvage found nothing to leave behind.
    is_sound: bool,
    /// Whether the latest query has written.
    wrote: Arc<AtomicBool>,
    notices: Sender<Notice>,
    told: Vec<Notice>,
    last_salvage: Arc<Mutex<Option<Salvage>>>,
}

impl<S: Schema> Database<S> {
    pub fn open(
        path: PathBuf,
        notices: Sender<Notice>,
        last_salvage: Arc<Mutex<Option<Salvage>>>,
    ) -> Self {
        let mut database = Self {
            path,
            store: None,
            obstacle: None,
            is_sound: false,
            wrote: Arc::default(),
            notices,
            told: Vec::new(),
            last_salvage,
        };
        database.connect();
        database
    }

    pub fn run<T>(&mut self, mut query: impl FnMut(&mut S) -> Result<T>) -> Result<T> {
        self.wrote.store(false, Ordering::Relaxed);
        if self.store.is_none() || self.obstacle.is_some() {
            self.connect();
        }
        let mut result = query(self.store());
        // A stand-in takes no locks, so what looks like damage there may be a write under way.
        if matches!(result, Err(Error::Damaged)) && self.obstacle.is_none() && !self.is_sound {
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

    /// Whether the file could not be opened for writing, which may change.
    pub fn is_obstructed(&self) -> bool {
        self.obstacle.is_some()
    }

    /// After a query that succeeded. If it wrote, the next failure is news again:
    /// reads prove nothing, since they work on a full disk too.
    pub fn note_success(&mut self) {
        if self.wrote.load(Ordering::Relaxed) {
            self.told.retain(|told| !matches!(told, Notice::Failed(_)));
        }
    }

    pub fn close(&mut self) {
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
        let opened = if salvage::is_waiting(&self.path) {
            self.put_in_place(None)
        } else {
            match file::open(&self.path, S::MIGRATIONS) {
                Err(Error::Damaged) if !self.is_sound => self.replace_damaged(),
                opened => opened,
            }
        };
        self.adopt(opened);
    }

    fn replace_damaged(&mut self) -> Result<Connection> {
        let salvage = salvage::prepare(&self.path, S::MIGRATIONS)?;
        if salvage.is_some() {
            return self.put_in_place(salvage);
        }
        self.is_sound = true;
        file::open(&self.path, S::MIGRATIONS)
    }

    /// There is no account of a salvage that was prepared and then interrupted.
    fn put_in_place(&mut self, account: Option<Salvage>) -> Result<Connection> {
        let salvage = account.map_or_else(|| salvage::count_waiting(&self.path), Ok)?;
        let damaged = salvage::put_in_place(&self.path)?;
        *self.last_salvage.lock().expect("no holder panics") = Some(salvage);
        self.tell(Notice::SetAside(damaged));
        file::open(&self.path, S::MIGRATIONS)
    }

    fn adopt(&mut self, opened: Result<Connection>) {
        self.obstacle = None;
        let connection = match opened {
            Ok(connection) => {
                let wrote = Arc::clone(&self.wrote);
                connection.commit_hook(Some(move || {
                    wrote.store(true, Ordering::Relaxed);
                    false
                }));
                connection
            }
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
            let _ = self.notices.try_send(notice);
        }
    }
}
