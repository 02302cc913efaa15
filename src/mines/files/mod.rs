//! Opening boards and replays.

mod messages;

use adw::prelude::*;
use mines_engine::formats::{self, Content, Document, Format, MAX_FILE_BYTES};
use mines_engine::{Recording, Setup};
use shell::files::{display_name, read_blocking};
use shell::i18n::gettext;
use shell::{task, toast, toolkit};

use crate::model::{Replay, Session};
use crate::replay;

pub async fn ask_and_open(window: &impl IsA<gtk::Widget>, session: &Session) {
    let extensions: Vec<&str> = Format::ALL
        .iter()
        .flat_map(|format| format.extensions())
        .copied()
        .collect();
    let filters = [
        toolkit::file_filter(&gettext("Boards and Replays"), &extensions),
        toolkit::file_filter(&gettext("All Files"), &[]),
    ];
    if let Some(file) =
        toolkit::open_file(window, &gettext("Open a Board or Replay"), &filters).await
    {
        open(window, session, file).await;
    }
}

fn read(file: &gio::File) -> Result<Document, String> {
    let bytes = read_blocking(file, MAX_FILE_BYTES as u64).map_err(|error| error.to_string())?;
    formats::read(&display_name(file), &bytes).map_err(|error| messages::unreadable(&error))
}

/// Whether `file` can be opened, and if not, why. It blocks.
pub fn check(file: &gio::File) -> Result<(), String> {
    read(file)
        .map(drop)
        .map_err(|cause| format!("{}: {cause}", file.parse_name()))
}

/// Plays a board or shows a replay.
pub async fn open(window: &impl IsA<gtk::Widget>, session: &Session, file: gio::File) {
    let source = file.clone();
    let Document { format, content } = match task::run(move || read(&source)).await {
        Ok(document) => document,
        Err(cause) => {
            return shell::files::refuse(window, &file, &cause);
        }
    };
    let shown_in = match content {
        Content::Board(layout) => {
            session.start(Recording::with_layout(
                Setup::imported(layout.spec()),
                layout,
            ));
            window.as_ref().clone()
        }
        Content::Replay(found) => {
            replay::present(window, session, Replay::imported(format, found)).await
        }
    };
    if Format::from_name(&display_name(&file)).is_some_and(|claimed| claimed != format) {
        toast::show(&shown_in, &messages::misnamed(format));
    }
}
