//! Positions to learn from: an [`Exercise`] sets a task and rules on each move. It is
//! [generated](generate) for a [`Topic`], or taken from a game that was played.

mod codec;
mod exercise;
mod generate;
mod symmetry;

pub use exercise::{Exercise, Ruling, Task};
pub use generate::{Topic, generate};
pub use symmetry::Symmetry;
