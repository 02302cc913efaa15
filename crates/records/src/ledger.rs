//! Which writes are still owed to the disk. The handles and the worker share it.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

/// Names a write that is kept until it is stored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticket(u64);

#[derive(Default)]
pub(crate) struct Ledger(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    issued: u64,
    /// Each with the key under which a newer write supersedes it.
    owed: BTreeMap<Ticket, Option<&'static str>>,
    /// How many queries have failed and will not be tried again.
    given_up: u64,
}

impl Ledger {
    /// Enters a write, in place of any other with its key.
    pub fn enter(&self, key: Option<&'static str>) -> Ticket {
        let mut entries = self.entries();
        if key.is_some() {
            entries.owed.retain(|_, other| *other != key);
        }
        entries.issued += 1;
        let ticket = Ticket(entries.issued);
        entries.owed.insert(ticket, key);
        ticket
    }

    pub fn is_owed(&self, ticket: Ticket) -> bool {
        self.entries().owed.contains_key(&ticket)
    }

    pub fn strike(&self, ticket: Ticket) {
        self.entries().owed.remove(&ticket);
    }

    pub fn owed(&self) -> usize {
        self.entries().owed.len()
    }

    pub fn give_up(&self) {
        self.entries().given_up += 1;
    }

    pub fn given_up(&self) -> u64 {
        self.entries().given_up
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().expect("no holder panics")
    }
}
