//! Wins that wait to be sent to a score server.

use rusqlite::{OptionalExtension, params};

use super::Store;
use crate::Result;

/// Names a win in the outbox. Later wins have greater ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ParcelId(i64);

/// A win in the outbox. It has its own copy of the recording, so that clearing
/// the history does not lose it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parcel {
    /// What to pass to [`Store::remove_parcel`].
    pub id: ParcelId,
    /// The nickname when the game was won.
    pub nickname: String,
    /// The comment when the game was won.
    pub comment: String,
    /// The engine's encoding of the game.
    pub recording: Vec<u8>,
}

impl Store {
    /// The win that has waited longest.
    pub fn next_parcel(&self) -> Result<Option<Parcel>> {
        let sql = "SELECT id, nickname, comment, recording FROM outbox ORDER BY id LIMIT 1";
        let parcel = self.connection.query_row(sql, [], |row| {
            Ok(Parcel {
                id: ParcelId(row.get(0)?),
                nickname: row.get(1)?,
                comment: row.get(2)?,
                recording: row.get(3)?,
            })
        });
        Ok(parcel.optional()?)
    }

    /// Removes a win that the server has accepted, or refused for good.
    pub fn remove_parcel(&self, id: ParcelId) -> Result<()> {
        let sql = "DELETE FROM outbox WHERE id = ?";
        self.connection.execute(sql, [id.0])?;
        Ok(())
    }

    /// Removes every waiting win.
    pub fn clear_outbox(&self) -> Result<()> {
        self.connection.execute("DELETE FROM outbox", [])?;
        Ok(())
    }

    pub(super) fn post(&self, nickname: &str, comment: &str, recording: &[u8]) -> Result<()> {
        let sql = "INSERT INTO outbox (nickname, comment, recording) VALUES (?, ?, ?)";
        self.connection
            .execute(sql, params![nickname, comment, recording])?;
        Ok(())
    }
}
