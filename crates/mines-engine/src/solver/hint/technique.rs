//! The kinds of deduction, as a player learns them.

use super::{Deduction, Pattern, Reason};

/// Easiest first. The digits are the mines that the numbers still need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Technique {
    OneNumber,
    OneOne,
    OneTwo,
    /// Any other pair of numbers.
    TwoNumbers,
    OneTwoOne,
    OneTwoTwoOne,
    /// Three numbers or more.
    Chain,
    MineCount,
}

impl Technique {
    pub fn of(deduction: &Deduction) -> Self {
        match deduction.reason {
            Reason::Satisfied | Reason::Filled => Self::OneNumber,
            Reason::Overlap { .. } => match [1, 0].map(|clue| deduction.clues[clue].missing) {
                [1, 1] => Self::OneOne,
                [1, 2] => Self::OneTwo,
                _ => Self::TwoNumbers,
            },
            Reason::Pattern(Pattern::OneTwoOne) => Self::OneTwoOne,
            Reason::Pattern(Pattern::OneTwoTwoOne) => Self::OneTwoTwoOne,
            Reason::Contradiction { .. } | Reason::Chain => Self::Chain,
            Reason::AllMinesFound | Reason::CluesNeedAll { .. } | Reason::MineCount { .. } => {
                Self::MineCount
            }
        }
    }
}
