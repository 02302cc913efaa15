//! What is done for the player: whatever leaves no choice and, once asked for, the rest of a race.

use std::cell::{Cell, OnceCell};
use std::sync::LazyLock;
use std::time::Duration;

use backgammon_engine::analysis::{self, Depth};
use backgammon_engine::rules::{Action, Event, Game, Phase, Side, Turn};
use backgammon_engine::{BAR, Position};
use gio::prelude::SettingsExt;
use glib::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use shell::i18n::gettext;
use shell::signals;
use shell::task::{self, Job};

use super::card::Card;
use super::status::Choice;
use super::{Seat, Session, Update, computer, words};

/// How long a roll that cannot be played stays on the board, at the least.
const STUCK_PAUSE: Duration = Duration::from_millis(700);
/// The leader's chance at which a race is decided, and that below which it is open again.
const DECIDED: f32 = 0.995;
const REOPENED: f32 = 0.9;
const KEYS: [&str; 7] = [
    "dice",
    "confirm-turn",
    "forced-moves",
    "auto-roll",
    "skip-closed-out",
    "offer-bear-off",
    "offer-finish",
];

/// What is about to happen by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chore {
    Roll,
    ForcedStep,
    BestPlay,
    /// Ends a turn that was played for the player.
    EndTurn,
    /// Ends the player's own turn, past the tutor.
    Confirm,
    AcceptResignation,
    NextGame,
}

/// How much of a race is played for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Help {
    /// The checkers; the cube stays the player's.
    BearOff,
    Finish,
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Automatic)]
    pub struct Automatic {
        #[property(get, construct_only)]
        seat: OnceCell<Seat>,
        /// Whether there is an offer to take up, or help to stop.
        #[property(get, set)]
        can_play_out: Cell<bool>,
        pub(super) chore: Cell<Option<Chore>>,
        pub(super) offered: Cell<Option<Help>>,
        pub(super) accepted: Cell<Option<Help>>,
        pub(super) is_declined: Cell<bool>,
        pub(super) doing: Job,
        pub(super) judging: Job,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Automatic {
        const NAME: &str = "BackgammonAutomatic";
        type Type = super::Automatic;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Automatic {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> =
                LazyLock::new(|| [Signal::builder("changed").build()]);
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    /// Emits `changed`.
    pub struct Automatic(ObjectSubclass<imp::Automatic>);
}

impl Automatic {
    pub fn new(seat: &Seat) -> Self {
        let automatic: Self = glib::Object::builder().property("seat", seat).build();
        let session = seat.session();
        session.watch(&automatic, |automatic, update| match update {
            Update::Amended | Update::DiceWanted(_) => {}
            Update::Played { .. } => automatic.follow(),
            Update::Replaced(_) | Update::OpponentChanged => {
                automatic.forget_race();
                automatic.follow();
            }
        });
        for key in KEYS {
            let signal = format!("changed::{key}");
            signals::watch(&**session.settings(), &signal, &automatic, Self::follow);
        }
        automatic.follow();
        automatic
    }

    pub fn chore(&self) -> Option<Chore> {
        self.imp().chore.get()
    }

    /// Takes up the offer, or stops what it started.
    pub fn toggle(&self) {
        let imp = self.imp();
        let is_idle = imp.accepted.get().is_none();
        imp.accepted.set(imp.offered.get().filter(|_| is_idle));
        self.schedule();
    }

    pub fn stop(&self) {
        self.imp().accepted.take();
        self.schedule();
    }

    /// Makes no more offers in this game.
    pub fn decline(&self) {
        self.imp().is_declined.set(true);
        self.tell();
    }

    pub(super) fn card(&self) -> Option<Card> {
        let imp = self.imp();
        let is_accepted = imp.accepted.get().is_some();
        let offered = imp.offered.get().filter(|_| !imp.is_declined.get());
        let (title, offer) = match imp.accepted.get().or(offered)? {
            Help::BearOff => (gettext("All Checkers Are Home"), gettext("Bear Off for Me")),
            Help::Finish => (gettext("The Race Is Decided"), gettext("Finish for Me")),
        };
        let label = if is_accepted { gettext("Stop") } else { offer };
        Some(Card {
            title,
            buttons: vec![Choice::new(label, "win.play-out")],
            close: (!is_accepted).then(|| Choice::new(gettext("No Thanks"), "game.decline")),
            ..Card::default()
        })
    }

    fn session(&self) -> Session {
        self.seat().session()
    }

    fn forget_race(&self) {
        let imp = self.imp();
        imp.judging.cancel();
        imp.offered.take();
        imp.accepted.take();
        imp.is_declined.take();
    }

    fn follow(&self) {
        let session = self.session();
        let game = session.state().game().clone();
        let has_contact = game.board().position(Side::White).has_contact();
        // Across a network it would be the engine's help against a person.
        if has_contact || session.over() || !session.local() || session.is_lent() {
            self.forget_race();
        } else {
            self.imp().judging.start(self.clone().judge_race(game));
        }
        self.schedule();
    }

    async fn judge_race(self, game: Game) {
        let (imp, session) = (self.imp(), self.session());
        let side = session.state().speaker();
        // The board of the turn's start, so that an unconfirmed step makes no offer.
        let start = game.snapshot().board.position(side);
        let chance = task::run(move || analysis::chances(&game, side).win()).await;
        let (lead, settings) = (chance.max(1.0 - chance), session.settings());
        imp.offered.set(match () {
            _ if start.has_contact() => None,
            _ if lead >= DECIDED && settings.boolean("offer-finish") => Some(Help::Finish),
            _ if is_home(&start) && settings.boolean("offer-bear-off") => Some(Help::BearOff),
            _ => None,
        });
        if lead < REOPENED && imp.accepted.get() == Some(Help::Finish) {
            self.stop();
        }
        self.tell();
    }

    fn schedule(&self) {
        let (imp, session) = (self.imp(), self.session());
        session.set_hurried(imp.accepted.get().is_some());
        imp.chore.set(chore(&session, imp.accepted.get()));
        match self.chore() {
            Some(chore) => imp.doing.start(carry_out(self.seat(), chore)),
            None => _ = imp.doing.cancel(),
        }
        self.tell();
    }

    fn tell(&self) {
        let imp = self.imp();
        self.set_can_play_out(imp.offered.get().or(imp.accepted.get()).is_some());
        self.emit_by_name::<()>("changed", &[]);
    }
}

fn chore(session: &Session, help: Option<Help>) -> Option<Chore> {
    let (state, is_on) = (session.state(), |key| session.settings().boolean(key));
    let (game, side) = (state.game(), state.speaker());
    if session.is_lent() || state.phase().actor().is_some_and(|actor| actor != side) {
        return None;
    }
    // Of two players, only one may be home yet.
    let help = help.filter(|&it| it == Help::Finish || is_home(&game.board().position(side)));
    let is_skipped = is_on("skip-closed-out") && is_closed_out(&game.board().position(side));
    match (state.phase(), game.turn()) {
        (Phase::Over, _) => {
            let last = game.history().last()?;
            let has_forfeited = last.event == Event::Forfeited && state.is_local(last.side);
            (has_forfeited && state.play().winner().is_none()).then_some(Chore::NextGame)
        }
        (Phase::Roll(_), _) if !session.dice_are_typed() => {
            let is_plain = (is_on("auto-roll") || help.is_some()) && !can_double(game, side);
            (is_plain || is_skipped || help == Some(Help::Finish)).then_some(Chore::Roll)
        }
        (Phase::Move(_), Some(turn)) => {
            let is_forced = is_skipped || is_on("forced-moves") && turn.is_forced();
            match turn.is_complete() {
                true if is_forced || help.is_some() => Some(Chore::EndTurn),
                true => (!is_on("confirm-turn")).then_some(Chore::Confirm),
                false if help.is_some() => Some(Chore::BestPlay),
                false => is_forced.then_some(Chore::ForcedStep),
            }
        }
        // The computer offers all that it can still lose.
        (Phase::Resigning(offer), _) if help.is_some() && state.is_computer(offer.by) => {
            Some(Chore::AcceptResignation)
        }
        _ => None,
    }
}

async fn carry_out(seat: Seat, chore: Chore) {
    let session = seat.session();
    let (game, side) = (session.state().game().clone(), session.state().speaker());
    let is_untouched = game.turn().is_some_and(|turn| turn.steps().is_empty());
    let pause = computer::pause(&game, session.pace());
    glib::timeout_future(match chore {
        Chore::EndTurn | Chore::Confirm if is_untouched => pause.max(STUCK_PAUSE),
        Chore::Confirm | Chore::NextGame => Duration::ZERO,
        _ => pause,
    })
    .await;
    match chore {
        Chore::Roll => _ = session.throw_dice(side),
        Chore::ForcedStep => {
            let steps = game.turn().map(Turn::legal_steps).unwrap_or_default();
            seat.play(Action::Move(steps.into_iter().take(1).collect()));
        }
        Chore::BestPlay if !is_untouched => seat.play(Action::RestartTurn),
        Chore::BestPlay => {
            let plays = task::run(move || analysis::hint(&game, Depth::ZeroPly)).await;
            seat.play(Action::Move(plays[0].play.steps().to_vec()));
        }
        Chore::EndTurn => {
            seat.play(Action::EndTurn);
            if let Some(turn) = game.turn().filter(|_| !is_untouched && !session.over()) {
                seat.speak(&words::play(turn.start(), turn.steps()));
            }
        }
        Chore::Confirm => seat.commit(Action::EndTurn),
        Chore::AcceptResignation => seat.play(Action::AcceptResignation),
        Chore::NextGame => seat.next_game(),
    }
}

/// Whether a double is allowed, and could win more than the match needs already.
fn can_double(game: &Game, side: Side) -> bool {
    let is_dead = game
        .rules()
        .is_reached_by(game.score()[side] + game.cube().value);
    game.may_double(side).is_ok() && !is_dead
}

fn is_closed_out(position: &Position) -> bool {
    position.mine()[usize::from(BAR)] > 0 && position.theirs()[1..=6].iter().all(|&n| n >= 2)
}

fn is_home(position: &Position) -> bool {
    position.mine()[7..].iter().all(|&count| count == 0)
}
