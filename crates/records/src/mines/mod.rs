//! What a Mines player keeps: the game in progress, finished games, the Board
//! of the Day, and wins on their way to a score server.
//!
//! Games and recordings are opaque bytes here, so Backgammon can link this
//! crate without the Mines engine.

mod daily;
mod game;
mod history;
mod journal;
mod outbox;
mod practice;
mod scores;

use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};

pub use daily::{DailyResult, DailyStatus, Day};
pub use game::{Category, Figures, FinishedGame, GameId, GameUid, StoredGame, Summary};
pub use history::Clearing;
pub use outbox::{Parcel, ParcelId};
pub use scores::Placing;

use crate::{Result, Schema};

/// The Mines database.
pub struct Store {
    connection: Connection,
}

impl Schema for Store {
    const FILE_NAME: &'static str = "mines.sqlite";
    const MIGRATIONS: &'static [&'static str] = &[
        include_str!("schema-1.sql"),
        include_str!("schema-2.sql"),
        include_str!("schema-late-wins.sql"),
        crate::practice::SCHEMA_1,
    ];

    fn new(connection: Connection) -> Self {
        Self { connection }
    }
}

impl Store {
    /// The game in progress, as last saved, without its [journal](Self::journal).
    pub fn current_game(&self) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT state FROM current_game";
        let state = self.connection.query_row(sql, [], |row| row.get(0));
        Ok(state.optional()?)
    }

    /// Replaces the game in progress, and empties its journal.
    pub fn save_current_game(&self, state: &[u8]) -> Result<()> {
        let sql = "REPLACE INTO current_game VALUES (1, ?)";
        self.connection.prepare_cached(sql)?.execute([state])?;
        Ok(())
    }

    /// Forgets the game in progress.
    pub fn clear_current_game(&self) -> Result<()> {
        self.connection.execute("DELETE FROM current_game", [])?;
        Ok(())
    }

    /// Stores a finished game and forgets the game in progress, in one step.
    ///
    /// A game with the same [`GameUid`], a loss that was undone, is replaced. A
    /// Board of the Day is stored unranked unless it is the day's first attempt.
    pub fn finish_game(&self, game: &FinishedGame) -> Result<Placing> {
        self.store_game(game, true)
    }

    /// Like [`Self::finish_game`], but leaves the game in progress alone.
    pub fn add_game(&self, game: &FinishedGame) -> Result<Placing> {
        self.store_game(game, false)
    }

    fn store_game(&self, game: &FinishedGame, ends_current: bool) -> Result<Placing> {
        // It takes the lock at once, so the reads below cannot go stale.
        let transaction =
            Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
        if ends_current {
            self.clear_current_game()?;
        }
        let mut summary = game.summary.clone();
        if let Some(day) = game.day {
            summary.ranked &= self.finish_daily(day, game.uid, summary.won)?;
        }
        let id = self.insert(game.uid, &summary, &game.recording)?;
        let placing = self.placing(id, &summary)?;
        if game.send && placing.rank.is_some() {
            self.post(&summary.nickname, &summary.comment, &game.recording)?;
        }
        transaction.commit()?;
        Ok(placing)
    }

    fn insert(&self, uid: GameUid, summary: &Summary, recording: &[u8]) -> Result<GameId> {
        let Summary {
            category, figures, ..
        } = summary;
        self.connection
            .prepare_cached("DELETE FROM games WHERE uid = ?")?
            .execute([uid])?;
        let sql = format!(
            "INSERT INTO games (uid, {}) VALUES (?{})",
            game::COLUMNS,
            ", ?".repeat(game::COLUMNS.split(',').count())
        );
        let id = self.connection.prepare_cached(&sql)?.insert(params![
            uid,
            category.width,
            category.height,
            category.mines,
            category.mode,
            summary.finished_at,
            summary.won,
            summary.ranked,
            summary.paused,
            summary.nickname,
            summary.comment,
            figures.time_ms,
            figures.bbbv,
            figures.solved_bbbv,
            figures.left,
            figures.right,
            figures.chords,
            figures.no_flags,
        ])?;
        self.connection
            .prepare_cached("INSERT INTO recordings VALUES (?, ?)")?
            .execute(params![id, recording])?;
        Ok(GameId(id))
    }
}
