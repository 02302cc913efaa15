//! The positions to practise, and the games that they are taken from.

use super::{GameId, Store};
use crate::Result;
use crate::practice::Deck;

impl Store {
    /// The positions where the player lost or got stuck.
    pub fn practice(&self) -> Deck<'_> {
        Deck(&self.connection)
    }

    /// The latest `limit` games of at most `most_cells` that came after the deck's
    /// [last source](Deck::last_source), oldest first.
    pub fn unsearched_games(&self, most_cells: u32, limit: u32) -> Result<Vec<GameId>> {
        let mut query = self.connection.prepare(
            "SELECT id FROM (
                 SELECT id FROM games WHERE id > ? AND width * height <= ? AND clearing IS NULL
                 ORDER BY id DESC LIMIT ?
             ) ORDER BY id",
        )?;
        let parameters = (self.practice().last_source()?, most_cells, limit);
        let ids = query.query_map(parameters, |row| row.get(0).map(GameId))?;
        Ok(ids.collect::<rusqlite::Result<_>>()?)
    }
}
