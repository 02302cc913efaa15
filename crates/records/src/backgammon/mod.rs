//! What Backgammon players keep: their names, settings and results.

mod history;
mod players;

use rusqlite::Connection;

pub use history::{GameResult, History, Tally, WinKind, Winner};
pub use players::{MAX_NAME_CHARS, NameError, Player, PlayerId};

use crate::Schema;

/// The Backgammon database.
pub struct Store {
    connection: Connection,
}

impl Schema for Store {
    const FILE_NAME: &'static str = "backgammon.sqlite";
    const MIGRATIONS: &'static [&'static str] = &[include_str!("schema-1.sql")];

    fn new(connection: Connection) -> Self {
        Self { connection }
    }
}
