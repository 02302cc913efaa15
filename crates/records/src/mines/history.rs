//! The list of all finished games, and clearing it.

use rusqlite::OptionalExtension;

use super::game::{COLUMNS, IN_CATEGORY};
use super::{Category, GameId, GameUid, Store, StoredGame};
use crate::Result;

/// A clearing of history that can still be undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clearing(Option<i64>);

impl Store {
    /// The categories that have games, smallest board first.
    pub fn categories(&self) -> Result<Vec<Category>> {
        // One step in the index for each category, where DISTINCT would visit every game.
        // So would `>`, which is why the space is added to ask for the next name.
        let mut query = self.connection.prepare(
            "SELECT width, height, mines, mode FROM games
             WHERE clearing IS NULL AND (width, height, mines, mode) >= (?1, ?2, ?3, ?4 || ' ')
             ORDER BY width, height, mines, mode LIMIT 1",
        )?;
        let mut categories = Vec::new();
        let mut next = query.query_row((0, 0, 0, ""), Category::from_row);
        while let Some(category) = next.optional()? {
            next = query.query_row(category.parameters(), Category::from_row);
            categories.push(category);
        }
        categories.sort_by_key(|it| (u64::from(it.width) * u64::from(it.height), it.mines));
        Ok(categories)
    }

    /// Every game of a category, oldest first.
    pub fn games(&self, category: &Category) -> Result<Vec<StoredGame>> {
        let sql = format!(
            "SELECT {COLUMNS}, id FROM games WHERE {IN_CATEGORY} AND clearing IS NULL ORDER BY id"
        );
        self.list(&sql, category)
    }

    /// A game's recording, unless the game is gone.
    pub fn recording(&self, id: GameId) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT bytes FROM recordings WHERE game = ?";
        let bytes = self.connection.query_row(sql, [id.0], |row| row.get(0));
        Ok(bytes.optional()?)
    }

    /// Deletes a game that was stored as given up, and goes on after all.
    pub fn forget_game(&self, uid: GameUid) -> Result<()> {
        self.connection
            .execute("DELETE FROM games WHERE uid = ?", [uid])?;
        Ok(())
    }

    /// Hides a category's games from the history and the high scores.
    ///
    /// They stay in the file until [`Self::forget_cleared`]. The Board of the Day
    /// and the outbox are not affected.
    pub fn clear_history(&self, category: &Category) -> Result<Clearing> {
        // No other clearing can hide the newest of these games, so its id names this one.
        let shown = format!("{IN_CATEGORY} AND clearing IS NULL");
        let newest = format!("SELECT max(id) FROM games WHERE {shown}");
        let mut parameters = category.parameters().to_vec();
        let name: Option<i64> = self
            .connection
            .query_row(&newest, &*parameters, |row| row.get(0))?;
        parameters.push(&name);
        let hide = format!("UPDATE games SET clearing = ?5 WHERE {shown}");
        self.connection.execute(&hide, &*parameters)?;
        Ok(Clearing(name))
    }

    /// Brings cleared games back.
    pub fn undo_clear(&self, clearing: Clearing) -> Result<()> {
        let sql = "UPDATE games SET clearing = NULL WHERE clearing = ?";
        self.connection.execute(sql, [clearing.0])?;
        Ok(())
    }

    /// Deletes the games of every clearing so far, once Undo is no longer on offer.
    pub fn forget_cleared(&self) -> Result<()> {
        let sql = "DELETE FROM games WHERE clearing IS NOT NULL";
        self.connection.execute(sql, [])?;
        Ok(())
    }

    pub(super) fn list(&self, sql: &str, category: &Category) -> Result<Vec<StoredGame>> {
        let mut query = self.connection.prepare_cached(sql)?;
        let rows = query.query_map(category.parameters(), StoredGame::from_row)?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }
}
