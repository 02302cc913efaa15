//! The database. One set of queries serves SQLite and PostgreSQL.

mod connect;
mod read;
mod rekey;
mod write;

use score_protocol::Leaderboard;
use sha2::{Digest, Sha256};
use sqlx::AnyPool;

pub use read::PageRequest;
pub use write::{Entry, Removal};

/// A handle to the database, cheap to clone.
#[derive(Clone)]
pub struct Store {
    readers: AnyPool,
    /// A single connection on SQLite, where writers would only wait for each other.
    writers: AnyPool,
    begin_snapshot: &'static str,
}

/// A player, known only by the hash of their token.
pub struct Owner(String);

impl Owner {
    /// Tokens are long and random, so a fast hash protects them as well as a slow one.
    pub fn of_token(token: &str) -> Self {
        Self(hash(token))
    }
}

/// Runs a transaction to its end even if the caller hangs up. One that is dropped
/// halfway can go back to the pool still open.
async fn uncancelled<T: Send + 'static>(
    work: impl Future<Output = sqlx::Result<T>> + Send + 'static,
) -> sqlx::Result<T> {
    tokio::spawn(work)
        .await
        .unwrap_or(Err(sqlx::Error::WorkerCrashed))
}

fn hash(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// A table's value in the `board` column.
fn board(table: Leaderboard) -> String {
    match table {
        Leaderboard::Level(level, mode) => format!("{}/{}", level.id(), mode.id()),
        Leaderboard::Daily { day } => format!("{}/{day}", Leaderboard::DAILY),
    }
}
