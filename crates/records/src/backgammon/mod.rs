//! What Backgammon players keep: their names, settings, results and matches.

mod history;
mod library;
mod players;
mod slips;

use rusqlite::Connection;

pub use history::{GameResult, History, WinKind, Winner, Winnings};
pub use library::{Heading, Library, ListedMatch, Losses, MatchId, NameInUse, NewMatch, Showing};
pub use players::{MAX_NAME_CHARS, NameError, Player, PlayerId};
pub use slips::{DueSlip, Slip};

use crate::Schema;

/// The earlier name of [`Winnings`].
#[deprecated = "renamed to `Winnings`"]
pub type Tally = Winnings;

/// The Backgammon database.
pub struct Store {
    connection: Connection,
}

impl Schema for Store {
    const FILE_NAME: &'static str = "backgammon.sqlite";
    const MIGRATIONS: &'static [&'static str] = &[
        include_str!("schema-1.sql"),
        crate::practice::SCHEMA_1,
        include_str!("schema-library.sql"),
    ];

    fn new(connection: Connection) -> Self {
        Self { connection }
    }
}
