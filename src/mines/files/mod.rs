//! Opening and saving boards, replays and pictures.

mod messages;
mod picture;
mod save;

use adw::prelude::*;
use glib::clone;
use gtk::gdk;
use mines_engine::formats::{self, Content, Document, Format, MAX_FILE_BYTES};
use mines_engine::{Recording, Setup};
use shell::files::{display_name, read_blocking};
use shell::i18n::gettext;
use shell::{task, toast, toolkit};

use crate::replay::{self, Subject};
use crate::session::Session;
use crate::window::Window;
pub use save::{Export, save};

/// Adds the commands that open and save, and lets files be dropped on the window.
pub fn attach(window: &Window) {
    window.add_command("open", |window| window.spawn(ask_and_open));
    for export in Export::ALL {
        let action = window.add_command(export.action(), move |window| {
            let session = window.session();
            save(
                window,
                export,
                &Subject::of_session(session),
                &session.game(),
            );
        });
        action.set_enabled(is_allowed(export, window.session()));
        window.session().watch(&action, move |action, session, _| {
            action.set_enabled(is_allowed(export, session));
        });
    }
    accept_drops(window, window);
}

/// A file with the mines would give a running game away, and a picture would undo a pause.
fn is_allowed(export: Export, session: &Session) -> bool {
    match export {
        Export::Replay | Export::Board => session.status().is_over(),
        Export::Picture => !session.is_paused(),
    }
}

/// Has `window` open the files that are dropped on `target`.
pub fn accept_drops(target: &impl IsA<gtk::Widget>, window: &Window) {
    let drops = gtk::DropTarget::new(gio::File::static_type(), gdk::DragAction::COPY);
    drops.connect_drop(clone!(
        #[weak]
        window,
        #[upgrade_or]
        false,
        move |_, dropped, _, _| {
            let Ok(file) = dropped.get::<gio::File>() else {
                return false;
            };
            window.spawn(async |window| _ = open(&window, file).await);
            true
        }
    ));
    target.add_controller(drops);
}

async fn ask_and_open(window: Window) {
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
        toolkit::open_file(&window, &gettext("Open a Board or Replay"), &filters).await
    {
        open(&window, file).await;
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
pub async fn open(window: &Window, file: gio::File) {
    let source = file.clone();
    let Document { format, content } = match task::run(move || read(&source)).await {
        Ok(document) => document,
        Err(cause) => {
            return shell::files::refuse(window, &file, &cause);
        }
    };
    let shown_in: gtk::Window = match content {
        Content::Board(layout) => {
            window.start(Recording::with_layout(
                Setup::imported(layout.spec()),
                layout,
            ));
            window.clone().upcast()
        }
        Content::Replay(found) => replay::show(window, Subject::imported(format, found)).await,
    };
    if Format::from_name(&display_name(&file)).is_some_and(|claimed| claimed != format) {
        toast::show(&shown_in, &messages::misnamed(format));
    }
}
