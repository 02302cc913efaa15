//! Attempts at the Board of the Day, and the streak.

use rusqlite::{OptionalExtension, params};

use super::game::COLUMNS;
use super::{GameUid, Store, StoredGame, Summary};
use crate::Result;

/// A date, as days since 1 January 1970.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub struct Day(pub i64);

/// How the player stands with the Board of the Day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DailyStatus {
    /// Whether the day's one ranked attempt has been used.
    pub attempted: bool,
    /// Days won in a row, up to this day or, while that is still open, the day before.
    pub streak: u32,
}

/// How one day's board went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DailyResult {
    /// Whose board it is.
    pub day: Day,
    /// Whether an attempt that began on the day won.
    pub won: bool,
    /// Whether one on a later day did.
    pub won_late: bool,
    /// The first attempt, or else the first late win, if it has ended and is in the history.
    pub game: Option<Summary>,
}

impl Store {
    /// The days from `first` to `last` whose board was tried on the day or won later, in order.
    pub fn daily_results(&self, first: Day, last: Day) -> Result<Vec<DailyResult>> {
        let mut days = self.connection.prepare(
            "SELECT day, coalesce(won, 0), first_uid, uid
             FROM (SELECT day FROM daily UNION SELECT day FROM late_wins)
             LEFT JOIN daily USING (day) LEFT JOIN late_wins USING (day)
             WHERE day BETWEEN ? AND ? ORDER BY day",
        )?;
        let sql = format!(
            "SELECT {COLUMNS}, id FROM games WHERE uid IN (?1, ?2) AND clearing IS NULL
             ORDER BY uid IS ?1 DESC"
        );
        let mut games = self.connection.prepare(&sql)?;
        let results = days.query_map([first.0, last.0], |row| {
            let uids: [Option<i64>; 2] = [row.get(2)?, row.get(3)?];
            let game = games.query_row(uids, StoredGame::from_row).optional()?;
            Ok(DailyResult {
                day: Day(row.get(0)?),
                won: row.get(1)?,
                won_late: uids[1].is_some(),
                game: game.map(|game| game.summary),
            })
        })?;
        Ok(results.collect::<rusqlite::Result<_>>()?)
    }

    /// Notes that a day's board was won after its day. The streak does not count that.
    pub fn note_late_win(&self, day: Day, uid: GameUid) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO late_wins VALUES (?, ?)";
        self.connection.execute(sql, params![day.0, uid])?;
        Ok(())
    }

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
