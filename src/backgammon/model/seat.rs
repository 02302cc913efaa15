//! The person at this screen: from clicks, keys and typed lines to actions.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::LazyLock;

use backgammon_engine::OFF;
use backgammon_engine::formats::notation;
use backgammon_engine::rules::{Action, PerSide, Phase, RuleError, Side, Turn};
use gio::prelude::SettingsExt;
use glib::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use shell::i18n::{gettext_f, pgettext, sentences};
use shell::signals;

use super::clicks::{self, AutoMove, Hand, Intent};
use super::look::Numbering;
use super::scene::{DieFace, Input, Scene, Spot};
use super::{Session, Tutor, Update, view, words};

/// What the entry is open for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    Move,
    Dice(Side),
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Seat)]
    pub struct Seat {
        #[property(get, construct_only)]
        session: OnceCell<Session>,
        #[property(get, construct_only)]
        tutor: OnceCell<Tutor>,
        /// The place of the selected checker.
        pub(super) selected: Cell<Option<u8>>,
        pub(super) typing: Cell<Option<Typing>>,
        /// What the status line says in place of the prompt: a refusal, or advice.
        pub(super) notice: RefCell<Option<String>>,
        /// Whether the smaller die leads in this turn.
        pub(super) is_swapped: Cell<bool>,
        /// Whether the board takes no input, as after a lesson.
        #[property(get, set)]
        locked: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Seat {
        const NAME: &str = "BackgammonSeat";
        type Type = super::Seat;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Seat {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 2]> = LazyLock::new(|| {
                [
                    Signal::builder("changed").build(),
                    Signal::builder("speak")
                        .param_types([String::static_type()])
                        .build(),
                ]
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    /// Emits `changed`, and `speak` with what a screen reader should say.
    pub struct Seat(ObjectSubclass<imp::Seat>);
}

impl Seat {
    pub fn new(session: &Session) -> Self {
        let tutor = Tutor::new(session);
        let seat: Self = glib::Object::builder()
            .property("session", session)
            .property("tutor", &tutor)
            .build();
        session.watch(&seat, |seat, update| match update {
            Update::DiceWanted(side) => seat.start_typing(Typing::Dice(side)),
            Update::Amended => {}
            Update::Played { entries, .. } if entries.is_empty() => seat.clear(),
            _ => {
                seat.imp().is_swapped.take();
                seat.clear();
            }
        });
        signals::watch(&**session.settings(), "changed::dice", &seat, Self::clear);
        signals::watch_with(&tutor, "advised", &seat, |seat, text: String| {
            seat.imp().selected.take();
            let why = seat.tutor().card().map(|card| card.text);
            let why = why.filter(|why| !why.is_empty());
            seat.speak(&sentences([text.clone()].into_iter().chain(why)));
            seat.show(text);
        });
        seat
    }

    pub fn typing(&self) -> Option<Typing> {
        self.imp().typing.get()
    }

    pub fn notice(&self) -> Option<String> {
        self.imp().notice.borrow().clone()
    }

    /// The board, with the selection, the marks that are turned on, and any advice.
    pub(super) fn scene(&self) -> Scene {
        let session = self.session();
        let (state, settings) = (session.state(), session.settings());
        let mut scene = view::scene(&state, self.imp().selected.get());
        if let Some(die) = self.leading_die() {
            view::lead_with(&mut scene, die);
        }
        if settings.boolean("last-move") {
            view::mark_last_move(&mut scene, &state);
        }
        if settings.boolean("guides") || session.is_lent() {
            view::add_guides(&mut scene, &state);
        }
        self.tutor().draw_on(&mut scene);
        scene
    }

    /// The die that a click plays, while there are two to choose from.
    pub(super) fn leading_die(&self) -> Option<u8> {
        let side = self.session().state().speaker();
        let turn = self
            .turn()
            .filter(|it| !it.is_complete() && self.phase() == Phase::Move(side))?;
        self.hand(&turn, side, &[]).leading_die()
    }

    /// The player's hand, with no checker in it.
    pub(super) fn hand<'a>(&self, turn: &'a Turn, side: Side, dice: &'a [DieFace]) -> Hand<'a> {
        let session = self.session();
        Hand {
            turn,
            side,
            selected: None,
            dice,
            auto_move: match session.is_lent() {
                true => AutoMove::Always,
                false => session.settings().auto_move(),
            },
            is_swapped: self.imp().is_swapped.get(),
        }
    }

    /// Shows and speaks `text` in place of the prompt, until something happens.
    pub fn say(&self, text: String) {
        self.speak(&text);
        self.show(text);
    }

    pub(super) fn speak(&self, text: &str) {
        self.emit_by_name::<()>("speak", &[&text]);
    }

    fn show(&self, notice: String) {
        self.imp().notice.replace(Some(notice));
        self.emit_by_name::<()>("changed", &[]);
    }

    /// Plays `action`, or says why not.
    pub fn play(&self, action: Action) {
        let side = self.session().state().speaker();
        if !self.locked() {
            self.explain(self.session().play(side, action));
        }
    }

    /// Like [`Self::play`], for what cannot be taken back: the tutor sees it first.
    pub fn commit(&self, action: Action) {
        let seat = self.clone();
        self.tutor()
            .check(Some(action.clone()), move || seat.play(action));
    }

    /// Answers whichever offer is on the table.
    pub fn answer_offer(&self, accepts: bool) {
        let is_resignation = matches!(self.phase(), Phase::Resigning(_));
        self.commit(match (is_resignation, accepts) {
            (true, true) => Action::AcceptResignation,
            (true, false) => Action::DeclineResignation,
            (false, true) => Action::Take,
            (false, false) => Action::Pass,
        });
    }

    /// Rolls, if a roll is due from this screen.
    pub fn roll(&self) {
        let (seat, speaker) = (self.clone(), self.session().state().speaker());
        let throw = move |side| seat.explain(seat.session().throw_dice(side));
        match self.phase() {
            _ if self.locked() => {}
            Phase::Opening => throw(speaker),
            Phase::Roll(side) if side == speaker => self.tutor().check(None, move || throw(side)),
            // The entry for the computer's dice was closed.
            Phase::Roll(side) if self.session().dice_are_typed() => throw(side),
            _ => {}
        }
    }

    pub fn next_game(&self) {
        let session = self.session();
        if session.state().play().winner().is_some() {
            session.replace(session.settings().new_match());
        } else {
            self.play(Action::NextGame);
        }
    }

    /// Says whether the play key was used; if not, it is a click on the board's cursor.
    pub fn press(&self, key: &str, has_cursor: bool) -> bool {
        let is_decided = self.session().state().play().winner().is_some();
        let is_complete = self.turn().is_some_and(|turn| turn.is_complete());
        match (key, self.phase()) {
            ("roll", Phase::Over) if !is_decided => self.next_game(),
            ("roll", Phase::Opening | Phase::Roll(_)) => self.roll(),
            ("confirm", Phase::Move(_)) if is_complete || !has_cursor => {
                self.commit(Action::EndTurn)
            }
            _ => return !has_cursor,
        }
        true
    }

    pub fn point(&self, input: Input) {
        let speaker = self.session().state().speaker();
        match (self.phase(), input, self.turn()) {
            // The board shows the tutor's two plays, and not the turn.
            (Phase::Move(_), ..) if self.tutor().is_warning() => {}
            (Phase::Roll(side), Input::Click(Spot::Cube), _) if side == speaker => {
                self.commit(Action::Double)
            }
            (Phase::Opening | Phase::Roll(_), Input::Click(_), _) => self.roll(),
            (Phase::Move(side), _, Some(turn)) if side == speaker => {
                self.move_checker(&turn, side, input)
            }
            _ => {}
        }
    }

    /// Escape: stops typing, and drops the selection and any advice.
    pub fn cancel(&self) {
        self.tutor().dismiss();
        self.clear();
    }

    pub fn type_move(&self) {
        let side = self.session().state().speaker();
        match self.session().try_action(side, Action::Move(Vec::new())) {
            Ok(_) => self.start_typing(Typing::Move),
            Err(error) => self.explain(Err(error)),
        }
    }

    /// Takes a line from the entry.
    pub fn enter(&self, text: &str) {
        match (self.typing(), self.turn()) {
            _ if text.trim().is_empty() => self.cancel(),
            (Some(Typing::Dice(side)), _) => self.explain(self.enter_dice(side, text)),
            (Some(Typing::Move), Some(turn)) => {
                match clicks::typed_or_why(&turn, self.numbering(), text) {
                    Ok(steps) => self.play(Action::Move(steps)),
                    Err(why) => self.say(why),
                }
            }
            _ => {}
        }
    }

    fn enter_dice(&self, side: Side, text: &str) -> Result<(), RuleError> {
        let dice = notation::parse_dice(text).ok_or(RuleError::BadDie)?;
        let near = self.session().state().near();
        self.session().play(
            side,
            match self.phase() {
                Phase::Opening => {
                    Action::OpeningRoll(PerSide::seen_by(near, dice.first(), dice.second()))
                }
                _ => Action::Roll(dice),
            },
        )
    }

    fn phase(&self) -> Phase {
        self.session().state().phase()
    }

    fn turn(&self) -> Option<Turn> {
        self.session().state().game().turn().cloned()
    }

    fn numbering(&self) -> Numbering {
        self.session().settings().look().numbering
    }

    fn explain(&self, result: Result<(), RuleError>) {
        if let Err(error) = result {
            self.say(words::rule_error(error, self.numbering()));
        }
    }

    fn move_checker(&self, turn: &Turn, side: Side, input: Input) {
        let dice = self.scene().dice;
        let hand = Hand {
            selected: self.imp().selected.get(),
            ..self.hand(turn, side, &dice)
        };
        match hand.take(input) {
            Intent::Select(place) => self.select(turn, place),
            Intent::Move(steps) => self.play(Action::Move(steps)),
            Intent::SwapDice => {
                self.imp().is_swapped.set(!hand.is_swapped);
                self.clear();
                let die = self.leading_die().unwrap_or_default().to_string();
                self.speak(&gettext_f("The {die} is played first.", &[("die", &die)]));
            }
            Intent::Confirm => self.commit(Action::EndTurn),
            Intent::Refuse(why) => {
                if !matches!(input, Input::Click(_)) {
                    self.imp().selected.take();
                }
                self.say(words::illegal_move(why, self.numbering()));
            }
        }
    }

    fn select(&self, turn: &Turn, place: Option<u8>) {
        if self.imp().selected.replace(place) == place {
            return;
        }
        self.imp().notice.take();
        self.emit_by_name::<()>("changed", &[]);
        if let Some(from) = place {
            let label = |to| match to {
                OFF => pgettext("where a checker can move", "off the board"),
                point => self.numbering().label(point).to_string(),
            };
            let targets = turn
                .targets(from)
                .into_iter()
                .map(label)
                .collect::<Vec<_>>()
                .join(", ");
            // Translators: spoken when a checker is selected; a list of point numbers follows.
            let text = gettext_f("Can move to {targets}", &[("targets", &targets)]);
            self.speak(&text);
        }
    }

    fn start_typing(&self, typing: Typing) {
        self.imp().notice.take();
        self.imp().typing.set(Some(typing));
        self.emit_by_name::<()>("changed", &[]);
    }

    fn clear(&self) {
        let imp = self.imp();
        imp.selected.take();
        imp.notice.take();
        imp.typing.take();
        self.emit_by_name::<()>("changed", &[]);
    }
}
