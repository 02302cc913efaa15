//! Keeps the game in progress on disk, so that a crash costs half a second at most.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use gio::prelude::*;
use records::Records;
use records::mines::Store;
use shell::i18n::gettext_f;

use crate::session::{Saved, Session, Update};

/// Long enough for a move to be drawn first.
const AFTER_A_MOVE: Duration = Duration::from_millis(60);
const WHILE_RUNNING: Duration = Duration::from_millis(500);

thread_local! {
    static RECORDS: Records<Store> = Records::open(shell::files::data_dir());
}

/// The database of Mines.
pub fn records() -> Records<Store> {
    RECORDS.with(Clone::clone)
}

/// The game that was left. One that cannot be read is put aside, and the error says where.
pub async fn load() -> Result<Option<Saved>, String> {
    // The database reports its own trouble.
    let Ok(Some(bytes)) = records().run(|store| store.current_game()).await else {
        return Ok(None);
    };
    let unreadable =
        match shell::task::run(move || Saved::from_bytes(&bytes).map_err(|_| bytes)).await {
            Ok(saved) => return Ok(Some(saved)),
            Err(bytes) => bytes,
        };
    let path = shell::files::data_dir().join(format!(
        "mines-unreadable-game-{}",
        glib::real_time() / 1_000_000
    ));
    shell::files::write(&gio::File::for_path(&path), unreadable)
        .await
        .map_err(|error| error.to_string())?;
    drop(records().run(|store| store.clear_current_game()));
    Err(gettext_f(
        "The saved game is damaged or from a newer version. It was set aside as {file}.",
        &[("file", &path.to_string_lossy())],
    ))
}

/// Saves a session soon after every change, and all the time while its clock runs.
#[derive(Clone)]
pub struct Keeper {
    session: glib::WeakRef<Session>,
    timer: Rc<Cell<Option<glib::SourceId>>>,
}

impl Keeper {
    pub fn new(session: &Session) -> Self {
        let keeper = Self {
            session: session.downgrade(),
            timer: Rc::default(),
        };
        let watcher = keeper.clone();
        session.watch(session, move |_, _, update| {
            if !matches!(update, Update::Dealing) {
                watcher.save_in(AFTER_A_MOVE);
            }
        });
        keeper
    }

    /// Saves what is unsaved, for quitting.
    pub fn finish(&self) {
        if let Some(timer) = self.timer.take() {
            timer.remove();
            self.save();
        }
    }

    fn save_in(&self, wait: Duration) {
        // A save that is already due stays due, however fast the moves come.
        let timer = self.timer.take().unwrap_or_else(|| {
            let keeper = self.clone();
            glib::timeout_add_local_once(wait, move || {
                keeper.timer.take();
                keeper.save();
                if keeper
                    .session
                    .upgrade()
                    .is_some_and(|session| session.is_clock_running())
                {
                    keeper.save_in(WHILE_RUNNING);
                }
            })
        });
        self.timer.set(Some(timer));
    }

    /// A finished game goes to the high scores instead, which clears the saved one.
    fn save(&self) {
        if let Some(session) = self
            .session
            .upgrade()
            .filter(|session| !session.status().is_over())
        {
            let saved = session.save();
            drop(records().run(move |store| store.save_current_game(&saved.to_bytes())));
        }
    }
}
