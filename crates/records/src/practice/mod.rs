//! Positions that come back at growing intervals, until they are solved quickly.
//!
//! It knows no game: a position is opaque bytes. A store takes part by listing the
//! script `practice/schema-1.sql` among its migrations, and handing out a [`Deck`].

mod schedule;

use rusqlite::{Connection, OptionalExtension, params};

pub use schedule::{Outcome, Standing};

use crate::Result;

/// Makes the tables that a [`Deck`] works on.
pub(crate) const SCHEMA_1: &str = include_str!("schema-1.sql");

/// Names a position. None is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CardId(pub i64);

/// A position to practise.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// What [`Deck::record`] takes.
    pub id: CardId,
    /// The game's own encoding.
    pub position: Vec<u8>,
    /// How often it was tried, by which a game can vary its look.
    pub tries: u32,
    /// How it stands before this try.
    pub standing: Standing,
}

/// How many positions there are, as of some time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Those to practise now.
    pub due: u32,
    /// Those that come back no more.
    pub learnt: u32,
    /// When the first of the others is due.
    pub next_due: Option<i64>,
}

/// A store's positions. Times are seconds since 1970.
pub struct Deck<'a>(pub(crate) &'a Connection);

impl Deck<'_> {
    /// The latest game that was handed to [`Self::add`], or 0.
    pub fn last_source(&self) -> Result<i64> {
        let sql = "SELECT game FROM practice_source";
        let game = self.0.query_row(sql, [], |row| row.get(0));
        Ok(game.optional()?.unwrap_or_default())
    }

    /// Adds what was found in the game with the number `source`, which may be nothing. It is
    /// due at once. A position that is there already stays as it stands.
    pub fn add(&self, source: i64, positions: &[Vec<u8>], now: i64) -> Result<()> {
        let transaction = self.0.unchecked_transaction()?;
        let sql = "INSERT OR IGNORE INTO practice (position, due) VALUES (?, ?)";
        for position in positions {
            self.0.execute(sql, params![position, now])?;
        }
        let sql = "REPLACE INTO practice_source VALUES (1, ?)";
        self.0.execute(sql, [source.max(self.last_source()?)])?;
        Ok(transaction.commit()?)
    }

    /// Up to `limit` positions that are due: the untried ones, newest first, and then those
    /// that have waited longest.
    pub fn due(&self, now: i64, limit: u32) -> Result<Vec<Card>> {
        let mut query = self.0.prepare(
            "SELECT id, position, tries, streak, due FROM practice WHERE due <= ?
             ORDER BY tries > 0, iif(tries > 0, due, -id) LIMIT ?",
        )?;
        let cards = query.query_map(params![now, limit], |row| {
            Ok(Card {
                id: CardId(row.get(0)?),
                position: row.get(1)?,
                tries: row.get(2)?,
                standing: Standing {
                    streak: row.get(3)?,
                    due: row.get(4)?,
                },
            })
        })?;
        Ok(cards.collect::<rusqlite::Result<_>>()?)
    }

    /// Notes a try, with the standing that [`Standing::after`] gave for it.
    pub fn record(&self, id: CardId, standing: Standing) -> Result<()> {
        let sql = "UPDATE practice SET tries = tries + 1, streak = ?, due = ? WHERE id = ?";
        let parameters = params![standing.streak, standing.due, id.0];
        self.0.execute(sql, parameters)?;
        Ok(())
    }

    /// Like [`Self::record`], for a position that may not have been added.
    pub(crate) fn record_position(&self, position: &[u8], standing: Standing) -> Result<()> {
        let sql = "INSERT INTO practice (position, tries, streak, due) VALUES (?1, 1, ?2, ?3)
                   ON CONFLICT (position) DO UPDATE SET tries = tries + 1, streak = ?2, due = ?3";
        self.0
            .execute(sql, params![position, standing.streak, standing.due])?;
        Ok(())
    }

    /// Forgets a position.
    pub fn remove(&self, id: CardId) -> Result<()> {
        self.0
            .execute("DELETE FROM practice WHERE id = ?", [id.0])?;
        Ok(())
    }

    /// Counts the positions as of `now`.
    pub fn tally(&self, now: i64) -> Result<Tally> {
        let sql = "SELECT count(*) FILTER (WHERE due <= ?1), count(*) FILTER (WHERE due IS NULL),
                   min(due) FILTER (WHERE due > ?1) FROM practice";
        Ok(self.0.query_row(sql, [now], |row| {
            Ok(Tally {
                due: row.get(0)?,
                learnt: row.get(1)?,
                next_due: row.get(2)?,
            })
        })?)
    }
}
