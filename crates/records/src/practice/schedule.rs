//! When a position comes back.

const MINUTE: i64 = 60;
/// A little short of a day, so that who practises each evening finds it due.
const DAY: i64 = 22 * 60 * MINUTE;

/// The wait in seconds, by how often in a row the position was solved.
const WAITS: [i64; 6] = [10 * MINUTE, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY];

/// A quick answer ends the practice of a position from this streak on.
const STREAK_TO_LEARN: u32 = 3;

/// How a try went. Each game decides what is quick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// There was a wrong move, or help.
    Missed,
    /// Solved unaided.
    Slow,
    /// Solved unaided, and quickly.
    Quick,
}

/// How a position stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// How often in a row it was solved.
    pub streak: u32,
    /// When it comes back, in seconds since 1970; `None` once it is learnt.
    pub due: Option<i64>,
}

impl Standing {
    /// The standing after a try at the time `now`.
    pub fn after(self, outcome: Outcome, now: i64) -> Self {
        let streak = match outcome {
            Outcome::Missed => 0,
            Outcome::Slow | Outcome::Quick => self.streak.saturating_add(1),
        };
        let is_learnt = outcome == Outcome::Quick && streak >= STREAK_TO_LEARN;
        let wait = WAITS[(streak as usize).min(WAITS.len() - 1)];
        Self {
            streak,
            due: (!is_learnt).then_some(now.saturating_add(wait)),
        }
    }
}
