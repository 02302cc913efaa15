//! Learning: the course, practice from the player's own games, and the analysis board.
//! None of it knows the session, so none of it can touch the game in progress.

mod course;
mod drill;
mod example;
mod lessons;
mod practice;
mod proof;
mod sheet;
mod sketch;
#[cfg(test)]
mod tests;
mod trainer;

pub use course::Course;
pub use lessons::{LESSONS, Lesson};
pub use practice::Practice;
pub use sheet::{Keys, Onward, Sheet};
pub use sketch::Sketch;
pub use trainer::Trainer;
