//! Help with the game in hand: hints, the odds, and the verdict on a loss.

use std::cell::{Cell as Slot, OnceCell, Ref, RefCell};
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

use glib::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use mines_engine::recording::Kind;
use mines_engine::{Cell, Change, Status};
use shell::task::{self, Job};

use super::hints::{self, Highlight, Odds, Step, Walkthrough};
use super::{Session, Update};

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Assistant)]
    pub struct Assistant {
        #[property(get, construct_only)]
        session: OnceCell<Session>,
        /// Whether there is a board in view to help with.
        #[property(get, set)]
        available: Slot<bool>,
        #[property(get, set)]
        shows_odds: Slot<bool>,
        /// The hint or the verdict on show.
        #[property(get)]
        walkthrough: Walkthrough,
        pub(super) odds: RefCell<Vec<Option<Odds>>>,
        pub(super) thinking: Job,
        pub(super) counting: Job,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Assistant {
        const NAME: &str = "MinesAssistant";
        type Type = super::Assistant;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Assistant {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> =
                LazyLock::new(|| [Signal::builder("odds-changed").build()]);
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    /// Emits `odds-changed`.
    pub struct Assistant(ObjectSubclass<imp::Assistant>);
}

impl Assistant {
    pub fn new(session: &Session) -> Self {
        let assistant: Self = glib::Object::builder().property("session", session).build();
        session.watch(&assistant, Self::follow);
        assistant.set_available(true);
        assistant.connect_shows_odds_notify(|assistant| {
            if assistant.shows_odds() {
                assistant.session().note_help();
            }
            assistant.count_odds();
        });
        assistant
    }

    /// An entry for each cell in reading order, or none while the odds are hidden.
    pub fn odds(&self) -> Ref<'_, Vec<Option<Odds>>> {
        self.imp().odds.borrow()
    }

    /// Goes to the next step, or starts afresh after the last. A hint is sought near `cursor`,
    /// if the player goes by that, or else near their last move.
    pub fn next_step(&self, cursor: Option<Cell>) {
        let session = self.session();
        if self.walkthrough().forward() || self.imp().thinking.is_running() {
        } else if session.status() == Status::Lost {
            self.judge_loss();
        } else {
            session.note_help();
            let focus = cursor.or_else(|| self.last_played()).unwrap_or_default();
            let (setup, game) = (session.setup(), session.game().clone());
            self.think(move |cancel| hints::hint(&setup, &game, focus, cancel));
        }
    }

    fn close(&self) {
        self.imp().thinking.cancel();
        self.walkthrough().set_steps(Vec::new());
    }

    fn last_played(&self) -> Option<Cell> {
        let session = self.session();
        let (size, recording) = (session.game().size(), session.recording());
        recording
            .events
            .iter()
            .rev()
            .find_map(|event| match event.kind {
                Kind::Play(action) => Some(action.cell()).filter(|&cell| size.contains(cell)),
                _ => None,
            })
    }

    fn judge_loss(&self) {
        let recording = self.session().recording().clone();
        self.think(move |cancel| hints::loss(&recording, cancel));
    }

    fn follow(&self, update: Update) {
        let session = self.session();
        match update {
            Update::Started => {
                // Left on, the odds would cost each new game its rank unasked.
                self.set_shows_odds(false);
                self.close();
            }
            Update::Played(Change::Opened(_)) if !session.over() => {
                self.retire_hint();
                self.count_odds();
            }
            Update::Played(Change::Opened(_)) | Update::Undone => {
                self.close();
                self.count_odds();
            }
            Update::Paused => self.close(),
            _ => {}
        }
        if session.status() == Status::Lost && matches!(update, Update::Started | Update::Played(_))
        {
            self.judge_loss();
        }
        self.set_available(!session.paused() && session.status() != Status::Won);
    }

    fn think(&self, advise: impl FnOnce(&AtomicBool) -> Option<Vec<Step>> + Send + 'static) {
        let walkthrough = self.walkthrough();
        self.imp().thinking.start(async move {
            walkthrough.set_steps(task::run_cancellable(advise).await.unwrap_or_default());
        });
    }

    /// A move makes the hint stale, but what it proved safe stays safe. There stays a step
    /// too, so that the board does not shift between two clicks.
    fn retire_hint(&self) {
        self.imp().thinking.cancel();
        if let Some(Step { mut marks, .. }) = self.walkthrough().step() {
            let session = self.session();
            marks.retain(|&(cell, mark)| mark == Highlight::Safe && !session.game().is_open(cell));
            self.walkthrough().set_steps(vec![Step {
                marks,
                ..hints::ask_again()
            }]);
        }
    }

    fn count_odds(&self) {
        let assistant = self.clone();
        let show = move |odds| {
            assistant.imp().odds.replace(odds);
            assistant.emit_by_name::<()>("odds-changed", &[]);
        };
        if !self.shows_odds() {
            if self.imp().counting.cancel() || !self.odds().is_empty() {
                show(Vec::new());
            }
            return;
        }
        let position = self.session().game().position();
        self.imp()
            .counting
            .start(async move { show(hints::odds(position).await) });
    }
}
