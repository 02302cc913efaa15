//! The player's errors, as positions to practise.
//!
//! One that has been tried stands in the [`Deck`], after the player's id and a space.

use rusqlite::params;

use super::Library;
use super::library::OWN_SIDE;
use crate::Result;
use crate::practice::{Deck, Standing, Tally};

/// An error that a review found.
#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    /// Who made it.
    pub side: usize,
    /// The game's own encoding.
    pub position: String,
    /// The game's own number for the kind of position.
    pub kind: u8,
    /// The equity that it gave away.
    pub loss: f32,
}

/// An error of the player's that is to be practised now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DueSlip {
    /// The game's own encoding.
    pub position: String,
    /// How it stands before this try.
    pub standing: Standing,
}

/// The errors of the player `?1`, each position once. An untried one has been due for ever.
fn own_slips() -> String {
    format!(
        "SELECT own.*, coalesce(streak, 0) AS streak, iif(practice.id IS NULL, 0, due) AS due
         FROM (SELECT position, kind, max(loss) AS loss
               FROM matches CROSS JOIN slips ON match = id AND side = {OWN_SIDE}
               WHERE player = ?1 GROUP BY position) AS own
         LEFT JOIN practice ON practice.position = CAST(?1 || ' ' || own.position AS BLOB)"
    )
}

impl Library<'_> {
    /// Counts the player's errors of each kind that there is, as of `now`.
    pub fn tallies(&self, now: i64) -> Result<Vec<(u8, Tally)>> {
        let mut query = self.connection.prepare(&format!(
            "SELECT kind, count(*) FILTER (WHERE due <= ?2), count(*) FILTER (WHERE due IS NULL),
                    min(due) FILTER (WHERE due > ?2)
             FROM ({}) GROUP BY kind ORDER BY kind",
            own_slips()
        ))?;
        let tallies = query.query_map([self.player, now], |row| {
            let tally = Tally {
                due: row.get(1)?,
                learnt: row.get(2)?,
                next_due: row.get(3)?,
            };
            Ok((row.get(0)?, tally))
        })?;
        Ok(tallies.collect::<rusqlite::Result<_>>()?)
    }

    /// Up to `limit` errors that are due, of one kind or of any, the costliest first.
    pub fn due(&self, kind: Option<u8>, now: i64, limit: u32) -> Result<Vec<DueSlip>> {
        let mut query = self.connection.prepare(&format!(
            "SELECT position, streak, due FROM ({})
             WHERE kind = coalesce(?2, kind) AND due <= ?3 ORDER BY loss DESC LIMIT ?4",
            own_slips()
        ))?;
        let slips = query.query_map(params![self.player, kind, now, limit], |row| {
            Ok(DueSlip {
                position: row.get(0)?,
                standing: Standing {
                    streak: row.get(1)?,
                    due: row.get(2)?,
                },
            })
        })?;
        Ok(slips.collect::<rusqlite::Result<_>>()?)
    }

    /// Notes a try, with the standing that [`Standing::after`] gave for it.
    pub fn record_try(&self, position: &str, standing: Standing) -> Result<()> {
        let card = format!("{} {position}", self.player);
        Deck(self.connection).record_position(card.as_bytes(), standing)
    }
}
