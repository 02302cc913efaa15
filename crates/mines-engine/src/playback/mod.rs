//! Watching a recording: its figures, and the board at any moment of it.

mod figures;
mod progress;
mod timeline;

pub use figures::Figures;
pub use timeline::{Move, Playback};
