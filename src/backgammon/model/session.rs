//! The match on the table. Whoever acts, a person, the computer or a remote player, it moves
//! on through [`Session::play`], and drawing, sound, speech and saving follow from the
//! [`Update`]s that come out.

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use backgammon_engine::rules::{Action, Board, Entry, Match, Phase, RuleError, Side};
use backgammon_engine::{Dice, Win};
use glib::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use shell::i18n::gettext;
use shell::signals;

use super::{MatchState, Opponent, Settings};

/// What has just happened.
#[derive(Clone, Debug, glib::Boxed)]
#[boxed_type(name = "BackgammonUpdate")]
pub enum Update {
    /// Another match is on the table, in place of this one.
    Replaced(Rc<MatchState>),
    /// Someone acted. A step that is not confirmed yet adds no entry.
    Played { before: Board, entries: Vec<Entry> },
    /// Someone else has the far side.
    OpponentChanged,
    /// The names, the rules, or whether the game counts.
    Amended,
    /// This side's dice are to be typed in.
    DiceWanted(Side),
}

/// Takes an action to the other machine, which checks it and answers through [`Session::receive`].
pub(super) type Referee = Rc<dyn Fn(Action)>;

/// The table, while a lesson has it.
struct Loan {
    /// The player's own match.
    kept: MatchState,
    /// What the lesson's roll shows.
    dice: Option<Dice>,
}

/// The boolean properties, of which any update may change some.
const FLAGS: [&str; 7] = [
    "local",
    "own",
    "over",
    "unfinished",
    "can-hint",
    "can-review",
    "can-take-back",
];

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Session)]
    pub struct Session {
        #[property(name = "local", get = |it: &Self| it.state.borrow().opponent() != Opponent::Remote)]
        /// Whether the table is the player's to change: no other machine or lesson has it.
        #[property(name = "own", get = |it: &Self| it.obj().local() && !it.obj().is_lent())]
        #[property(name = "over", get = |it: &Self| it.state.borrow().phase() == Phase::Over)]
        #[property(name = "unfinished", get = |it: &Self| !it.obj().over())]
        #[property(name = "can-hint", get = |it: &Self| it.obj().own() && !it.obj().over())]
        #[property(name = "can-take-back", get = |it: &Self| it.obj().can_hint() && it.state.borrow().last_choice().is_some())]
        #[property(name = "can-review", get = Self::can_review)]
        flags: PhantomData<bool>,
        /// Whether the rest of the game is only being played out.
        #[property(get, set)]
        hurried: Cell<bool>,
        pub(super) loan: RefCell<Option<Loan>>,
        pub(super) told_flags: Cell<[bool; FLAGS.len()]>,
        pub(super) settings: OnceCell<Settings>,
        pub(super) state: RefCell<MatchState>,
        pub(super) referee: RefCell<Option<Referee>>,
        /// The name of whoever is at the board, once that is known.
        pub(super) player: RefCell<Option<String>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Session {
        const NAME: &str = "BackgammonSession";
        type Type = super::Session;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Session {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> = LazyLock::new(|| {
                [Signal::builder("update")
                    .param_types([Update::static_type()])
                    .build()]
            });
            &*SIGNALS
        }
    }

    impl Session {
        /// Looking back at a game that still counts would be help.
        fn can_review(&self) -> bool {
            let state = self.state.borrow();
            let first = &state.play().games()[0];
            let has_past =
                first.outcome().is_some() || !first.history().is_empty() && !state.counts();
            has_past && (self.obj().local() || self.obj().over())
        }
    }
}

glib::wrapper! {
    /// Emits `update` after everything that happens.
    pub struct Session(ObjectSubclass<imp::Session>);
}

impl Session {
    pub fn new(settings: Settings, state: MatchState) -> Self {
        let session: Self = glib::Object::new();
        let settings = session.imp().settings.get_or_init(|| settings);
        session.imp().state.replace(state);
        for key in [
            "automatic-doubles",
            "jacoby",
            "match-length",
            "cube",
            "nackgammon",
        ] {
            signals::watch(
                &**settings,
                &format!("changed::{key}"),
                &session,
                |session| {
                    let settings = session.settings();
                    session.amend(|state| state.change_rules(settings.rules(), settings.variant()));
                },
            );
        }
        session.name_sides();
        signals::notify_changes(&session, FLAGS, &session.imp().told_flags);
        session
    }

    /// Calls `updated` after everything that happens, for as long as `owner` lives.
    pub fn watch<O: ObjectType>(&self, owner: &O, updated: impl Fn(&O, Update) + 'static) {
        signals::watch_with(self, "update", owner, updated);
    }

    pub fn settings(&self) -> &Settings {
        self.imp().settings.get().expect("set by the constructor")
    }

    /// Let go of it before anything can act.
    pub fn state(&self) -> Ref<'_, MatchState> {
        self.imp().state.borrow()
    }

    /// The match as it would be after `action`.
    pub fn try_action(&self, side: Side, action: Action) -> Result<Match, RuleError> {
        self.state().after(side, action, self.settings().rules())
    }

    pub fn play(&self, side: Side, action: Action) -> Result<(), RuleError> {
        let after = self.try_action(side, action.clone())?;
        let referee = self.imp().referee.borrow().clone();
        match referee {
            Some(referee) => referee(action),
            None => self.receive(after),
        }
        Ok(())
    }

    /// Rolls for `side`, or asks for the dice to be typed.
    pub fn throw_dice(&self, side: Side) -> Result<(), RuleError> {
        if self.dice_are_typed() {
            self.emit_update(Update::DiceWanted(side));
            return Ok(());
        }
        let roll = match self.imp().loan.borrow().as_ref().and_then(|it| it.dice) {
            Some(dice) => Action::throw(dice, self.state().phase()),
            None => self.state().game_seed().next_roll(self.state().game()),
        };
        self.play(side, roll)
    }

    pub fn dice_are_typed(&self) -> bool {
        self.settings().dice_are_typed() && self.local() && !self.is_lent()
    }

    /// The time that one step of a move is given.
    pub fn pace(&self) -> Duration {
        self.settings().pace() / if self.hurried() { 3 } else { 1 }
    }

    /// Gives the game up for `win`. Another machine knows only a forfeit for the most.
    pub fn forfeit(&self, side: Side, win: Win) -> Result<(), RuleError> {
        if !self.local() {
            return self.play(side, Action::Forfeit);
        }
        let mut play = self.state().play().clone();
        play.forfeit_for(side, win)?;
        self.receive(play);
        Ok(())
    }

    /// Goes back to the last roll that left a choice at this screen, and says whether it could.
    pub(super) fn take_back(&self) -> bool {
        let index = self.state().last_choice().filter(|_| self.can_take_back());
        let earlier = index.and_then(|index| self.state().play().before(index));
        let Some(play) = earlier else { return false };
        self.stop_counting();
        self.receive(play);
        true
    }

    /// Puts a lesson on the table, and sets the player's match aside until [`Self::give_back`].
    pub(super) fn lend(&self, lesson: MatchState, dice: Option<Dice>) {
        let kept = self.kept();
        self.imp().loan.replace(Some(Loan { kept, dice }));
        self.swap_quietly(lesson);
    }

    pub(super) fn give_back(&self) {
        if let Some(loan) = self.imp().loan.take() {
            self.swap_quietly(loan.kept);
        }
    }

    /// Whether a lesson is on the table.
    pub fn is_lent(&self) -> bool {
        self.imp().loan.borrow().is_some()
    }

    /// The player's own match, on the table or set aside.
    pub fn kept(&self) -> MatchState {
        let loan = self.imp().loan.borrow();
        loan.as_ref()
            .map_or_else(|| self.state().clone(), |it| it.kept.clone())
    }

    /// Nothing is lost by it, so there is no match to offer back.
    fn swap_quietly(&self, state: MatchState) {
        self.imp().state.replace(state);
        self.name_sides();
        self.emit_update(Update::Replaced(Rc::default()));
    }

    /// Moves on to `play`, a later state of the match on the table.
    pub(super) fn receive(&self, play: Match) {
        let before = self.state().game().board();
        let entries = self
            .imp()
            .state
            .borrow_mut()
            .move_on_to(play, shell::locale::now());
        self.emit_update(Update::Played { before, entries });
    }

    /// Puts another match on the table, and so leaves any over the network.
    pub fn replace(&self, state: MatchState) {
        self.replace_with_referee(state, None);
    }

    pub(super) fn replace_with_referee(&self, state: MatchState, referee: Option<Referee>) {
        self.leave_network();
        self.imp().referee.replace(referee);
        let old = self.imp().state.replace(state);
        let old = self.imp().loan.take().map_or(old, |loan| loan.kept);
        self.name_sides();
        self.emit_update(Update::Replaced(old.into()));
    }

    /// Like [`Self::replace_with_referee`], when the match on the table is only a copy of `state`.
    pub(super) fn rejoin(&self, mut state: MatchState, referee: Option<Referee>) {
        state.keep_log_of(self.imp().state.take());
        self.replace_with_referee(state, referee);
    }

    pub fn set_opponent(&self, opponent: Opponent) {
        if self.state().opponent() != opponent {
            self.imp().state.borrow_mut().set_opponent(opponent);
            self.name_sides();
            self.emit_update(Update::OpponentChanged);
        }
    }

    /// Whether someone on another machine is waiting for this match to go on.
    pub fn is_awaited_remotely(&self) -> bool {
        !self.local() && self.state().play().winner().is_none()
    }

    /// Ends a match over the network. It stays on the table, for two people at this screen.
    pub fn leave_network(&self) {
        if self.imp().referee.take().is_some() {
            self.set_opponent(Opponent::Person);
        }
    }

    /// Keeps this game out of the player's history.
    pub fn stop_counting(&self) {
        self.amend(MatchState::stop_counting);
    }

    /// Names the near side; an empty name is nobody's.
    pub(super) fn set_player(&self, name: String) {
        self.imp().player.replace(Some(name));
        self.amend(|state| self.name(state));
    }

    fn name_sides(&self) {
        self.name(&mut self.imp().state.borrow_mut());
    }

    fn name(&self, state: &mut MatchState) {
        let near = self.imp().player.borrow().clone();
        let near = near.unwrap_or_else(|| state.play().names[state.near()].clone());
        let far = (state.opponent() == Opponent::Computer).then(|| gettext("Computer"));
        state.set_names(near, far.unwrap_or_default());
    }

    fn amend(&self, change: impl FnOnce(&mut MatchState)) {
        change(&mut self.imp().state.borrow_mut());
        self.emit_update(Update::Amended);
    }

    fn emit_update(&self, update: Update) {
        signals::notify_changes(self, FLAGS, &self.imp().told_flags);
        self.emit_by_name::<()>("update", &[&update]);
    }
}
