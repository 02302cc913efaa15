//! The game being played: its board, clock and recording.
//!
//! Every move goes in through [`Session::input`], and everything that shows,
//! speaks or stores the game follows from the [`Update`]s that come out.

use std::cell::{Cell as Slot, OnceCell, Ref, RefCell};
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use glib::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use mines_engine::control::Command;
use mines_engine::dealer::{self, DealError};
use mines_engine::recording::{Click, Event, Hold, Kind, Point};
use mines_engine::{Action, Cell, Change, Game, Layout, Level, Recording, Setup, Status};
use records::mines::GameUid;
use shell::signals::notify_changes;
use shell::task::{self, Job};

use super::Settings;
use super::clock::Clock;
use super::saved::Saved;

/// A game that its owner changes and a board shows.
pub type SharedGame = Rc<RefCell<Game>>;

/// What the player did on the board.
#[derive(Clone, Copy, Debug, glib::Boxed)]
#[boxed_type(name = "MinesInput")]
pub enum Input {
    Command(Command, Cell),
    Pointer(Point),
    Hold(Hold),
    Miss(Click),
}

/// What has just happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, glib::Boxed)]
#[boxed_type(name = "MinesUpdate")]
pub enum Update {
    /// There is another game, new or taken up again.
    Started,
    /// The game before this one is worth having back, and can be.
    LeftBehind,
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

impl State {
    fn of(Saved { uid, recording }: Saved) -> Self {
        Self {
            clock: Clock::stopped_at(Duration::from_millis(recording.end_ms().into())),
            uid,
            recording,
            is_repeat: false,
        }
    }
}

/// The boolean properties, of which any update may change some.
const FLAGS: [&str; 9] = [
    "paused",
    "shown",
    "over",
    "unfinished",
    "pocket",
    "can-undo",
    "has-mines",
    "has-code",
    "first-deal",
];

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Session)]
    pub struct Session {
        #[property(get)]
        pub(super) paused: Slot<bool>,
        #[property(name = "shown", get = |it: &Self| !it.paused.get())]
        #[property(name = "over", get = |it: &Self| it.obj().status().is_over())]
        #[property(name = "unfinished", get = |it: &Self| !it.obj().status().is_over())]
        #[property(name = "pocket", get = |it: &Self| it.obj().setup().spec == Level::Pocket.spec())]
        #[property(name = "can-undo", get = Self::can_undo)]
        #[property(name = "has-mines", get = |it: &Self| it.obj().game().layout().is_some())]
        #[property(name = "has-code", get = Self::has_code)]
        #[property(name = "first-deal", get = Self::is_first_deal)]
        flags: PhantomData<bool>,
        pub(super) told_flags: Slot<[bool; FLAGS.len()]>,
        pub(super) parts: OnceCell<(Settings, RefCell<State>, SharedGame)>,
        pub(super) dealing: Job,
        /// What the player did while the mines were being dealt.
        pub(super) waiting: RefCell<VecDeque<(Command, Cell)>>,
        /// The game that [`Update::LeftBehind`] was about.
        pub(in crate::model) left: RefCell<Option<Saved>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Session {
        const NAME: &str = "MinesSession";
        type Type = super::Session;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Session {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 3]> = LazyLock::new(|| {
                [
                    Signal::builder("update")
                        .param_types([Update::static_type()])
                        .build(),
                    Signal::builder("given-up")
                        .param_types([Saved::static_type()])
                        .build(),
                    Signal::builder("brought-back")
                        .param_types([u64::static_type()])
                        .build(),
                ]
            });
            &*SIGNALS
        }
    }

    impl Session {
        /// A win is final; anything else can be taken back.
        fn can_undo(&self) -> bool {
            let (session, is_busy) = (self.obj(), self.paused.get() || self.dealing.is_running());
            session.game().can_undo() && session.status() != Status::Won && !is_busy
        }

        /// Until then, the mines depend on where the first click will be.
        fn has_code(&self) -> bool {
            self.obj().has_mines() || self.obj().setup().start.is_some()
        }

        fn is_first_deal(&self) -> bool {
            self.dealing.is_running() && self.obj().status() == Status::Ready
        }
    }
}

glib::wrapper! {
    /// Emits `update` after everything that happens, `given-up` with a ranked game that was
    /// left after real play, and `brought-back` with the id of a left game that goes on.
    pub struct Session(ObjectSubclass<imp::Session>);
}

impl Session {
    /// A new game at the chosen level.
    pub fn new(settings: Settings) -> Self {
        let (session, setup) = (
            glib::Object::new::<Self>(),
            settings.new_setup(settings.spec()),
        );
        let (state, game) = (
            State::of(Saved::new(Recording::new(setup))),
            Game::new(setup.spec),
        );
        session
            .imp()
            .parts
            .get_or_init(|| (settings, state.into(), Rc::new(game.into())));
        notify_changes(&session, FLAGS, &session.imp().told_flags);
        shell::settings::watch(session.settings(), None, &session, |it, _| {
            it.follow_settings()
        });
        session
    }

    /// Calls `updated` after everything that happens, for as long as `owner` lives.
    pub fn watch<O: ObjectType>(&self, owner: &O, updated: impl Fn(&O, Update) + 'static) {
        shell::signals::watch_with(self, "update", owner, updated);
    }

    pub fn settings(&self) -> &Settings {
        &self.parts().0
    }

    /// The board. Let go of it before calling anything that changes the session.
    pub fn game(&self) -> Ref<'_, Game> {
        self.shared_game().borrow()
    }

    /// The board, for a widget to show. Every game of the session is in this one place.
    pub fn shared_game(&self) -> &SharedGame {
        &self.parts().2
    }

    pub fn recording(&self) -> Ref<'_, Recording> {
        Ref::map(self.state().borrow(), |state| &state.recording)
    }

    pub fn setup(&self) -> Setup {
        self.recording().setup
    }

    /// Tells this game from all others, through saves, and through undos but that of a ranked loss.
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

    pub fn is_dealing(&self) -> bool {
        self.imp().dealing.is_running()
    }

    /// The cell that was opened first.
    pub fn first_click(&self) -> Option<Cell> {
        self.recording().first_click()
    }

    /// The game as it would be if it were paused now.
    pub fn save(&self) -> Saved {
        let mut recording = self.recording().clone();
        recording.events.extend(self.pause_now());
        Saved {
            uid: self.uid(),
            recording,
        }
    }

    /// The event that would stop the game's clock, if that has to be stopped.
    pub(super) fn pause_now(&self) -> Option<Event> {
        (self.status() == Status::Playing && !self.paused()).then(|| Event {
            ms: self.clock_ms().max(self.recording().end_ms()),
            kind: Kind::Pause,
        })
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

    fn command(&self, command: Command, cell: Cell) {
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
        let setup = self.setup();
        for action in self.moves(command, cell) {
            if dealer::is_slow(&setup, &self.game(), action) {
                self.deal_slowly(action);
            } else {
                let dealt = dealer::prepare(&setup, &self.game(), action, &AtomicBool::new(false));
                self.play(dealt, action);
            }
        }
    }

    /// Gives up the move that is waiting for its mines.
    pub fn cancel_deal(&self) {
        if self.stop_dealing() {
            self.emit_update(Update::DealFailed(DealError::Cancelled));
        }
    }

    pub fn undo(&self) {
        if self.can_undo() {
            if self.status() == Status::Lost {
                self.part_from_result();
            }
            self.shared_game().borrow_mut().undo();
            self.record(Kind::Undo);
            self.emit_update(Update::Undone);
        }
    }

    /// Lets a ranked game's result stand in the records. What follows is another game.
    pub(super) fn part_from_result(&self) {
        if self.is_ranked() {
            self.state().borrow_mut().uid = GameUid(rand::random());
        }
    }

    /// Notes that the player is being shown more than the board, which unranks an unfinished game.
    pub fn note_help(&self) {
        if !self.status().is_over() && !self.recording().was_helped() {
            self.record(Kind::Help);
            self.emit_update(Update::Unranked);
        }
    }

    /// Notes that the day's one ranked attempt at this board was another game.
    pub fn note_repeat(&self) {
        if !std::mem::replace(&mut self.state().borrow_mut().is_repeat, true) {
            self.emit_update(Update::Unranked);
        }
    }

    pub fn is_ranked(&self) -> bool {
        self.recording().is_ranked() && !self.state().borrow().is_repeat
    }

    pub fn pause_if_running(&self) {
        if self.status() == Status::Playing {
            self.set_paused(true);
        }
    }

    pub fn set_paused(&self, paused: bool) {
        if paused == self.paused() || self.status().is_over() {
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
        self.emit_update(Update::Paused);
    }

    fn parts(&self) -> &(Settings, RefCell<State>, SharedGame) {
        self.imp().parts.get().expect("set by the constructor")
    }

    fn state(&self) -> &RefCell<State> {
        &self.parts().1
    }

    fn is_live(&self) -> bool {
        !self.paused() && !self.status().is_over()
    }

    fn clock_ms(&self) -> u32 {
        self.elapsed().as_millis().try_into().unwrap_or(u32::MAX)
    }

    /// Goes on from the last event of a game, with a pause if it has begun and `pause` asks for one.
    pub(super) fn load(&self, saved: Saved, pause: bool) {
        self.stop_dealing();
        self.imp().left.take();
        let game = saved
            .recording
            .game()
            .expect("a recording should be checked where it is read");
        self.imp()
            .paused
            .set(pause && game.status() == Status::Playing);
        self.shared_game().replace(game);
        self.state().replace(State::of(saved));
        self.emit_update(Update::Started);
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
        let session = self.clone();
        self.imp().dealing.start(async move {
            let dealt =
                task::run_cancellable(move |cancel| dealer::prepare(&setup, &game, action, cancel))
                    .await;
            let waiting = session.imp().waiting.take();
            session.stop_dealing();
            session.play(dealt, action);
            waiting
                .into_iter()
                .for_each(|(command, cell)| session.command(command, cell));
        });
        self.emit_update(Update::Dealing);
    }

    fn stop_dealing(&self) -> bool {
        self.imp().waiting.take();
        self.imp().dealing.cancel()
    }

    fn play(&self, dealt: Result<Option<Layout>, DealError>, action: Action) {
        let layout = match dealt {
            Ok(layout) => layout,
            Err(error) => return self.emit_update(Update::DealFailed(error)),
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
            self.emit_update(Update::Played(change));
        }
    }

    fn run_clock(&self, running: bool) {
        let clock = &mut self.state().borrow_mut().clock;
        *clock = clock.running(running, Instant::now());
    }

    /// Brings the clock in line with the game, then tells everyone.
    fn emit_update(&self, update: Update) {
        self.run_clock(self.status() == Status::Playing && !self.paused() && !self.is_dealing());
        notify_changes(self, FLAGS, &self.imp().told_flags);
        self.emit_by_name::<()>("update", &[&update]);
    }
}
