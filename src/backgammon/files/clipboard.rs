//! Copying and pasting positions.

use backgammon_engine::rules::{Match, PerSide, Setup};
use gtk::prelude::*;
use shell::i18n::gettext;
use shell::{toast, toolkit};

use crate::model::{Opponent, Session, storage, words};
use crate::widgets;

/// Copies the position at the start of this turn, as `write` puts it.
pub fn copy(
    parent: &impl IsA<gtk::Widget>,
    play: &Match,
    write: fn(&Setup, &PerSide<String>) -> String,
) {
    parent
        .clipboard()
        .set_text(&write(&play.game().snapshot(), &words::names(play)));
    let copied = toast::new(&gettext("Position copied"));
    copied.set_timeout(2);
    toast::add(parent, copied);
}

pub async fn paste(parent: &impl IsA<gtk::Widget>, session: &Session) {
    match storage::from_id(&toolkit::clipboard_text(parent).await) {
        Ok(mut state) => {
            // The player's own choice, not that of a finished match that was opened to be looked at.
            if session.settings().opponent() == Opponent::Person {
                state.set_opponent(Opponent::Person);
            }
            widgets::replace_match(parent, session, state);
        }
        Err(cause) => toolkit::show_error(parent, &gettext("Could Not Paste a Position"), &cause),
    }
}
