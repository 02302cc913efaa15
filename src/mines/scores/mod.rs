//! Finished games: storing them, and the High Scores window.

mod chooser;
mod finish;
mod local;
mod result_line;
mod table;
mod window;

use std::cell::Cell;

use adw::prelude::*;
use mines_engine::{Mode, Recording, Size, Spec};
use records::mines::{Category, GameId};
use shell::i18n::gettext;
use shell::toast;

pub use chooser::Chooser;
pub use table::{Line, Table};
pub use window::refresh;

use crate::keeper::records;
use crate::replay;
use crate::session::Update;
use crate::window::Window;
use result_line::ResultLine;

thread_local! {
    /// The last ranked win since the program started, which its table marks.
    static LATEST: Cell<Option<GameId>> = const { Cell::new(None) };
}

pub fn attach(main: &Window) {
    main.add_command("high-scores", |main| {
        window::present(main, main.session().setup())
    });
    shell::notices::show(main, records());

    let line = ResultLine::default();
    main.footer().append(&line);
    main.session()
        .watch(&line, |line, session, update| match update {
            Update::Played(_) if session.status().is_over() => finish::finish(session, line),
            Update::Started => line.clear(),
            _ => {}
        });
}

/// The records' name for a board and a way to play.
pub fn category(spec: Spec, mode: Mode) -> Category {
    Category {
        width: spec.size().width().into(),
        height: spec.size().height().into(),
        mines: spec.mines() as u32,
        mode: mode.id().into(),
    }
}

/// The inverse of [`category`]; `None` for one that this version cannot play.
pub fn board_of(category: &Category) -> Option<(Spec, Mode)> {
    let size = Size::new(category.width as usize, category.height as usize).ok()?;
    let spec = Spec::new(size, category.mines as usize).ok()?;
    Some((spec, Mode::from_id(&category.mode)?))
}

/// Opens the replay of a stored game above the window that holds `parent`.
pub fn open_replay(parent: &impl IsA<gtk::Widget>, id: GameId, player: &str) {
    let (parent, player) = (parent.as_ref().clone(), player.to_owned());
    let loading = records().run(move |store| {
        let bytes = store.recording(id)?;
        let recording = bytes.and_then(|bytes| Recording::from_bytes(&bytes).ok());
        Ok(recording.filter(|recording| recording.game().is_ok()))
    });
    glib::spawn_future_local(async move {
        match loading.await {
            Ok(Some(recording)) => replay::present(&parent, recording, &player),
            _ => toast::show(&parent, &gettext("This replay cannot be read.")),
        }
    });
}
