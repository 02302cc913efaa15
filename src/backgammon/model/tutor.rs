//! Hints, and warnings of mistakes. A game in which either has been given does not count.

use std::cell::{OnceCell, RefCell};
use std::marker::PhantomData;
use std::sync::LazyLock;

use backgammon_engine::Step;
use backgammon_engine::rules::{Action, Phase, RuleError};
use gio::prelude::SettingsExt;
use glib::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use shell::i18n::gettext;
use shell::task::{self, Job};

use super::card::Card;
use super::hint::{CubeHint, Hint, Lapse};
use super::look::Numbering;
use super::scene::Scene;
use super::status::Choice;
use super::{Session, Update, words};

/// What the tutor has on show.
enum Advice {
    Plays(Hint),
    Cube(CubeHint),
    /// With the action that it holds back.
    Warning(Lapse, Box<dyn FnOnce()>),
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Tutor)]
    pub struct Tutor {
        #[property(get, construct_only)]
        session: OnceCell<Session>,
        #[property(name = "has-hint", get = |it: &Self| it.obj().hinted_steps().is_some())]
        #[property(name = "is-warning", get = |it: &Self| matches!(*it.advice.borrow(), Some(Advice::Warning(..))))]
        flags: PhantomData<bool>,
        pub(super) advice: RefCell<Option<Advice>>,
        pub(super) thinking: Job,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Tutor {
        const NAME: &str = "BackgammonTutor";
        type Type = super::Tutor;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Tutor {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> = LazyLock::new(|| {
                [Signal::builder("advised")
                    .param_types([String::static_type()])
                    .build()]
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    /// Emits `advised` with a sentence.
    pub struct Tutor(ObjectSubclass<imp::Tutor>);
}

impl Tutor {
    pub fn new(session: &Session) -> Self {
        let tutor: Self = glib::Object::builder().property("session", session).build();
        session.watch(&tutor, |tutor, update| {
            if matches!(update, Update::Amended) {
                return;
            }
            tutor.imp().thinking.cancel();
            // A hint stays for as long as the player follows it.
            if !matches!(update, Update::Played { .. }) || tutor.is_warning() || !tutor.has_hint() {
                tutor.set_advice(None);
            }
        });
        tutor
    }

    /// Gives a hint; asked again, shows the next best play.
    pub fn give_hint(&self) {
        if self.has_hint() && !self.is_warning() {
            return self.show_play(None);
        }
        let (tutor, state) = (self.clone(), self.session().state().clone());
        if state
            .phase()
            .actor()
            .is_some_and(|actor| actor != state.speaker())
        {
            return self.say(words::rule_error(RuleError::NotYourTurn, Numbering::Down));
        }
        self.imp().thinking.start(async move {
            let game = state.game().clone();
            if matches!(state.phase(), Phase::Move(_)) {
                if let Some(hint) = task::run(move || Hint::of(&game)).await {
                    return tutor.show_hint(hint);
                }
            } else if let Some(hint) = task::run(move || CubeHint::of(&game)).await {
                return tutor.advise(hint.describe(), Advice::Cube(hint));
            }
            tutor.say(gettext("There is nothing to advise on now."));
        });
    }

    /// Draws the hint's play at `index`, or else its next.
    pub fn show_play(&self, index: Option<usize>) {
        let is_plays = |advice: &mut Advice| matches!(advice, Advice::Plays(_));
        let advice = self.imp().advice.borrow_mut().take_if(is_plays);
        if let Some(Advice::Plays(hint)) = advice {
            self.show_hint(hint.showing(index));
        }
    }

    /// Makes what is left of the play that is drawn.
    pub fn play_hint(&self) {
        let Some(steps) = self.hinted_steps() else {
            return;
        };
        if self.is_warning() {
            self.restart_turn();
        }
        let side = self.session().state().speaker();
        self.session().play(side, Action::Move(steps)).ok();
    }

    /// Does what the warning held back.
    pub fn go_on(&self) {
        if self.is_warning()
            && let Some(Advice::Warning(_, go_on)) = self.set_advice(None)
        {
            go_on();
        }
    }

    /// Puts the advice away, and takes back a play that it warned of.
    pub(super) fn dismiss(&self) {
        if let Some(Advice::Warning(..)) = self.set_advice(None) {
            self.restart_turn();
        }
    }

    pub(super) fn draw_on(&self, scene: &mut Scene) {
        let session = self.session();
        match &*self.imp().advice.borrow() {
            Some(Advice::Plays(hint)) => hint.draw_on(scene, session.state().game()),
            Some(Advice::Warning(lapse, _)) => lapse.draw_on(scene, session.state().game()),
            _ => {}
        }
    }

    pub(super) fn card(&self) -> Option<Card> {
        let session = self.session();
        let state = session.state();
        let card = match self.imp().advice.borrow().as_ref()? {
            Advice::Plays(hint) => hint.card(),
            Advice::Cube(hint) => hint.card(state.play()),
            Advice::Warning(lapse, _) => {
                let other = match lapse.best_steps() {
                    Some(_) => Choice::new(gettext("Play the Best"), "win.play-hint"),
                    None => Choice::new(gettext("_Think Again"), "game.cancel"),
                };
                let go_on = Choice::new(gettext("_Go On Anyway"), "win.go-on");
                return Some(Card {
                    buttons: vec![other, go_on],
                    ..lapse.card(state.play(), session.settings().look().numbering)
                });
            }
        };
        Some(Card {
            close: Some(Choice::new(gettext("Close the Hint"), "game.cancel")),
            ..card
        })
    }

    /// Runs `go_on`, unless `action` is a mistake: then it waits for [`Self::go_on`].
    /// No action stands for rolling.
    pub(super) fn check(&self, action: Option<Action>, go_on: impl FnOnce() + 'static) {
        let (tutor, session) = (self.clone(), self.session());
        let is_legal = |action| {
            session
                .try_action(session.state().speaker(), action)
                .is_ok()
        };
        if !session.settings().boolean("tutor")
            || !session.can_hint()
            || !action.clone().is_none_or(is_legal)
        {
            return go_on();
        }
        self.imp().thinking.start(async move {
            let game = session.state().game().clone();
            let lapse = task::run(move || Lapse::of(&game, action.as_ref())).await;
            let threshold = Some(session.settings().tutor_threshold());
            match lapse.filter(|lapse| lapse.severity() >= threshold) {
                Some(lapse) => {
                    tutor.advise(lapse.describe(), Advice::Warning(lapse, Box::new(go_on)))
                }
                None => go_on(),
            }
        });
    }

    fn hinted_steps(&self) -> Option<Vec<Step>> {
        match self.imp().advice.borrow().as_ref()? {
            Advice::Plays(hint) => hint.remaining(self.session().state().game()),
            Advice::Warning(lapse, _) => lapse.best_steps(),
            Advice::Cube(_) => None,
        }
    }

    fn show_hint(&self, hint: Hint) {
        // The plays start where the turn did.
        self.restart_turn();
        self.advise(hint.describe(), Advice::Plays(hint));
    }

    fn restart_turn(&self) {
        let (session, side) = (self.session(), self.session().state().speaker());
        // It is refused if nothing has moved.
        session.play(side, Action::RestartTurn).ok();
    }

    fn set_advice(&self, advice: Option<Advice>) -> Option<Advice> {
        let old = self.imp().advice.replace(advice);
        self.notify_has_hint();
        self.notify_is_warning();
        old
    }

    fn advise(&self, text: String, advice: Advice) {
        self.set_advice(Some(advice));
        self.session().stop_counting();
        self.say(text);
    }

    fn say(&self, text: String) {
        self.emit_by_name::<()>("advised", &[&text]);
    }
}
