//! A finished game, as it is stored and listed.

use rusqlite::types::ToSqlOutput;
use rusqlite::{Row, ToSql};

use super::Day;

/// The columns of a [`Summary`], in the order that [`StoredGame::from_row`] reads.
pub(super) const COLUMNS: &str = "width, height, mines, mode, finished_at, won, ranked, paused, \
    nickname, comment, time_ms, bbbv, solved_bbbv, left_clicks, right_clicks, chords, no_flags";

/// The condition that picks a category, given by [`Category::parameters`].
pub(super) const IN_CATEGORY: &str = "width = ?1 AND height = ?2 AND mines = ?3 AND mode = ?4";

/// Names a stored game. Later games have greater ids, and none is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(pub i64);

/// A random number that a game gets when it is dealt and keeps through saves and undos.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct GameUid(pub u64);

impl ToSql for GameUid {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(self.0.cast_signed().into())
    }
}

/// A board size and a way to play: games that can be compared with each other.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Category {
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// The number of mines.
    pub mines: u32,
    /// The engine's name for the way to play.
    pub mode: String,
}

impl Category {
    pub(super) fn parameters(&self) -> [&dyn ToSql; 4] {
        [&self.width, &self.height, &self.mines, &self.mode]
    }

    pub(super) fn from_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            width: row.get(0)?,
            height: row.get(1)?,
            mines: row.get(2)?,
            mode: row.get(3)?,
        })
    }
}

/// What a game's recording adds up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Figures {
    /// Time on the clock.
    pub time_ms: u64,
    /// The fewest clicks that clear the board without flags.
    pub bbbv: u32,
    /// How much of the 3BV was cleared.
    pub solved_bbbv: u32,
    /// Left clicks.
    pub left: u32,
    /// Right clicks.
    pub right: u32,
    /// Chords.
    pub chords: u32,
    /// Whether no flag was ever placed.
    pub no_flags: bool,
}

/// All that is known of a finished game without its recording.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Summary {
    /// The table that the game belongs to.
    pub category: Category,
    /// Seconds since 1970.
    pub finished_at: i64,
    /// Whether the board was cleared.
    pub won: bool,
    /// Whether a win may enter the high scores.
    pub ranked: bool,
    /// Whether the clock was ever stopped.
    pub paused: bool,
    /// Who played. May be empty.
    pub nickname: String,
    /// What they had to say. May be empty.
    pub comment: String,
    /// Time and clicks.
    pub figures: Figures,
}

/// A game to store.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct FinishedGame {
    /// Tells a second ending of one game from another game.
    pub uid: GameUid,
    /// What the lists show.
    pub summary: Summary,
    /// The engine's encoding of the game.
    pub recording: Vec<u8>,
    /// The day whose Board of the Day this was.
    pub day: Option<Day>,
    /// Whether to put the game in the outbox too, if it is a ranked win.
    pub send: bool,
}

/// A game as a list shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredGame {
    /// The key to its recording.
    pub id: GameId,
    /// Everything else.
    pub summary: Summary,
}

impl StoredGame {
    /// Reads [`COLUMNS`] followed by the id.
    pub(super) fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let summary = Summary {
            category: Category::from_row(row)?,
            finished_at: row.get(4)?,
            won: row.get(5)?,
            ranked: row.get(6)?,
            paused: row.get(7)?,
            nickname: row.get(8)?,
            comment: row.get(9)?,
            figures: Figures {
                time_ms: row.get(10)?,
                bbbv: row.get(11)?,
                solved_bbbv: row.get(12)?,
                left: row.get(13)?,
                right: row.get(14)?,
                chords: row.get(15)?,
                no_flags: row.get(16)?,
            },
        };
        let id = GameId(row.get(17)?);
        Ok(Self { id, summary })
    }
}
