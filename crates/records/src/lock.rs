//! How long this thread waits for another program that has the file locked.

use std::cell::Cell;
use std::thread;
use std::time::{Duration, Instant};

use rusqlite::Connection;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

thread_local! {
    // SQLite's own timeout is set on the connection, which a store does not give back.
    static DEADLINE: Cell<Instant> = Cell::new(Instant::now());
}

/// Makes `connection` heed [`wait_until`].
pub(crate) fn attach(connection: &Connection) -> rusqlite::Result<()> {
    connection.busy_handler(Some(|_| {
        let left = DEADLINE.get().saturating_duration_since(Instant::now());
        thread::sleep(left.min(POLL_INTERVAL));
        !left.is_zero()
    }))
}

/// After `deadline`, whatever meets a lock fails at once.
pub(crate) fn wait_until(deadline: Instant) {
    DEADLINE.set(deadline);
}
