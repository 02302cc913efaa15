//! What is written without being asked for: the current match, and the game log.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

use backgammon_engine::formats::MAX_FILE_BYTES;
use gtk::prelude::*;
use shell::files::{self, FileError};
use shell::i18n::gettext_f;
use shell::toolkit;

use super::{EXTENSION, default_log_folder, folder, match_file, stamp};
use crate::session::Session;
use crate::window::Window;
use crate::{format_words, settings};

fn current() -> PathBuf {
    folder().join(format!("current.{EXTENSION}"))
}

/// The match that was on the table last time. One that cannot be read is set aside.
pub fn restore(window: &Window) -> Option<Session> {
    let cause = match files::read_blocking(&gio::File::for_path(current()), MAX_FILE_BYTES as u64) {
        Ok(bytes) => match Session::read(&bytes) {
            Ok(session) => return Some(session),
            Err(error) => format_words::file_error(&error),
        },
        Err(FileError::NotFound(_)) => return None,
        Err(_) if !current().exists() => return None,
        Err(error) => error.to_string(),
    };
    let aside = folder().join(format!("unreadable-{}.{EXTENSION}", glib::real_time()));
    let kept = if std::fs::rename(current(), &aside).is_ok() {
        aside
    } else {
        current()
    };
    let body = gettext_f(
        "{cause}\n\nThe file is kept as {path}.",
        &[("cause", &cause), ("path", &kept.to_string_lossy())],
    );
    let window = window.clone();
    glib::idle_add_local_once(move || {
        toolkit::show_error(
            &window,
            &shell::i18n::gettext("Could not restore the last game"),
            &body,
        );
    });
    None
}

/// Writes after every change, and mentions a failure once rather than at every move.
#[derive(Default)]
pub struct Keeper {
    saving_fails: Rc<Cell<bool>>,
    logging_fails: Rc<Cell<bool>>,
}

impl Keeper {
    pub fn save(&self, window: &Window) {
        let text = window.session().write();
        write(window, current(), text, &self.saving_fails, |cause| {
            gettext_f("The game cannot be saved: {cause}", &[("cause", cause)])
        });
    }

    /// Brings the match's log up to date, if logs are kept.
    pub fn log(&self, window: &Window) {
        let session = window.session();
        let began = session
            .beginnings()
            .next()
            .filter(|_| settings::store().boolean("game-log"));
        let Some((_, began)) = began else { return };
        let folder = settings::path("log-folder").unwrap_or_else(default_log_folder);
        let name = format!("{} {}.mat", stamp(began, "%F %H.%M.%S"), session.tag());
        write(
            window,
            folder.join(name),
            match_file(&session),
            &self.logging_fails,
            |cause| {
                gettext_f(
                    "The game log cannot be written: {cause}",
                    &[("cause", cause)],
                )
            },
        );
    }
}

fn write(
    window: &Window,
    path: PathBuf,
    text: String,
    failing: &Rc<Cell<bool>>,
    complaint: fn(&str) -> String,
) {
    let written = files::write(&gio::File::for_path(path), text.into_bytes());
    let (window, failing) = (window.downgrade(), failing.clone());
    glib::spawn_future_local(async move {
        let result = written.await;
        if let (false, Err(error), Some(window)) =
            (failing.replace(result.is_err()), result, window.upgrade())
        {
            shell::toast::show(&window, &complaint(&error.to_string()));
        }
    });
}
