//! What the solver knows, as steps to read and marks for the board.

mod advice;
mod draft;
mod findings;
mod proof;
mod sentences;
mod step;
#[cfg(test)]
mod tests;
mod verdicts;
mod walkthrough;
mod ways;

pub use advice::{ask_again, hint, hint_in, odds, proof_of, shown_odds};
pub use findings::{Finding, Moment, findings};
pub use sentences::chance;
pub use step::{Lead, Letter, Step};
pub use verdicts::loss;
pub use walkthrough::Walkthrough;

/// A covered cell's chance of holding a mine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Odds {
    Safe,
    Mine,
    /// From 1 to 99: only a certainty is shown as one.
    Percent {
        value: u8,
        exact: bool,
    },
}

impl Odds {
    /// The odds of a cell that is neither certainly safe nor certainly a mine.
    pub fn uncertain(probability: f64, exact: bool) -> Self {
        Odds::Percent {
            value: percent(probability),
            exact,
        }
    }
}

/// Why a cell is pointed out. Each has a shape of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Highlight {
    /// A number to look at.
    Clue,
    /// A covered cell that a reason speaks of.
    Area,
    Safe,
    Mine,
    /// A number, drawn as the mines that it still needs.
    Reduced(u8),
    /// What was proved earlier, and stays in the background.
    KnownSafe,
    KnownMine,
    /// The chance of a mine, in per cent.
    Chance(u8),
    /// So many mines somewhere in so many cells.
    Share(u8, u8),
    /// What would follow from a supposition, which is no proof.
    SupposedSafe,
    SupposedMine,
    /// Where a fixed board is meant to be started.
    Start,
}

impl Highlight {
    fn chance(probability: f64) -> Self {
        Self::Chance(percent(probability))
    }
}

fn percent(probability: f64) -> u8 {
    (probability * 100.0).round().clamp(1.0, 99.0) as u8
}
