//! Keeps the game in progress on disk, so that a crash costs half a second at most.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use gio::prelude::*;
use shell::i18n::gettext_f;

use crate::session::{Saved, Session, Update};
use crate::store::records;

/// Long enough for a move to be drawn first.
const AFTER_A_MOVE: Duration = Duration::from_millis(60);
const WHILE_RUNNING: Duration = Duration::from_millis(500);

/// The game that is stored at this moment. One that cannot be read is put aside, and
/// the error says where.
pub fn load() -> impl Future<Output = Result<Option<Saved>, String>> {
    let stored = records().run(|store| store.current_game());
    async move {
        match stored.await {
            Ok(Some(bytes)) => read(bytes).await.map(Some),
            // The database reports its own trouble.
            Ok(None) | Err(_) => Ok(None),
        }
    }
}

async fn read(bytes: Vec<u8>) -> Result<Saved, String> {
    let unreadable =
        match shell::task::run(move || Saved::from_bytes(&bytes).map_err(|_| bytes)).await {
            Ok(saved) => return Ok(saved),
            Err(bytes) => bytes,
        };
    let path =
        shell::files::data_dir().join(format!("mines-unreadable-game-{}", shell::locale::now()));
    shell::files::write(&gio::File::for_path(&path), unreadable)
        .await
        .map_err(|error| {
            gettext_f(
                "The saved game is damaged or from a newer version, and could not be set aside: {cause}",
                &[("cause", &error.to_string())],
            )
        })?;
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
