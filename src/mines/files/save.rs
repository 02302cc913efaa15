//! Saving a game as a replay, a board or a picture.

use adw::prelude::*;
use mines_engine::formats::{self, Format, WriteError};
use mines_engine::{Game, Spec};
use shell::files::display_name;
use shell::i18n::{gettext, plain_label};
use shell::{task, toolkit};

use super::{messages, picture};
use crate::art::Look;
use crate::replay::Subject;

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

    pub fn label(self) -> String {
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
pub fn save(parent: &impl IsA<gtk::Widget>, export: Export, subject: &Subject, shown: &Game) {
    let (parent, subject) = (parent.as_ref().clone(), subject.clone());
    match export {
        Export::Replay => {
            glib::spawn_future_local(save_game(parent, export, subject, &[Format::Evf]))
        }
        Export::Board => glib::spawn_future_local(save_game(
            parent,
            export,
            subject,
            &[Format::Mbf, Format::Text],
        )),
        Export::Picture => glib::spawn_future_local(save_picture(parent, shown.clone())),
    };
}

async fn encode(subject: &Subject, format: Format) -> Result<Vec<u8>, WriteError> {
    let subject = subject.clone();
    task::run(move || formats::write_game(format, &subject.recording, &subject.credits)).await
}

async fn save_game(parent: gtk::Widget, export: Export, subject: Subject, offered: &[Format]) {
    // The player hears that no format holds the game before being asked for a name.
    let (mut usable, mut refusal) = (Vec::new(), None);
    for &format in offered {
        match encode(&subject, format).await {
            Ok(_) => usable.push(format),
            Err(error) => refusal = Some(error),
        }
    }
    if let Some(error) = refusal.filter(|_| usable.is_empty()) {
        let heading = gettext("This game cannot be saved as a file");
        return toolkit::show_error(&parent, &heading, &messages::unwritable(error));
    }
    let extensions: Vec<&str> = usable.iter().map(|format| format.id()).collect();
    if let Some(file) = export
        .ask(&parent, subject.recording.setup.spec, &extensions)
        .await
    {
        let format = Format::from_name(&display_name(&file)).unwrap_or(usable[0]);
        let bytes = encode(&subject, format).await.map_err(messages::unwritable);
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
