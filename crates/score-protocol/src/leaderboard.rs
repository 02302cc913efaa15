//! The tables that a server keeps.

use mines_engine::{Level, Mode};

/// The levels that have tables.
pub const LEVELS: [Level; 3] = [Level::Easy, Level::Normal, Level::Expert];

/// A list of wins that can be compared with each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Leaderboard {
    /// One of [`LEVELS`], played one way.
    Level(Level, Mode),
    /// A Board of the Day; `day` counts from 1 January 1970.
    Daily { day: u32 },
}

impl Leaderboard {
    /// What stands for a level in a request for a Board of the Day.
    pub const DAILY: &str = "daily";

    /// The query string that asks for this table.
    pub fn query(self) -> String {
        match self {
            Self::Level(level, mode) => format!("level={}&mode={}", level.id(), mode.id()),
            Self::Daily { day } => format!("level={}&day={day}", Self::DAILY),
        }
    }
}
