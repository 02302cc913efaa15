//! Watching a recording: its figures, and the board at any moment of it.

mod doubts;
mod figures;
mod progress;
mod timeline;

pub use doubts::{Doubt, doubts};
pub use figures::Figures;
pub use timeline::{Move, Playback};
