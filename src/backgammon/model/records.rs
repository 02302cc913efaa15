//! All that is kept without being asked for. It watches the session and orders every write:
//! the current match, the game log, and the player's history.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use gio::prelude::SettingsExt;
use glib::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use records::backgammon::{Player, PlayerId, Store};
use shell::i18n::gettext_f;
use shell::task::Job;
use shell::{Autosave, Claim, files};

use super::players::PLAYER_KEY;
use super::unrecorded::{PlayersResult, Unrecorded};
use super::{Session, Update, storage};

const RETRY_INTERVAL: Duration = Duration::from_secs(2);

struct Parts {
    folder: PathBuf,
    database: records::Records<Store>,
    autosave: Autosave,
    claim: Claim,
}

/// The files that are written after a change.
#[derive(Clone, Copy)]
enum Output {
    CurrentMatch,
    Log,
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Records)]
    pub struct Records {
        #[property(get, construct_only)]
        session: OnceCell<Session>,
        /// Whether results go to anybody. It is taken for true until the database has answered.
        #[property(get, set, construct, default = true)]
        keeps_score: Cell<bool>,
        pub(in crate::model) player: RefCell<Option<Player>>,
        pub(super) parts: OnceCell<Parts>,
        /// For each [`Output`]. A failure is told once, not at every move.
        pub(super) is_failing: [Cell<bool>; 2],
        pub(super) retrying: Job,
        pub(super) unrecorded: Unrecorded,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Records {
        const NAME: &str = "BackgammonRecords";
        type Type = super::Records;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Records {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 3]> = LazyLock::new(|| {
                [
                    Signal::builder("changed").build(),
                    Signal::builder("notice")
                        .param_types([String::static_type()])
                        .build(),
                    Signal::builder("write-failed")
                        .param_types([String::static_type()])
                        .build(),
                ]
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    /// Emits `changed` after the players change, and `notice` or `write-failed` with trouble to tell.
    pub struct Records(ObjectSubclass<imp::Records>);
}

impl Records {
    pub fn new(
        session: &Session,
        folder: PathBuf,
        claim: Claim,
        unrecorded: Vec<PlayersResult>,
    ) -> Self {
        let records: Self = glib::Object::builder().property("session", session).build();
        let database = records::Records::open(&folder);
        shell::notices::forward(database.clone(), &records, |records, text| {
            records.emit_by_name("notice", &[&text])
        });
        let weak = records.downgrade();
        let autosave = Autosave::new(move || {
            weak.upgrade().inspect(Self::save_match);
            false
        });
        let refusal = claim.refusal();
        records.imp().parts.get_or_init(|| Parts {
            claim,
            folder: folder.clone(),
            database,
            autosave,
        });
        if let Some(text) = refusal {
            let records = records.clone();
            glib::spawn_future_local(async move { records.emit_by_name::<()>("notice", &[&text]) });
        } else {
            let log = records.log_path();
            drop(files::in_order(move || {
                storage::sweep(&folder, log.as_deref())
            }));
        }
        records.record(unrecorded);
        session.watch(&records, Self::follow);
        glib::spawn_future_local(records.clone().seat_last_player());
        records
    }

    /// Stores what is unsaved. It blocks, but not for long.
    pub fn close(&self) {
        self.parts().autosave.flush();
        self.retry();
        files::finish_writing();
        self.database().close(shell::QUITTING_PATIENCE);
        self.parts().claim.release();
    }

    /// Queries run in order, and report their own failures as notices.
    pub(super) fn database(&self) -> &records::Records<Store> {
        &self.parts().database
    }

    pub(super) fn folder(&self) -> &Path {
        &self.parts().folder
    }

    fn parts(&self) -> &Parts {
        self.imp().parts.get().expect("set by the constructor")
    }

    fn follow(&self, update: Update) {
        let session = self.session();
        if session.is_lent() {
            return;
        }
        // A first start must not write a match that nobody has touched.
        if matches!(update, Update::Amended)
            && !session.state().has_begun()
            && !storage::current(&self.parts().folder).exists()
        {
            return;
        }
        self.parts().autosave.schedule();
        if matches!(update, Update::Played { entries, .. } if !entries.is_empty()) {
            self.write_log();
            let player = PlayerId(session.settings().int64(PLAYER_KEY));
            let result = session.state().result(shell::locale::now());
            self.record(result.filter(|_| player.0 > 0).map(|it| (player, it)));
        }
    }

    fn record(&self, results: impl IntoIterator<Item = PlayersResult>) {
        for result in results {
            self.imp().unrecorded.add(result);
            self.save_match();
        }
    }

    /// Writes the match with the unrecorded results, and only then records them.
    fn save_match(&self) {
        let (parts, unrecorded) = (self.parts(), self.imp().unrecorded.clone());
        let path = parts
            .claim
            .is_granted()
            .then(|| storage::current(&parts.folder));
        let (state, database) = (self.session().kept(), parts.database.clone());
        let results = unrecorded.list().clone();
        let written = files::in_order(move || {
            let text = state.write_with_results(results.clone());
            let written = path.map_or(Ok(()), |path| files::replace(&path, text.as_bytes()));
            let recorded = (!results.is_empty()).then(|| unrecorded.record(&database, results));
            (written, recorded)
        });
        let records = self.clone();
        glib::spawn_future_local(async move {
            let (written, recorded) = written.await;
            records.report(Output::CurrentMatch, written.map_err(|it| it.to_string()));
            if let Some(recorded) = recorded
                && recorded.await.is_ok()
            {
                records.emit_by_name::<()>("changed", &[]);
            }
        });
    }

    /// Drops a player's results from the file of the current match, which would bring them back.
    pub(super) fn forget_results(&self, player: PlayerId) {
        self.imp().unrecorded.list().retain(|(id, _)| *id != player);
        self.parts().autosave.schedule();
    }

    fn log_path(&self) -> Option<PathBuf> {
        let session = self.session();
        let (state, settings) = (session.state(), session.settings());
        let (_, began) = state
            .beginnings()
            .next()
            .filter(|_| settings.boolean("game-log") && !session.is_lent())?;
        let folder = settings
            .path("log-folder")
            .unwrap_or_else(|| storage::default_log_folder(&self.parts().folder));
        let began = shell::locale::format_time(began, "%F %H.%M.%S");
        Some(folder.join(format!("{began} {}.mat", state.tag())))
    }

    fn write_log(&self) {
        let Some(path) = self.log_path() else { return };
        let (records, state) = (self.clone(), self.session().state().clone());
        let written = files::in_order(move || {
            files::replace(&path, &storage::match_file(&state)?).map_err(|it| it.to_string())
        });
        glib::spawn_future_local(async move { records.report(Output::Log, written.await) });
    }

    fn retry(&self) {
        let is_failing = |output| self.imp().is_failing[output as usize].get();
        if is_failing(Output::CurrentMatch) {
            self.save_match();
        }
        if is_failing(Output::Log) {
            self.write_log();
        }
    }

    fn report(&self, output: Output, written: Result<(), String>) {
        let was_failing = self.imp().is_failing[output as usize].replace(written.is_err());
        let Err(cause) = written else { return };
        let records = self.downgrade();
        self.imp().retrying.start(async move {
            glib::timeout_future(RETRY_INTERVAL).await;
            records.upgrade().inspect(Self::retry);
        });
        if !was_failing {
            let cause = [("cause", cause.as_str())];
            let text = match output {
                Output::CurrentMatch => gettext_f("The game cannot be saved: {cause}", &cause),
                Output::Log => gettext_f("The game log cannot be written: {cause}", &cause),
            };
            self.emit_by_name::<()>("write-failed", &[&text]);
        }
    }
}
