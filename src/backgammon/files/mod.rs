//! Saving, opening and exporting matches, and copying and pasting positions.

pub mod clipboard;
mod saved_game_row;
pub mod saved_games;

use adw::prelude::*;
use shell::i18n::gettext;
use shell::toolkit::{self, Alert};
use shell::{files, task};

use crate::model::storage::{self, EXTENSION, Loaded};
use crate::model::{MatchState, Session, words};
use crate::widgets;

/// Short enough for a file's name even when each character takes four bytes.
const LONGEST_NAME: usize = 60;

/// Opens a saved game or a match file. If it cannot, it says why and leaves the game alone.
pub async fn open(parent: impl IsA<gtk::Widget>, session: Session, file: gio::File) {
    match storage::load(&file).await {
        Ok(Loaded { state, left_out }) => {
            widgets::replace_match(&parent, &session, state);
            if let Some(games) = left_out {
                toolkit::show_error(&parent, &gettext("Not Every Game Could Be Read"), &games);
            }
        }
        Err(cause) => files::refuse(&parent, &file, &cause),
    }
}

pub fn proposed_name() -> String {
    shell::locale::format_time(shell::locale::now(), "%Y-%m-%d %H.%M")
}

/// Asks for a name, and saves `state` among the saved games or wherever the player likes.
/// Says whether it was saved.
pub async fn save_as(parent: &impl IsA<gtk::Widget>, state: MatchState) -> bool {
    let entry = widgets::name_entry(&proposed_name(), LONGEST_NAME);
    let alert = Alert::new(&gettext("Save Game"), "")
        .extra_child(&entry)
        .cancel()
        .response("elsewhere", &gettext("To a _File…"))
        .suggested("save", &gettext("_Save"));
    let for_entry = alert.clone();
    let checking = entry.connect_changed(move |entry| {
        for_entry.set_response_enabled("save", !entry.text().trim().is_empty())
    });
    let response = alert.choose(parent).await;
    entry.disconnect(checking);
    let name = saved_games::file_name(entry.text().trim());
    let file = match response.as_str() {
        "save" => {
            confirm_replacing(
                parent,
                gio::File::for_path(saved_games::folder().join(name)),
            )
            .await
        }
        "elsewhere" => {
            let filter = toolkit::file_filter(&gettext("Saved Games"), &[EXTENSION]);
            toolkit::save_file(parent, &gettext("Save Game"), &name, &[filter]).await
        }
        _ => None,
    };
    let Some(file) = file else { return false };
    let text = task::run(move || state.write()).await;
    files::save(parent, &file, Ok(text.into())).await
}

async fn confirm_replacing(parent: &impl IsA<gtk::Widget>, file: gio::File) -> Option<gio::File> {
    let probe = file.clone();
    let is_free = !files::in_order(move || probe.query_exists(gio::Cancellable::NONE)).await;
    let (heading, body) = (
        gettext("Replace the Saved Game?"),
        gettext("A game has been saved under this name already."),
    );
    (is_free || toolkit::confirm(parent, &heading, Some(&body), &gettext("_Replace")).await)
        .then_some(file)
}

pub async fn export(parent: &impl IsA<gtk::Widget>, state: MatchState) {
    // Only the name's ending chooses the format, so the filter tells of both.
    let endings = words::left_to_right(".mat, .sgf");
    let title = words::captioned(&gettext("Match Files"), &endings);
    let filter = toolkit::file_filter(&title, &["mat", "sgf"]);
    let name = format!("{}.mat", proposed_name());
    if let Some(file) = toolkit::save_file(parent, &gettext("Export Match"), &name, &[filter]).await
    {
        let write = match file.uri().to_lowercase().ends_with(".sgf") {
            true => storage::sgf_file,
            false => storage::match_file,
        };
        let contents = task::run(move || write(&state)).await;
        files::save(parent, &file, contents).await;
    }
}
