//! Saving a game as a replay, a board or a picture.

mod picture;

use adw::prelude::*;
use mines_engine::formats::{self, Format, WriteError};
use mines_engine::{Game, Spec};
use shell::files::display_name;
use shell::i18n::{gettext, gettext_f, plain_label};
use shell::{task, toolkit};

use crate::art::Look;
use crate::model::Replay;

/// What of a game is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Replay,
    Board,
    Picture,
}

impl Export {
    pub const ALL: [Self; 3] = [Self::Replay, Self::Board, Self::Picture];

    pub fn action(self) -> &'static str {
        match self {
            Self::Replay => "save-replay",
            Self::Board => "save-board",
            Self::Picture => "save-picture",
        }
    }

    fn label(self) -> String {
        match self {
            Self::Replay => gettext("_Save Replay…"),
            Self::Board => gettext("Save _Board…"),
            Self::Picture => gettext("Save Pict_ure…"),
        }
    }

    /// Asks where to save, proposing the first of `extensions`.
    async fn ask(self, parent: &gtk::Widget, spec: Spec, extensions: &[&str]) -> Option<gio::File> {
        let filter_name = extensions.join(", ").to_uppercase();
        let filters = [toolkit::file_filter(&filter_name, extensions)];
        let name = format!("{}.{}", stem(spec), extensions[0]);
        toolkit::save_file(parent, &plain_label(&self.label()), &name, &filters).await
    }
}

/// Such as "mines-expert-2030-01-31-184502", which is valid on any file system.
fn stem(spec: Spec) -> String {
    let size = spec.size();
    let custom = || format!("{}x{}", size.width(), size.height());
    let board = spec
        .level()
        .map_or_else(custom, |level| level.id().to_owned());
    let now = glib::DateTime::now_local().and_then(|now| now.format("%F-%H%M%S"));
    format!("mines-{board}-{}", now.unwrap_or_default())
}

/// Asks where to save, and saves. `shown` is the board that a picture shows.
pub fn save(parent: &impl IsA<gtk::Widget>, export: Export, replay: &Replay, shown: &Game) {
    let (parent, replay) = (parent.as_ref().clone(), replay.clone());
    match export {
        Export::Replay => {
            glib::spawn_future_local(save_game(parent, export, replay, &[Format::Evf]))
        }
        Export::Board => glib::spawn_future_local(save_game(
            parent,
            export,
            replay,
            &[Format::Mbf, Format::Text],
        )),
        Export::Picture => glib::spawn_future_local(save_picture(parent, shown.clone())),
    };
}

async fn encode(replay: &Replay, format: Format) -> Result<Vec<u8>, WriteError> {
    let replay = replay.clone();
    task::run(move || formats::write_game(format, &replay.recording, &replay.credits)).await
}

async fn save_game(parent: gtk::Widget, export: Export, replay: Replay, offered: &[Format]) {
    // The player hears that no format holds the game before being asked for a name.
    let (mut usable, mut refusal) = (Vec::new(), None);
    for &format in offered {
        match encode(&replay, format).await {
            Ok(_) => usable.push(format),
            Err(error) => refusal = Some(error),
        }
    }
    if let Some(error) = refusal.filter(|_| usable.is_empty()) {
        let heading = gettext("This game cannot be saved as a file");
        return toolkit::show_error(&parent, &heading, &unwritable(error));
    }
    let extensions: Vec<&str> = usable.iter().map(|format| format.id()).collect();
    if let Some(file) = export
        .ask(&parent, replay.recording.setup.spec, &extensions)
        .await
    {
        let format = Format::from_name(&display_name(&file)).unwrap_or(usable[0]);
        let bytes = encode(&replay, format).await.map_err(unwritable);
        shell::files::save(&parent, &file, bytes).await;
    }
}

async fn save_picture(parent: gtk::Widget, game: Game) {
    if let Some(file) = Export::Picture.ask(&parent, game.spec(), &["png"]).await {
        let look = Look::current(game.spec());
        let bytes = task::run(move || picture::png(&game, &look)).await;
        shell::files::save(&parent, &file, bytes.map_err(|error| error.to_string())).await;
    }
}

fn unwritable(error: WriteError) -> String {
    match error {
        WriteError::ReadOnly(format) => {
            gettext_f(
                // Translators: {format} is a file format, such as AVF.
                "{format} files can be opened, but not saved.",
                &[("format", &crate::words::format(format))],
            )
        }
        WriteError::TooLarge(format) => {
            gettext_f(
                // Translators: {format} is a file format, such as EVF.
                "{format} cannot hold more than 255 rows or columns.",
                &[("format", &crate::words::format(format))],
            )
        }
        WriteError::NoMines | WriteError::NotPlayed => gettext("The game has not begun."),
        WriteError::Undone => gettext("EVF cannot hold a game in which a move was undone."),
        WriteError::Redealt => gettext("EVF cannot hold a game whose mines were dealt again."),
    }
}
