//! Attempts at the Board of the Day, and the streak.

use rusqlite::params;

use super::{GameUid, Store};
use crate::Result;

/// A date, as days since 1 January 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub i64);

/// How the player stands with the Board of the Day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DailyStatus {
    /// Whether the day's one ranked attempt has been used.
    pub attempted: bool,
    /// Days won in a row, up to this day or, while that is still open, the day before.
    pub streak: u32,
}

impl Store {
    /// Notes that an attempt has begun, and says whether this is the day's
    /// first attempt. Asking again for the same game gives the same answer.
    pub fn begin_daily(&self, day: Day, uid: GameUid) -> Result<bool> {
        let note = "INSERT OR IGNORE INTO daily (day, first_uid) VALUES (?, ?)";
        self.connection.execute(note, params![day.0, uid])?;
        let ask = "SELECT first_uid = ? FROM daily WHERE day = ?";
        let parameters = params![uid, day.0];
        Ok(self
            .connection
            .query_row(ask, parameters, |row| row.get(0))?)
    }

    /// The attempts at `day`, and the streak as of then.
    pub fn daily_status(&self, day: Day) -> Result<DailyStatus> {
        let sql = "SELECT EXISTS (SELECT 1 FROM daily WHERE day = ?)";
        let attempted = self.connection.query_row(sql, [day.0], |row| row.get(0))?;

        let sql = "SELECT day FROM daily WHERE won AND day <= ? ORDER BY day DESC";
        let mut query = self.connection.prepare(sql)?;
        let days = query.query_map([day.0], |row| row.get(0))?;
        let days = days.collect::<rusqlite::Result<Vec<i64>>>()?;
        let latest = days.chunk_by(|later, earlier| later - 1 == *earlier).next();
        let running = latest.filter(|streak| streak[0] >= day.0 - 1);
        Ok(DailyStatus {
            attempted,
            streak: running.map_or(0, |streak| u32::try_from(streak.len()).unwrap_or(u32::MAX)),
        })
    }

    /// Notes how an attempt ended, and says whether it was the day's first.
    pub(super) fn finish_daily(&self, day: Day, uid: GameUid, won: bool) -> Result<bool> {
        let first = self.begin_daily(day, uid)?;
        let sql = "UPDATE daily SET won = won OR ? WHERE day = ?";
        self.connection.execute(sql, params![won, day.0])?;
        Ok(first)
    }
}
