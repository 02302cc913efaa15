//! What a win's place in its table is worth saying.

use std::time::Duration;

/// The last place that is news.
pub const NOTABLE_RANKS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The table's only time, which has beaten nothing.
    First,
    /// With the margin to the old record.
    Record(Duration),
    Rank(u32),
}

impl Standing {
    /// `times_ms` are the table's best, fastest first. A last place is not worth a word.
    pub fn of(rank: u32, times_ms: &[u64]) -> Option<Self> {
        match (rank, times_ms) {
            (1, [_]) => Some(Self::First),
            (1, [best, old, ..]) => Some(Self::Record(Duration::from_millis(old - best))),
            (2..=NOTABLE_RANKS, _) if (rank as usize) < times_ms.len() => Some(Self::Rank(rank)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_time_that_beat_another_is_praised() {
        assert_eq!(Standing::of(1, &[900]), Some(Standing::First));
        let margin = Duration::from_millis(300);
        assert_eq!(Standing::of(1, &[600, 900]), Some(Standing::Record(margin)));
        assert_eq!(Standing::of(2, &[600, 700, 900]), Some(Standing::Rank(2)));
        assert_eq!(Standing::of(2, &[600, 900]), None);
        assert_eq!(Standing::of(11, &[600; 20]), None);
        assert_eq!(Standing::of(0, &[600, 900]), None);
    }
}
