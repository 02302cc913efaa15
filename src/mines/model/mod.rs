//! The game in hand and all that watches it. Nothing here knows a widget or needs a display.

mod assistant;
mod clock;
mod daily;
mod finished;
pub mod hints;
mod journal;
pub mod learn;
mod moves;
mod new_games;
mod records;
mod replay;
mod saved;
mod session;
mod settings;
mod standing;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod trouble_tests;
mod turn;
mod unstored;
mod way;
pub mod world;

use std::path::PathBuf;

pub use self::records::Records;
pub use assistant::Assistant;
pub use finished::{board_of, figures_of, was_given_up};
pub use new_games::today;
pub use replay::Replay;
pub use session::{Input, Session, SharedGame, Update};
pub use settings::{CUSTOM_LEVEL, Settings, beginner, level_id};
pub use standing::{NOTABLE_RANKS, Standing};
pub use turn::Turn;
pub use way::Way;
pub use world::WorldScores;

/// The parts that there is one of.
#[derive(Clone)]
pub struct Model {
    pub session: Session,
    pub records: Records,
    pub world: WorldScores,
    pub assistant: Assistant,
}

impl Model {
    /// A new game at the chosen level, with the records that are kept in `folder`.
    pub fn new(settings: Settings, folder: PathBuf) -> Self {
        let session = Session::new(settings);
        let records = Records::new(&session, folder);
        Self {
            world: WorldScores::new(&session, &records),
            assistant: Assistant::new(&session),
            session,
            records,
        }
    }
}
