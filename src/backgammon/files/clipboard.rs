//! Copying and pasting positions.

use backgammon_engine::rules::{PerSide, Setup};
use gtk::prelude::*;
use shell::i18n::gettext;
use shell::{toast, toolkit};

use crate::session::Opponent;
use crate::window::Window;
use crate::words;

/// Copies the position at the start of this turn, as `write` puts it.
pub fn copy(window: &Window, write: fn(&Setup, &PerSide<String>) -> String) {
    let session = window.session();
    let names = PerSide::from_fn(|side| words::name(session.play(), side));
    window
        .clipboard()
        .set_text(&write(&session.game().snapshot(), &names));
    let copied = toast::new(&gettext("Position copied"));
    copied.set_timeout(2);
    toast::add(window, copied);
}

pub fn paste(window: &Window) {
    let window = window.clone();
    glib::spawn_future_local(async move {
        let text = shell::toolkit::clipboard_text(&window).await;
        match super::session_from_id(&text) {
            Ok(mut session) => {
                if window.session().opponent() == Opponent::Person {
                    session.set_opponent(Opponent::Person);
                }
                window.replace(session);
            }
            Err(cause) => {
                toolkit::show_error(&window, &gettext("Could not paste a position"), &cause)
            }
        }
    });
}
