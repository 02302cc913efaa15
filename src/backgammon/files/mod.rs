//! Saving, opening and exporting matches.

pub mod clipboard;
mod keeper;
pub mod saved_games;

use std::path::PathBuf;

use adw::prelude::*;
use backgammon_engine::formats::{FileError, MAX_FILE_BYTES, ids, mat, saved};
use backgammon_engine::rules::{Match, Phase, Side};
use shell::i18n::gettext;
use shell::toolkit::{self, Alert};
use shell::{a11y, files, task};

pub use self::keeper::{Keeper, restore};
use crate::format_words;
use crate::session::{Opponent, Session};
use crate::window::Window;

const EXTENSION: &str = "backgammon";
/// Short enough for a file's name even when each character takes four bytes.
const LONGEST_NAME: i32 = 60;

fn folder() -> PathBuf {
    files::data_dir().join("backgammon")
}

pub fn default_log_folder() -> PathBuf {
    folder().join("logs")
}

/// Plays on against the computer from a set-up match, with the player on roll.
fn session_from_setup(play: Match) -> Session {
    let near = play.game().on_roll().unwrap_or(Side::White);
    Session::adopt(play, Opponent::Computer, near)
}

/// The session for an identifier, or the player's words for why there is none.
pub fn session_from_id(id: &str) -> Result<Session, String> {
    let setup = ids::parse(id).map_err(|error| format_words::id_error(&error))?;
    Match::from_setup(setup)
        .map(session_from_setup)
        .map_err(|error| format_words::id_error(&error.into()))
}

fn read_session(bytes: &[u8]) -> Result<Session, FileError> {
    if saved::is_saved_game(bytes) {
        return Session::read(bytes).map(Session::branched);
    }
    let play = mat::read(bytes)?;
    let opponent = if play.phase() == Phase::Over {
        Opponent::Person
    } else {
        Opponent::Computer
    };
    Ok(Session::adopt(play, opponent, Side::White))
}

async fn load(file: &gio::File) -> Result<Session, String> {
    let bytes = files::read(file, MAX_FILE_BYTES as u64)
        .await
        .map_err(|error| error.to_string())?;
    task::run(move || read_session(&bytes))
        .await
        .map_err(|error| format_words::file_error(&error))
}

/// Opens a saved game or a match file. If it cannot, it says why and leaves the game alone.
pub fn open(window: &Window, file: gio::File) {
    let window = window.clone();
    glib::spawn_future_local(async move {
        match load(&file).await {
            Ok(session) => window.replace(session),
            Err(cause) => files::refuse(&window, &file, &cause),
        }
    });
}

/// A Unix time in the local zone, in a `strftime` format.
fn stamp(time: i64, format: &str) -> String {
    glib::DateTime::from_unix_local(time)
        .and_then(|time| time.format(format))
        .map(Into::into)
        .unwrap_or_default()
}

fn proposed_name() -> String {
    stamp(shell::locale::now(), "%Y-%m-%d %H.%M")
}

/// Asks for a name, and saves `session` among the saved games or wherever the player likes.
/// Then it calls `saved`, if all went well.
pub fn save_as(parent: &impl IsA<gtk::Widget>, session: &Session, saved: impl FnOnce() + 'static) {
    let entry = gtk::Entry::builder()
        .text(proposed_name())
        .max_length(LONGEST_NAME)
        .activates_default(true)
        .build();
    a11y::set_name(&entry, &gettext("Name"));
    let alert = Alert::new(&gettext("Save Game"), "")
        .extra_child(&entry)
        .cancel()
        .response("elsewhere", &gettext("To a _File…"))
        .suggested("save", &gettext("_Save"));
    let for_entry = alert.clone();
    let checking = entry.connect_changed(move |entry| {
        for_entry.set_response_enabled("save", !entry.text().trim().is_empty())
    });
    let (parent, text) = (parent.as_ref().clone(), session.write());
    glib::spawn_future_local(async move {
        let response = alert.choose(&parent).await;
        entry.disconnect(checking);
        let name = saved_games::file_name(entry.text().trim());
        let file = match response.as_str() {
            "save" => {
                confirm_replacing(
                    &parent,
                    gio::File::for_path(saved_games::folder().join(name)),
                )
                .await
            }
            "elsewhere" => {
                let filter = toolkit::file_filter(&gettext("Saved Games"), &[EXTENSION]);
                toolkit::save_file(&parent, &gettext("Save Game"), &name, &[filter]).await
            }
            _ => None,
        };
        if let Some(file) = file
            && files::save(&parent, &file, Ok(text.into())).await
        {
            saved();
        }
    });
}

async fn confirm_replacing(parent: &gtk::Widget, file: gio::File) -> Option<gio::File> {
    let probe = file.clone();
    if !files::in_order(move || probe.query_exists(gio::Cancellable::NONE)).await {
        return Some(file);
    }
    let alert = Alert::new(
        &gettext("Replace the Saved Game?"),
        &gettext("A game has been saved under this name already."),
    )
    .cancel()
    .destructive("replace", &gettext("_Replace"));
    (alert.choose(parent).await == "replace").then_some(file)
}

/// The match as a .mat file, with the time at which each game began.
fn match_file(session: &Session) -> String {
    let mut tags = Vec::new();
    if let Some((_, time)) = session.beginnings().next() {
        tags.push(("EventDate".to_owned(), stamp(time, "%Y.%m.%d")));
        tags.push(("EventTime".to_owned(), stamp(time, "%H.%M")));
    }
    tags.extend(
        session
            .beginnings()
            .map(|(game, time)| (format!("Began{game}"), stamp(time, "%F %T %z"))),
    );
    let tags: Vec<_> = tags
        .iter()
        .map(|(key, value)| (key.as_str(), value.as_str()))
        .collect();
    mat::write(session.play(), &tags)
}

pub fn export(window: &Window) {
    let (parent, text) = (window.clone(), match_file(&window.session()));
    glib::spawn_future_local(async move {
        let filter = toolkit::file_filter(&gettext("Match Files"), &["mat"]);
        let name = format!("{}.mat", proposed_name());
        if let Some(file) =
            toolkit::save_file(&parent, &gettext("Export Match"), &name, &[filter]).await
        {
            files::save(&parent, &file, Ok(text.into())).await;
        }
    });
}
