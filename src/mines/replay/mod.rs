//! The replay viewer.

mod controls;
mod keys;
mod marks;
mod odds;
mod transport;
mod viewer;

use std::sync::Arc;

use adw::prelude::*;
use mines_engine::formats::{Credits, Format, Player, Replay};
use mines_engine::playback::Playback;
use mines_engine::{Origin, Recording, Status};
use shell::i18n::gettext;
use shell::{task, toolkit};

use crate::session::Session;
use crate::settings;
use crate::window::Window;
use viewer::Viewer;

/// A game to watch or to save.
#[derive(Clone)]
pub struct Subject {
    pub recording: Arc<Recording>,
    pub credits: Credits,
    /// The file names a player, in a code page that could not be told.
    is_name_unreadable: bool,
}

impl Subject {
    fn played(recording: Recording, player: &str, ended: Option<u64>) -> Self {
        Self {
            recording: Arc::new(recording),
            credits: Credits {
                player: player.to_owned(),
                ended,
                converted_from: None,
            },
            is_name_unreadable: false,
        }
    }

    pub fn of_session(session: &Session) -> Self {
        let now = shell::locale::now().try_into().ok();
        let mut recording = session.recording().clone();
        // A later attempt at the Board of the Day must not export as a fresh game.
        if recording.is_ranked() && !session.is_ranked() {
            recording.setup.origin = Origin::Restarted;
        }
        Self::played(recording, &settings::get().string("nickname"), now)
    }

    pub fn imported(format: Format, replay: Replay) -> Self {
        Self {
            credits: Credits::converted(format, &replay.player),
            is_name_unreadable: replay.player == Player::Unreadable,
            recording: Arc::new(replay.recording),
        }
    }

    /// Who played; empty if nobody is named.
    fn player(&self) -> String {
        if self.is_name_unreadable {
            // Translators: Stands for a player's name that is stored in an unknown character set.
            gettext("Unknown player (unreadable name)")
        } else {
            self.credits.player.clone()
        }
    }
}

/// Adds the command that replays the game that has just ended.
pub fn attach(window: &Window) {
    let action = window.add_command("watch-replay", |window| {
        let subject = Subject::of_session(window.session());
        window.spawn(async |window| _ = show(&window, subject).await);
    });
    action.set_enabled(false);
    window.session().watch(&action, |action, session, _| {
        action.set_enabled(session.status().is_over());
    });
}

/// Opens a viewer, and returns it. A running game pauses meanwhile.
pub async fn show(window: &Window, subject: Subject) -> gtk::Window {
    let recording = subject.recording.clone();
    let playback = task::run(|| Playback::new(recording)).await;
    if window.session().status() == Status::Playing {
        window.session().set_paused(true);
    }
    let viewer = Viewer::new(window, subject, playback);
    viewer.present();
    viewer.upcast()
}

/// Opens a viewer on a stored game, from the main window or one of its secondary windows.
pub fn present(parent: &impl IsA<gtk::Widget>, recording: Recording, player: &str) {
    let mut owners = std::iter::successors(toolkit::window_of(parent), gtk::Window::transient_for);
    if let Some(window) = owners.find_map(|owner| owner.downcast::<Window>().ok()) {
        let subject = Subject::played(recording, player, None);
        window.spawn(async |window| _ = show(&window, subject).await);
    }
}
