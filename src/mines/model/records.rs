//! The one way to the database. It watches the session and orders every write: a finished
//! game, then the day's attempt, then the game in progress.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::LazyLock;

use async_channel::Receiver;
use glib::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use mines_engine::{Level, Origin, Recording, Spec, Status};
use records::Pending;
use records::mines::{Clearing, Day, GameId, GameUid, Placing, Store, StoredGame};
use shell::i18n::gettext;
use shell::{Autosave, Claim};

use super::beginner;
use super::finished::{Finished, board_of, category};
use super::journal::Journal;
use super::saved::{self, Saved};
use super::unstored::{self, Unstored};
use super::world::{self, Report};
use super::{Replay, Session, Update, Way};

/// The key under which a save replaces one that has not been stored.
const CURRENT_GAME: &str = "current game";

struct Parts {
    session: Session,
    folder: PathBuf,
    database: records::Records<Store>,
    autosave: Autosave,
    claim: Claim,
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Records)]
    pub struct Records {
        /// Where the present game stands in its high scores, or 0.
        #[property(get, set)]
        rank: Cell<u32>,
        /// Boards of the Day won in a row, as of the one in play.
        #[property(get, set)]
        streak: Cell<u32>,
        /// The last ranked win since the program started, which its table marks.
        pub(super) latest_win: Cell<Option<GameId>>,
        pub(super) journal: Journal,
        pub(super) results: RefCell<Vec<Arc<Unstored>>>,
        pub(super) parts: OnceCell<Parts>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Records {
        const NAME: &str = "MinesRecords";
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
                    Signal::builder("win-offered")
                        .param_types([Report::static_type()])
                        .build(),
                ]
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    /// Emits `changed` after finished games change, and `notice` with trouble to tell.
    pub struct Records(ObjectSubclass<imp::Records>);
}

impl Records {
    pub fn new(session: &Session, folder: PathBuf) -> Self {
        let records: Self = glib::Object::new();
        let database = records::Records::open(&folder);
        shell::notices::forward(database.clone(), &records, Self::tell_trouble);
        let claim = Claim::new(&folder, "mines");
        if let Some(text) = claim.refusal() {
            let records = records.clone();
            glib::spawn_future_local(async move { records.tell_trouble(&text) });
        } else {
            let folder = folder.clone();
            database.run_until_stored(move |store| unstored::take_in(&folder, store));
        }
        let weak = records.downgrade();
        let autosave = Autosave::new(move || weak.upgrade().is_some_and(|it| it.save_game()));
        let session = session.clone();
        session.watch(&records, Self::follow);
        shell::signals::watch_with(&session, "given-up", &records, Self::store_given_up);
        shell::signals::watch_with(&session, "brought-back", &records, |records, uid| {
            let forget = move |store: &mut Store| store.forget_game(GameUid(uid));
            records.parts().database.run_until_stored(forget);
            records.emit_by_name::<()>("changed", &[]);
        });
        records.imp().parts.get_or_init(|| Parts {
            session,
            folder,
            database,
            autosave,
            claim,
        });
        records
    }

    /// Stores what is unsaved. It blocks, but not for long.
    pub fn close(&self) {
        self.parts().autosave.flush();
        self.parts().database.close(shell::QUITTING_PATIENCE);
        shell::files::finish_writing();
        self.imp()
            .results
            .take()
            .iter()
            .for_each(|result| result.write_file());
        self.parts().claim.release();
    }

    pub fn folder(&self) -> &Path {
        &self.parts().folder
    }

    /// The game in progress as it is stored now. An error says where an unreadable one went.
    pub fn left_game(&self) -> impl Future<Output = Result<Option<Saved>, String>> + use<> {
        let (records, folder) = (self.clone(), self.folder().to_owned());
        let stored = self.run(move |store| {
            let ended = unstored::waiting(&folder);
            let goes_on =
                |bytes: &Vec<u8>| ended.iter().all(|it| Saved::uid_in(bytes) != Some(it.0));
            Ok((store.current_game()?.filter(goes_on), store.journal()?))
        });
        async move {
            let stored = stored
                .await
                .ok()
                .filter(|_| records.parts().claim.is_granted());
            let Some((Some(mut bytes), journal)) = stored else {
                return Ok(None);
            };
            let read = shell::task::run(move || {
                Saved::read(&bytes, &journal).map_err(|_| {
                    bytes.extend(journal.into_iter().flat_map(|(_, entry)| entry));
                    bytes
                })
            });
            let bytes = match read.await {
                Ok(saved) => return Ok(Some(saved)),
                Err(bytes) => bytes,
            };
            let message = saved::set_aside(records.folder(), bytes).await?;
            // The game on the board takes its place.
            records.parts().autosave.schedule();
            Err(message)
        }
    }

    /// The levels, and the custom boards that have games or are `present`.
    pub async fn boards(&self, present: Spec) -> Vec<Spec> {
        let played = self
            .run(|store| store.categories())
            .await
            .unwrap_or_default();
        let played = played.iter().filter_map(board_of).map(|(spec, _)| spec);
        let custom: BTreeSet<_> = played
            .chain([present])
            .filter(|it| it.level().is_none() && *it != beginner())
            .collect();
        std::iter::once(beginner())
            .chain(Level::ALL.map(Level::spec))
            .chain(custom)
            .collect()
    }

    pub async fn high_scores(&self, spec: Spec, way: Way, length: u32) -> Vec<StoredGame> {
        let scores = self.run(move |store| store.high_scores(&category(spec, way), length));
        scores.await.unwrap_or_default()
    }

    /// The games of one table, oldest first.
    pub async fn games(&self, spec: Spec, way: Way) -> Arc<[StoredGame]> {
        let games = self.run(move |store| store.games(&category(spec, way)).map(Arc::from));
        games.await.unwrap_or_default()
    }

    /// The games of all tables, oldest first.
    pub fn all_games(&self) -> Pending<Vec<StoredGame>> {
        self.run(|store| {
            let tables = store.categories()?.into_iter().map(|it| store.games(&it));
            let mut games = tables.collect::<records::Result<Vec<_>>>()?.concat();
            games.sort_unstable_by_key(|game| game.id);
            Ok(games)
        })
    }

    pub async fn replay(&self, game: &StoredGame) -> Result<Replay, String> {
        let id = game.id;
        let recording = self.run(move |store| {
            let recording = store
                .recording(id)?
                .and_then(|it| Recording::from_bytes(&it).ok());
            Ok(recording.filter(|recording| recording.game().is_ok()))
        });
        let recording = recording.await.ok().flatten();
        let replay = recording.map(|it| Replay::played(it, &game.summary.nickname));
        replay.ok_or_else(|| gettext("This replay cannot be read."))
    }

    pub fn latest_win(&self) -> Option<GameId> {
        self.imp().latest_win.get()
    }

    /// Puts a name on the wins that have none, and on those to come.
    pub fn sign(&self, nickname: &str) {
        let settings = self.parts().session.settings();
        if !nickname.is_empty() {
            shell::settings::store(settings, "nickname", nickname);
            let [nickname, _] = settings.signature();
            self.change(move |store| store.sign_nameless_wins(&nickname));
        }
    }

    /// Hides the games of one table, until [`Self::end_clearing`].
    pub fn clear(&self, spec: Spec, way: Way) -> Pending<Clearing> {
        self.change(move |store| store.clear_history(&category(spec, way)))
    }

    pub fn end_clearing(&self, clearing: Clearing, is_undone: bool) {
        match is_undone {
            true => self.change(move |store| store.undo_clear(clearing)),
            false => self.run(|store| store.forget_cleared()),
        };
    }

    /// Queries run in order, and report their own failures as notices.
    pub(super) fn run<T: Send + 'static>(
        &self,
        query: impl FnMut(&mut Store) -> records::Result<T> + Send + 'static,
    ) -> Pending<T> {
        self.parts().database.run(query)
    }

    /// Whoever reads again at `changed` is answered after this.
    fn change<T: Send + 'static>(
        &self,
        query: impl FnMut(&mut Store) -> records::Result<T> + Send + 'static,
    ) -> Pending<T> {
        let pending = self.run(query);
        self.emit_by_name::<()>("changed", &[]);
        pending
    }

    fn parts(&self) -> &Parts {
        self.imp().parts.get().expect("set by the constructor")
    }

    fn tell_trouble(&self, text: &str) {
        // Damage may have taken part of the journal.
        self.imp().journal.start_over();
        self.emit_by_name::<()>("notice", &[&text]);
    }

    fn follow(&self, update: Update) {
        if update == Update::Started || self.parts().session.over() {
            self.imp().journal.start_over();
        }
        match update {
            Update::Dealing | Update::LeftBehind => return,
            Update::Started | Update::Undone => self.set_rank(0),
            Update::Played(_) if self.parts().session.over() => self.store_finished_game(),
            _ => {}
        }
        if matches!(
            update,
            Update::Started | Update::Played(_) | Update::Unranked
        ) {
            self.follow_daily();
        }
        self.parts().autosave.schedule();
    }

    /// Says whether the clock runs on. Storing a finished game has cleared the saved one.
    fn save_game(&self) -> bool {
        let session = &self.parts().session;
        if !session.over() && self.parts().claim.is_granted() {
            let save = self.imp().journal.save(session);
            self.parts().database.run_latest(CURRENT_GAME, save);
        }
        session.is_clock_running()
    }

    fn store_finished_game(&self) {
        let session = self.parts().session.clone();
        let admission = world::admit(&session);
        let (game, uid) = (
            Finished::of(&session, admission == Some(Ok(()))),
            session.uid(),
        );
        let (records, placings) = (self.clone(), self.keep_result(game, uid));
        glib::spawn_future_local(async move {
            while let Ok(placing) = placings.recv().await {
                let rank = placing.and_then(|placing| placing.rank);
                if rank.is_some() {
                    records
                        .imp()
                        .latest_win
                        .set(placing.map(|placing| placing.id));
                }
                if session.uid() == uid {
                    records.set_rank(rank.unwrap_or_default());
                }
                if let Some(admission) = admission {
                    records
                        .emit_by_name::<()>("win-offered", &[&Report::of_win(admission, placing)]);
                }
                records.emit_by_name::<()>("changed", &[]);
            }
        });
    }

    fn store_given_up(&self, left: Saved) {
        let uid = left.uid;
        self.keep_result(Finished::given_up(&self.parts().session, left), uid);
        self.emit_by_name::<()>("changed", &[]);
        // That has cleared the saved game, which may be the next one already.
        self.imp().journal.start_over();
        self.parts().autosave.schedule();
    }

    /// Gives the game's placing once it is stored, after a `None` if it has to wait for that.
    fn keep_result(&self, game: Finished, uid: GameUid) -> Receiver<Option<Placing>> {
        let result = Arc::new(Unstored::new(game, uid, self.folder()));
        let mut results = self.imp().results.borrow_mut();
        results.retain(|result| !result.is_stored());
        results.push(result.clone());
        let (report, placings) = async_channel::unbounded();
        let (kept, on_success) = (result.clone(), report.clone());
        let ends_saved_game = self.parts().claim.is_granted();
        let attempt = self.parts().database.run_until_stored(move |store| {
            let placing = kept.store(store, ends_saved_game)?;
            on_success.try_send(Some(placing)).ok();
            on_success.close();
            Ok(())
        });
        glib::spawn_future_local(async move {
            if attempt.await.is_err() {
                report.try_send(None).ok();
                shell::files::in_order(move || result.write_file()).await;
            }
        });
        placings
    }

    /// Claims the day's one ranked attempt with the first reveal or the first help.
    fn follow_daily(&self) {
        let session = self.parts().session.clone();
        let Origin::Daily { day } = session.setup().origin else {
            return;
        };
        let (day, uid) = (Day(day.into()), session.uid());
        let has_begun = session.status() != Status::Ready || session.recording().was_helped();
        let answer = self.run(move |store| {
            let status = store.daily_status(day)?;
            let is_first = match has_begun {
                true => store.begin_daily(day, uid)?,
                false => !status.attempted,
            };
            Ok((is_first, status.streak))
        });
        let records = self.clone();
        glib::spawn_future_local(async move {
            if let Some((is_first, streak)) = answer.await.ok().filter(|_| session.uid() == uid) {
                records.set_streak(streak);
                if !is_first {
                    session.note_repeat();
                }
            }
        });
    }
}
