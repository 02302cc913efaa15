//! A finished game, to watch or to save.

use std::sync::Arc;

use gio::prelude::*;
use mines_engine::formats::{self, Credits, Format, Player};
use mines_engine::{Origin, Recording};
use shell::i18n::gettext;

use super::Session;

#[derive(Clone)]
pub struct Replay {
    pub recording: Arc<Recording>,
    pub credits: Credits,
    /// The file names a player, in a code page that could not be told.
    is_name_unreadable: bool,
}

impl Replay {
    pub fn played(recording: Recording, player: &str) -> Self {
        Self {
            recording: Arc::new(recording),
            credits: Credits {
                player: player.to_owned(),
                ended: None,
                converted_from: None,
            },
            is_name_unreadable: false,
        }
    }

    pub fn of_session(session: &Session) -> Self {
        let mut recording = session.recording().clone();
        // A later attempt at the Board of the Day must not export as a fresh game.
        if recording.is_ranked() && !session.is_ranked() {
            recording.setup.origin = Origin::Restarted;
        }
        let mut replay = Self::played(recording, &session.settings().string("nickname"));
        replay.credits.ended = shell::locale::now().try_into().ok();
        replay
    }

    pub fn imported(format: Format, replay: formats::Replay) -> Self {
        Self {
            credits: Credits::converted(format, &replay.player),
            is_name_unreadable: replay.player == Player::Unreadable,
            recording: Arc::new(replay.recording),
        }
    }

    /// Who played; empty if nobody is named.
    pub fn player(&self) -> String {
        if self.is_name_unreadable {
            // Translators: Stands for a player's name that is stored in an unknown character set.
            gettext("Unknown player (unreadable name)")
        } else {
            shell::text::confined(&self.credits.player, shell::text::NAME_CHARS)
        }
    }
}
