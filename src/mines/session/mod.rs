//! The game being played: its board, clock and recording.
//!
//! Every move goes in through [`Session::command`], and everything that shows,
//! speaks or stores the game follows from the [`Update`]s that come out.

mod clock;
mod saved;

use std::cell::{Cell as Slot, OnceCell, Ref, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use glib::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use mines_engine::control::Command;
use mines_engine::dealer::{self, DealError};
use mines_engine::recording::Kind;
use mines_engine::{Action, Cell, Change, Game, Layout, Recording, Setup, Status};
use records::mines::GameUid;
use shell::task::Task;

use crate::board::{Input, SharedGame};
use crate::settings;
use clock::Clock;
pub use saved::Saved;

/// What has just happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, glib::Boxed)]
#[boxed_type(name = "MinesUpdate")]
pub enum Update {
    /// There is another game, new or taken up again.
    Started,
    /// A move changed the board, and may have ended the game.
    Played(Change),
    Undone,
    /// The game was paused or resumed.
    Paused,
    /// Mines are being dealt off the main loop.
    Dealing,
    DealFailed(DealError),
    /// The game has lost its rank.
    Unranked,
}

struct State {
    uid: GameUid,
    recording: Recording,
    clock: Clock,
    /// Whether this is a later attempt at a Board of the Day.
    is_repeat: bool,
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Session {
        pub(super) state: OnceCell<RefCell<State>>,
        pub game: OnceCell<SharedGame>,
        pub paused: Slot<bool>,
        pub deal: RefCell<Option<Task>>,
        /// What the player did while the mines were being dealt.
        pub waiting: RefCell<VecDeque<(Command, Cell)>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Session {
        const NAME: &'static str = "MinesSession";
        type Type = super::Session;
    }

    impl ObjectImpl for Session {
        fn signals() -> &'static [Signal] {
            static SIGNALS: OnceLock<[Signal; 1]> = OnceLock::new();
            SIGNALS.get_or_init(|| {
                [Signal::builder("update")
                    .param_types([Update::static_type()])
                    .build()]
            })
        }
    }
}

glib::wrapper! {
    pub struct Session(ObjectSubclass<imp::Session>);
}

impl Default for Session {
    /// A new game at the chosen level.
    fn default() -> Self {
        glib::Object::new()
    }
}

impl Session {
    /// Calls `updated` after everything that happens, for as long as `owner` lives.
    pub fn watch<O: IsA<glib::Object>>(
        &self,
        owner: &O,
        updated: impl Fn(&O, &Session, Update) + 'static,
    ) {
        let weak = owner.downgrade();
        let handler = glib::closure_local!(move |session: Session, update: Update| {
            if let Some(owner) = weak.upgrade() {
                updated(&owner, &session, update);
            }
        });
        shell::signals::end_with(owner, self, self.connect_closure("update", false, handler));
    }

    /// The board. Let go of it before calling anything that changes the session.
    pub fn game(&self) -> Ref<'_, Game> {
        self.shared_game().borrow()
    }

    /// The board, for a widget to show. Every game of the session is in this one place.
    pub fn shared_game(&self) -> &SharedGame {
        let blank = || Rc::new(RefCell::new(Game::new(self.setup().spec)));
        self.imp().game.get_or_init(blank)
    }

    pub fn recording(&self) -> Ref<'_, Recording> {
        Ref::map(self.state().borrow(), |state| &state.recording)
    }

    pub fn setup(&self) -> Setup {
        self.recording().setup
    }

    /// Tells this game from all others, through saves and undos.
    pub fn uid(&self) -> GameUid {
        self.state().borrow().uid
    }

    pub fn status(&self) -> Status {
        self.game().status()
    }

    pub fn elapsed(&self) -> Duration {
        self.state().borrow().clock.elapsed(Instant::now())
    }

    pub fn is_clock_running(&self) -> bool {
        self.state().borrow().clock.is_running()
    }

    pub fn is_paused(&self) -> bool {
        self.imp().paused.get()
    }

    pub fn is_dealing(&self) -> bool {
        self.imp().deal.borrow().is_some()
    }

    /// The cell that was opened first.
    pub fn first_click(&self) -> Option<Cell> {
        let mut game = Game::new(self.setup().spec);
        self.recording().events.iter().find_map(|event| {
            match (&event.kind, event.kind.apply(&mut game)) {
                (Kind::Play(action), Ok(Change::Opened(_))) => Some(action.cell()),
                _ => None,
            }
        })
    }

    /// Starts a new game, which goes on from the last event of `recording`.
    pub fn start(&self, recording: Recording) {
        self.load(
            Saved {
                uid: GameUid(rand::random()),
                recording,
            },
            false,
        );
    }

    /// Takes up a saved game, paused if its clock had started.
    pub fn restore(&self, saved: Saved) {
        self.load(saved, true);
    }

    /// The game as it would be if it were paused now.
    pub fn save(&self) -> Saved {
        let mut recording = self.recording().clone();
        if self.status() == Status::Playing && !self.is_paused() {
            recording.push(self.clock_ms(), Kind::Pause);
        }
        Saved {
            uid: self.uid(),
            recording,
        }
    }

    pub fn input(&self, input: Input) {
        match input {
            Input::Command(command, cell) => self.command(command, cell),
            _ if !self.is_live() => {}
            Input::Pointer(point) => self.record(Kind::Pointer(point)),
            Input::Hold(hold) => self.record(Kind::Hold(hold)),
            Input::Miss(click) => self.record(Kind::Miss(click)),
        }
    }

    pub fn command(&self, command: Command, cell: Cell) {
        if !self.is_live() {
            return;
        }
        if self.is_dealing() {
            // Clicks at a board that is not there yet would be blind guesses.
            if self.status() == Status::Playing {
                self.imp().waiting.borrow_mut().push_back((command, cell));
            }
            return;
        }
        let (setup, action) = (
            self.setup(),
            command.action(&self.game(), cell, settings::options()),
        );
        if dealer::is_slow(&setup, &self.game(), action) {
            self.deal_slowly(action);
        } else {
            let dealt = dealer::prepare(&setup, &self.game(), action, &AtomicBool::new(false));
            self.play(dealt, action);
        }
    }

    /// Gives up the move that is waiting for its mines.
    pub fn cancel_deal(&self) {
        if self.stop_dealing() {
            self.announce(Update::DealFailed(DealError::Cancelled));
        }
    }

    /// A win is final; anything else can be taken back.
    pub fn can_undo(&self) -> bool {
        self.game().can_undo()
            && self.status() != Status::Won
            && !self.is_paused()
            && !self.is_dealing()
    }

    pub fn undo(&self) {
        if self.can_undo() {
            self.shared_game().borrow_mut().undo();
            self.record(Kind::Undo);
            self.announce(Update::Undone);
        }
    }

    /// Notes that the player is being shown more than the board, which unranks an unfinished game.
    pub fn note_help(&self) {
        if !self.status().is_over() && !self.recording().was_helped() {
            self.record(Kind::Help);
            self.announce(Update::Unranked);
        }
    }

    /// Notes that the day's one ranked attempt at this board was another game.
    pub fn note_repeat(&self) {
        if !std::mem::replace(&mut self.state().borrow_mut().is_repeat, true) {
            self.announce(Update::Unranked);
        }
    }

    pub fn is_ranked(&self) -> bool {
        self.recording().is_ranked() && !self.state().borrow().is_repeat
    }

    pub fn set_paused(&self, paused: bool) {
        if paused == self.is_paused() || self.status().is_over() {
            return;
        }
        if paused {
            let drops_a_move = self.stop_dealing();
            if self.status() == Status::Playing {
                if drops_a_move {
                    // Only a click on a mine has to wait, so the player now knows of one.
                    self.record(Kind::Help);
                }
                self.run_clock(false);
                self.record(Kind::Pause);
            }
        }
        self.imp().paused.set(paused);
        self.announce(Update::Paused);
    }

    fn state(&self) -> &RefCell<State> {
        self.imp().state.get_or_init(|| {
            let recording = Recording::new(settings::new_setup(settings::spec()));
            RefCell::new(State {
                uid: GameUid(rand::random()),
                recording,
                clock: Clock::default(),
                is_repeat: false,
            })
        })
    }

    fn is_live(&self) -> bool {
        !self.is_paused() && !self.status().is_over()
    }

    fn clock_ms(&self) -> u32 {
        self.elapsed().as_millis().try_into().unwrap_or(u32::MAX)
    }

    fn load(&self, Saved { uid, recording }: Saved, pause: bool) {
        self.stop_dealing();
        let game = recording
            .game()
            .expect("a recording should be checked where it is read");
        let clock = Clock::stopped_at(Duration::from_millis(recording.end_ms().into()));
        self.imp()
            .paused
            .set(pause && game.status() == Status::Playing);
        self.shared_game().replace(game);
        self.state().replace(State {
            uid,
            recording,
            clock,
            is_repeat: false,
        });
        self.announce(Update::Started);
    }

    fn record(&self, kind: Kind) {
        let ms = self.clock_ms();
        let recording = &mut self.state().borrow_mut().recording;
        // While the clock stands, only the pointer's latest place matters.
        if matches!(kind, Kind::Pointer(_)) {
            recording
                .events
                .pop_if(|last| last.ms == ms && matches!(last.kind, Kind::Pointer(_)));
        }
        recording.push(ms, kind);
    }

    fn deal_slowly(&self, action: Action) {
        let (setup, game) = (self.setup(), self.game().clone());
        let done = glib::clone!(
            #[weak(rename_to = session)]
            self,
            move |dealt| {
                session.imp().deal.take();
                session.play(dealt, action);
                for (command, cell) in session.imp().waiting.take() {
                    session.command(command, cell);
                }
            }
        );
        let task = Task::spawn(
            move |cancel| dealer::prepare(&setup, &game, action, cancel),
            done,
        );
        self.imp().deal.replace(Some(task));
        self.announce(Update::Dealing);
    }

    fn stop_dealing(&self) -> bool {
        self.imp().waiting.take();
        self.imp().deal.take().is_some()
    }

    fn play(&self, dealt: Result<Option<Layout>, DealError>, action: Action) {
        let layout = match dealt {
            Ok(layout) => layout,
            Err(error) => return self.announce(Update::DealFailed(error)),
        };
        let mut change = Change::Nothing;
        for kind in layout
            .map(Kind::Lay)
            .into_iter()
            .chain([Kind::Play(action)])
        {
            self.record(kind.clone());
            change = kind
                .apply(&mut self.shared_game().borrow_mut())
                .expect("the dealer's mines should fit the board");
        }
        if self.status().is_over() {
            // The result is the time of the last move, exactly as a replay will find it.
            let mut state = self.state().borrow_mut();
            state.clock = Clock::stopped_at(Duration::from_millis(state.recording.end_ms().into()));
        }
        if change != Change::Nothing {
            self.announce(Update::Played(change));
        }
    }

    fn run_clock(&self, running: bool) {
        let clock = &mut self.state().borrow_mut().clock;
        *clock = clock.running(running, Instant::now());
    }

    /// Brings the clock in line with the game, then tells everyone.
    fn announce(&self, update: Update) {
        self.run_clock(self.status() == Status::Playing && !self.is_paused() && !self.is_dealing());
        self.emit_by_name::<()>("update", &[&update]);
    }
}
