//! What wins are compared by. Each value is a whole number of thousandths.

use std::time::Duration;

use records::mines::Summary;
use shell::locale;

use crate::model::figures_of;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    #[default]
    Time,
    Speed,
    Efficiency,
    FlaglessTime,
}

impl Measure {
    /// As the overview's list has them.
    pub const ALL: [Self; 4] = [
        Self::Time,
        Self::Speed,
        Self::Efficiency,
        Self::FlaglessTime,
    ];

    /// `None` for a loss, and for a win that has no such figure.
    pub fn of(self, game: &Summary) -> Option<u64> {
        let thousandths = |ratio: f64| (ratio * 1000.0).round() as u64;
        match self {
            _ if !game.won => None,
            Self::Time => Some(game.figures.time_ms),
            Self::Speed => figures_of(game).bbbv_per_second().map(thousandths),
            Self::Efficiency => figures_of(game).efficiency().map(thousandths),
            Self::FlaglessTime => game.figures.no_flags.then_some(game.figures.time_ms),
        }
    }

    /// Greater for a better value.
    pub fn merit(self, value: u64) -> u64 {
        match self {
            Self::Time | Self::FlaglessTime => u64::MAX - value,
            Self::Speed | Self::Efficiency => value,
        }
    }

    pub fn in_words(self, value: u64) -> String {
        match self {
            Self::Time | Self::FlaglessTime => locale::seconds(Duration::from_millis(value)),
            Self::Speed => locale::decimal(value as f64 / 1000.0, 2),
            Self::Efficiency => locale::percent(value as f64 / 1000.0, 0),
        }
    }
}
