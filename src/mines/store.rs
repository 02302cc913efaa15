//! The way to the records of Mines, in the engine's terms.

use adw::prelude::*;
use mines_engine::{Mode, Recording, Size, Spec};
use records::Records;
use records::mines::{Category, GameId, Store};
use shell::i18n::gettext;
use shell::toast;

use crate::replay;
use crate::window::Window;

thread_local! {
    static RECORDS: Records<Store> = Records::open(shell::files::data_dir());
}

/// The database of Mines.
pub fn records() -> Records<Store> {
    RECORDS.with(Clone::clone)
}

/// Has `window` tell of trouble with the database.
pub fn attach(window: &Window) {
    shell::notices::show(window, records());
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
