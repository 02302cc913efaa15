//! What follows from a position: the [`Odds`] of each cell, a [`Hint`] with its
//! reasons, and a [`Verdict`] on a move.
//!
//! Everything here takes only what a player can see, and never trusts a flag.

pub(crate) mod cancel;
pub(crate) mod count;
pub(crate) mod estimate;
pub(crate) mod field;
pub(crate) mod ground;
mod hint;
pub(crate) mod local;
mod odds;
mod verdict;

pub(crate) use hint::try_prove;
pub use hint::{
    Clue, Consequence, Deduction, Elsewhere, Hint, Pattern, Proof, Reason, Technique, Ways, hint,
    hint_cancellable, prove,
};
pub use odds::{Impossible, Odds};
pub use verdict::{Judgement, Verdict, judge, judge_loss, judge_loss_cancellable};
