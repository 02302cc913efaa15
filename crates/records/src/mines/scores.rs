//! High scores: the ranked wins of a category, fastest first.

use rusqlite::params;

use super::game::{COLUMNS, IN_CATEGORY};
use super::{Category, GameId, Store, StoredGame, Summary};
use crate::Result;

/// Spelled as in the index `games_by_time`, or SQLite would not use it.
const SCORING: &str = "won AND ranked AND clearing IS NULL";

/// Where a game that was just stored stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    /// The stored game.
    pub id: GameId,
    /// Its place in its category, from 1, if it is a ranked win.
    pub rank: Option<u32>,
}

impl Store {
    /// The `count` best games. Of two equal times, the earlier one leads.
    pub fn high_scores(&self, category: &Category, count: u32) -> Result<Vec<StoredGame>> {
        let sql = format!(
            "SELECT {COLUMNS}, id FROM games WHERE {IN_CATEGORY} AND {SCORING}
             ORDER BY time_ms, id LIMIT {count}"
        );
        self.list(&sql, category)
    }

    /// Changes the nickname and comment that a game is listed under.
    pub fn sign_game(&self, id: GameId, nickname: &str, comment: &str) -> Result<()> {
        let sql = "UPDATE games SET nickname = ?, comment = ? WHERE id = ?";
        self.connection
            .execute(sql, params![nickname, comment, id.0])?;
        Ok(())
    }

    /// Lists every win that has no nickname under this one.
    pub fn sign_nameless_wins(&self, nickname: &str) -> Result<()> {
        let sql = "UPDATE games SET nickname = ? WHERE won AND nickname = ''";
        self.connection.execute(sql, [nickname])?;
        Ok(())
    }

    /// The place of the newest game, which follows all that it ties with.
    pub(super) fn placing(&self, id: GameId, summary: &Summary) -> Result<Placing> {
        if !(summary.won && summary.ranked) {
            return Ok(Placing { id, rank: None });
        }
        let sql = format!(
            "SELECT count(*) FROM games WHERE {IN_CATEGORY} AND {SCORING} AND time_ms <= ?5"
        );
        let mut parameters = summary.category.parameters().to_vec();
        parameters.push(&summary.figures.time_ms);
        let mut query = self.connection.prepare_cached(&sql)?;
        let rank = query.query_row(&*parameters, |row| row.get(0))?;
        Ok(Placing { id, rank })
    }
}
