//! The match on the table and all that watches it. Nothing here knows a widget or needs a display.

mod automatic;
pub mod card;
mod clicks;
mod commentator;
mod computer;
mod course;
mod custom_files;
pub mod customise;
pub mod format_words;
mod hint;
pub mod library;
pub mod look;
mod match_state;
pub mod network;
mod personal_settings;
mod players;
#[cfg(test)]
mod quick_tests;
mod reasons;
mod records;
pub mod scene;
mod seat;
mod session;
pub mod settings;
pub mod status;
pub mod storage;
pub mod study_words;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod trouble_tests;
mod tutor;
mod unrecorded;
pub mod view;
mod welcome;
pub mod words;

use std::path::PathBuf;

use shell::Claim;
use shell::i18n::gettext;

pub use self::records::Records;
pub use automatic::Automatic;
pub use commentator::Commentator;
pub use course::Course;
pub use custom_files::CustomFiles;
pub use library::Library;
pub use match_state::{MatchState, Opponent};
pub use network::Network;
pub use seat::{Seat, Typing};
pub use session::{Session, Update};
pub use settings::Settings;
pub use tutor::Tutor;
pub use welcome::Welcome;

/// The parts that there is one of.
#[derive(Clone)]
pub struct Model {
    pub session: Session,
    pub seat: Seat,
    pub automatic: Automatic,
    pub course: Course,
    pub welcome: Welcome,
    pub records: Records,
    pub library: Library,
    pub network: Network,
    pub custom_files: CustomFiles,
    pub commentator: Commentator,
}

impl Model {
    /// Plays on from the match that was left in `folder`, or else begins one. It blocks.
    /// An error says why the match that was left is not there.
    pub fn open(settings: Settings, folder: PathBuf) -> (Self, Option<String>) {
        let claim = Claim::new(&folder, "backgammon");
        let is_keeper = claim.is_granted();
        let restored = is_keeper.then(|| storage::restore(&folder)).transpose();
        let (left, trouble) = match restored {
            Ok(left) => (left.flatten(), None),
            Err(cause) => (None, Some(cause)),
        };
        let is_first_start = left.is_none() && players::is_nobody_chosen_yet(&settings);
        let (state, unrecorded) = left.unwrap_or_else(|| (settings.new_match(), Vec::new()));
        let session = Session::new(settings, state);
        let custom_files = CustomFiles::new(session.settings());
        computer::attach(&session);
        let network = Network::new(&session, is_keeper.then(|| storage::network(&folder)));
        let seat = Seat::new(&session);
        let records = Records::new(&session, folder, claim, unrecorded);
        let model = Self {
            automatic: Automatic::new(&seat),
            course: Course::new(&seat),
            welcome: Welcome::new(&session, is_first_start),
            seat,
            library: Library::new(&records),
            records,
            network,
            commentator: Commentator::new(&session, &custom_files),
            custom_files,
            session,
        };
        (model, trouble)
    }

    /// The board, with all that is drawn on it.
    pub fn scene(&self) -> scene::Scene {
        let mut scene = self.seat.scene();
        self.course.draw_on(&mut scene);
        if self.automatic.chore().is_some() {
            scene.playable.clear();
            scene.leading_die = None;
        }
        scene
    }

    /// Goes back to before the player's last move, whatever has been played since.
    pub fn take_back(&self) {
        self.automatic.stop();
        if self.session.take_back() {
            self.seat.say(gettext(
                "Your move was taken back, so this game does not count.",
            ));
        }
    }

    /// Leaves everything so that the next start can go on. It blocks, but not for long.
    pub fn close(&self) {
        self.network.suspend();
        self.library.close();
        self.records.close();
    }
}
