//! The player's matches: those played here and those imported, their reviews, and the errors
//! that come back for practice.

mod attempt;
mod import;
mod overview;
mod practice;
mod reviewer;
#[cfg(test)]
mod tests;
mod unstored;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use backgammon_engine::formats::packed;
use backgammon_engine::review::Review;
use backgammon_engine::rules::{Match, Phase, Side};
use glib::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use records::Pending;
use records::backgammon::{self as stored, Heading, MatchId, NameInUse, NewMatch, PlayerId, Store};
use shell::task::{self, Job};
use shell::{files, locale, signals};

pub use self::attempt::{Attempt, Marks};
pub use self::import::Report;
pub use self::overview::{Entry, Overview, Point};
use self::unstored::Unstored;
use super::{MatchState, Opponent, Records, Session, Update};

/// A name is listed with so many characters at most.
const LONGEST_NAME: usize = 100;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Library {
        pub(super) records: OnceCell<Records>,
        /// Whose it is, once the records have said who is at the board.
        pub(super) owner: Cell<Option<Option<PlayerId>>>,
        pub(super) importing: Job,
        /// How many files are done, of how many.
        pub(super) imported: Cell<Option<(usize, usize)>>,
        pub(super) report: RefCell<Option<Report>>,
        pub(super) reviewing: Job,
        pub(super) unreviewed: Cell<usize>,
        /// Whether a match may have come since the reviewer last looked.
        pub(super) has_news: Cell<bool>,
        pub(super) unreadable: RefCell<HashSet<MatchId>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Library {
        const NAME: &str = "BackgammonLibrary";
        type Type = super::Library;
    }

    impl ObjectImpl for Library {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 2]> =
                LazyLock::new(|| ["changed", "progressed"].map(|it| Signal::builder(it).build()));
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    /// It is that of whoever is at the board. Emits `changed` when there is something else to
    /// read, and `progressed` as an import or the reviews go on.
    pub struct Library(ObjectSubclass<imp::Library>);
}

impl Library {
    pub fn new(records: &Records) -> Self {
        let library: Self = glib::Object::new();
        library.imp().records.get_or_init(|| records.clone());
        signals::watch(records, "changed", &library, Self::follow_player);
        records.session().watch(&library, Self::follow);
        let folder = records.folder().to_owned();
        library.add_until_stored(move |store| unstored::take_in(&folder, store));
        library
    }

    /// Stops the background work. The next start goes on with the reviews.
    pub fn close(&self) {
        self.imp().importing.cancel();
        self.imp().reviewing.cancel();
    }

    pub fn session(&self) -> Session {
        self.records().session()
    }

    pub async fn overview(&self) -> Overview {
        let overview = self.run(|it| Ok(Overview::of(it.matches()?, it.has_own_names()?)));
        overview.await.unwrap_or_default()
    }

    /// A match, and its review if that is made.
    pub async fn open(&self, id: MatchId) -> Option<(Match, Option<Review>)> {
        let bytes = self.run(move |it| Ok((it.record(id)?, it.review(id)?)));
        let (record, review) = bytes.await.ok()?;
        task::run(move || {
            let play = packed::read_match(&record?)?;
            let review = review.and_then(|bytes| packed::read_review(&bytes, &play));
            Some((play, review))
        })
        .await
    }

    /// Deletes a match, and returns what [`Self::keep`] brings it back from.
    pub async fn remove(&self, id: MatchId) -> Option<NewMatch> {
        let removed = self.run(move |it| it.remove(id)).await;
        self.tell("changed");
        removed.ok()?
    }

    pub fn keep(&self, new: NewMatch) {
        let waiting = Arc::new(Unstored::new(self.owner(), new, self.records().folder()));
        let for_file = waiting.clone();
        self.add_until_stored(move |store| Ok(waiting.store(store)?.is_some()));
        drop(files::in_order(move || for_file.write_file()));
    }

    /// `add` says whether there is a new match.
    fn add_until_stored(&self, add: impl Fn(&Store) -> records::Result<bool> + Send + 'static) {
        let library = self.clone();
        let added = self
            .records()
            .database()
            .run_until_stored(move |store| add(store));
        glib::spawn_future_local(async move {
            if let Ok(true) = added.await {
                library.take_in();
            }
        });
    }

    pub async fn names(&self) -> Vec<NameInUse> {
        self.run(|it| it.names()).await.unwrap_or_default()
    }

    pub fn set_own_name(&self, name: String, is_own: bool) {
        self.run(move |it| it.set_own_name(&name, is_own));
        self.tell("changed");
    }

    fn records(&self) -> &Records {
        self.imp().records.get().expect("set by the constructor")
    }

    fn owner(&self) -> Option<PlayerId> {
        self.imp().owner.get().flatten()
    }

    fn run<T: Send + 'static>(
        &self,
        query: impl Fn(&stored::Library) -> records::Result<T> + Send + 'static,
    ) -> Pending<T> {
        let owner = self.owner();
        self.records()
            .database()
            .run(move |store| query(&store.library(owner)))
    }

    fn tell(&self, signal: &str) {
        self.emit_by_name::<()>(signal, &[]);
    }

    /// After the matches have become others.
    fn take_in(&self) {
        self.tell("changed");
        self.review_all();
    }

    fn follow_player(&self) {
        let owner = Some(self.records().player().map(|it| it.id));
        if self.imp().owner.replace(owner) != owner {
            self.take_in();
        }
    }

    /// A match is kept when it is decided or put away, and a single game when it ends.
    fn follow(&self, update: Update) {
        let session = self.session();
        let is_open =
            |state: &MatchState| state.play().rules().is_match() && state.play().winner().is_none();
        match update {
            Update::Played { entries, .. } if !entries.is_empty() && !session.is_lent() => {
                let state = session.state();
                if state.phase() == Phase::Over && !is_open(&state) {
                    self.keep_played(&state);
                }
            }
            Update::Replaced(old) if is_open(&old) => self.keep_played(&old),
            _ => {}
        }
    }

    fn keep_played(&self, state: &MatchState) {
        let Some((play, helped)) = state.to_keep().filter(|_| self.owner().is_some()) else {
            return;
        };
        if let Some(mut new) = new_match(&play, locale::now()) {
            new.heading.helped = helped;
            new.heading.own_side =
                (state.opponent() != Opponent::Person).then(|| index(state.near()));
            self.keep(new);
        }
    }
}

/// What the records call a side.
fn index(side: Side) -> usize {
    usize::from(side == Side::Black)
}

/// `None` if nothing was played in it.
fn new_match(play: &Match, played_at: i64) -> Option<NewMatch> {
    let moves = packed::play_count(play) as u32;
    let earlier = |side| match play.rules().is_match() {
        true => 0,
        false => play.games()[0].setup().score[side],
    };
    (moves > 0).then(|| NewMatch {
        heading: Heading {
            played_at,
            length: play.rules().length,
            names: Side::BOTH.map(|side| play.names[side].chars().take(LONGEST_NAME).collect()),
            score: Side::BOTH.map(|side| play.score()[side].saturating_sub(earlier(side))),
            ..Heading::default()
        },
        fingerprint: packed::fingerprint(play),
        earlier_fingerprints: packed::earlier_fingerprints(play),
        moves,
        record: packed::write_match(play),
    })
}
