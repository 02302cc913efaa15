//! From clicks, keys and typed lines to actions.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::formats::notation;
use backgammon_engine::rules::{Action, PerSide, Phase, RuleError, Side};
use backgammon_engine::{Dice, OFF};
use glib::clone;
use shell::i18n::{gettext_f, pgettext};
use shell::toolkit;

use super::Window;
use super::controls::Typing;
use crate::board::{Input, Numbering, Spot};
use crate::session::clicks::{self, Hand, Intent};
use crate::session::{Opponent, Session, view};
use crate::{settings, words};

impl Window {
    pub(super) fn connect_input(&self) {
        let imp = self.imp();
        imp.board.connect_input(clone!(
            #[weak(rename_to = window)]
            self,
            move |input| window.board_input(input)
        ));
        let window = self.downgrade();
        self.frame().connect_play(&imp.board, move |key| {
            window
                .upgrade()
                .is_some_and(|window| window.play_key(key.name))
        });
        imp.controls.connect_typed(clone!(
            #[weak(rename_to = window)]
            self,
            move |text| window.typed(text)
        ));

        let escape = gtk::CallbackAction::new(|window, _| {
            window
                .downcast_ref::<Self>()
                .is_some_and(Self::cancel)
                .into()
        });
        let controller = gtk::ShortcutController::new();
        controller.add_shortcut(gtk::Shortcut::new(
            gtk::ShortcutTrigger::parse_string("Escape"),
            Some(escape),
        ));
        self.add_controller(controller);
    }

    /// Says whether the key was used; if not, the board takes it as a click on the cursor.
    fn play_key(&self, name: &str) -> bool {
        let has_cursor = self.imp().board.cursor_spot().is_some();
        let (phase, is_complete) = {
            let session = self.session();
            (
                session.phase(),
                session.game().turn().is_some_and(|turn| turn.is_complete()),
            )
        };
        match (name, phase) {
            ("roll", Phase::Over) if self.session().play().winner().is_none() => self.next_game(),
            ("roll", Phase::Opening | Phase::Roll(_)) => self.roll(),
            ("confirm", Phase::Move(_)) if is_complete || !has_cursor => self.confirm(),
            _ => return !has_cursor,
        }
        true
    }

    fn board_input(&self, input: Input) {
        let (phase, speaker) = (self.session().phase(), self.session().speaker());
        match (phase, input) {
            (Phase::Roll(side), Input::Click(Spot::Cube)) if side == speaker => {
                self.decide(Action::Double)
            }
            (Phase::Opening | Phase::Roll(_), Input::Click(_)) => self.roll(),
            (Phase::Move(side), _) if side == speaker => self.handle(side, input),
            _ => {}
        }
    }

    fn handle(&self, side: Side, input: Input) {
        let intent = {
            let session = self.session();
            let Some(turn) = session.game().turn() else {
                return;
            };
            let dice = view::scene(&session, None).dice;
            let hand = Hand {
                turn,
                side,
                selected: self.imp().selected.get(),
                dice: &dice,
                auto_move: settings::auto_move(),
            };
            match input {
                Input::Click(spot) => hand.click(spot),
                Input::SecondaryClick(_) => Intent::Select(None),
                Input::Lift(spot) => hand.lift(spot),
                Input::Drop { from, to } => hand.drop(from, to),
            }
        };
        match intent {
            Intent::Select(place) => self.select(place),
            Intent::Move(steps) => self.request(Action::Move(steps)),
            Intent::Confirm => self.confirm(),
            Intent::Refuse(why) => {
                if !matches!(input, Input::Click(_)) {
                    self.imp().selected.take();
                }
                self.say(words::illegal_move(why, settings::look().numbering));
            }
        }
    }

    fn select(&self, place: Option<u8>) {
        let imp = self.imp();
        if imp.selected.replace(place) == place {
            return;
        }
        imp.notice.take();
        self.refresh();
        let targets = place.and_then(|from| Some(self.session().game().turn()?.targets(from)));
        if let Some(targets) = targets {
            let label = |to| {
                if to == OFF {
                    pgettext("where a checker can move", "off the board")
                } else {
                    settings::look().numbering.label(to).to_string()
                }
            };
            let targets = targets
                .into_iter()
                .map(label)
                .collect::<Vec<_>>()
                .join(", ");
            // Translators: spoken when a checker is selected; a list of point numbers follows.
            toolkit::announce(
                self,
                &gettext_f("Can move to {targets}", &[("targets", &targets)]),
            );
        }
    }

    /// Escape: stops typing, or drops the selection and the hint.
    fn cancel(&self) -> bool {
        let imp = self.imp();
        self.stop_typing();
        imp.selected.take();
        imp.hint.take();
        imp.notice.take();
        self.refresh();
        false
    }

    /// Rolls, if a roll is due from this screen.
    pub(super) fn roll(&self) {
        let (phase, speaker) = (self.session().phase(), self.session().speaker());
        match phase {
            Phase::Opening => self.throw_for(speaker),
            Phase::Roll(side) if side == speaker => {
                self.after_tutor(None, move |window| window.throw_for(side))
            }
            // The entry for the computer's dice was closed: it asks again.
            Phase::Roll(_) if self.dice_are_typed() => self.proceed(),
            _ => {}
        }
    }

    pub(super) fn dice_are_typed(&self) -> bool {
        settings::dice_are_typed() && self.session().opponent() != Opponent::Remote
    }

    pub(super) fn throw_for(&self, side: Side) {
        if self.dice_are_typed() {
            return self.start_typing(Typing::Dice(side));
        }
        let roll = self.session().game_seed().next_roll(self.session().game());
        self.act(side, roll);
    }

    pub(super) fn confirm(&self) {
        self.decide(Action::EndTurn);
    }

    /// An action that cannot be taken back, so the tutor sees it first.
    pub(super) fn decide(&self, action: Action) {
        self.after_tutor(Some(action.clone()), |window| window.request(action));
    }

    /// Answers whichever offer is on the table.
    pub(super) fn answer(&self, to_double: Action, to_resignation: Action) {
        let is_resignation = matches!(self.session().phase(), Phase::Resigning(_));
        self.decide(if is_resignation {
            to_resignation
        } else {
            to_double
        });
    }

    pub(super) fn next_game(&self) {
        if self.session().play().winner().is_some() {
            self.replace(Session::from_settings());
        } else {
            self.request(Action::NextGame);
        }
    }

    pub(super) fn type_move(&self) {
        let side = self.session().speaker();
        let allowed = self
            .session()
            .after(side, Action::Move(Vec::new()), settings::rules());
        match allowed {
            Ok(_) => self.start_typing(Typing::Move),
            Err(error) => self.say(words::rule_error(error, Numbering::Down)),
        }
    }

    fn start_typing(&self, typing: Typing) {
        self.imp().notice.take();
        self.imp().controls.set_typing(Some(typing));
        self.refresh();
        toolkit::announce(self, &self.status());
    }

    pub(super) fn stop_typing(&self) {
        let imp = self.imp();
        if imp.controls.typing().is_some() {
            imp.board.grab_focus();
            imp.controls.set_typing(None);
        }
    }

    fn typed(&self, text: &str) {
        match self.imp().controls.typing() {
            _ if text.trim().is_empty() => drop(self.cancel()),
            Some(Typing::Dice(side)) => match notation::parse_dice(text) {
                Some(dice) => self.typed_dice(side, dice),
                None => self.say(words::rule_error(RuleError::BadDie, Numbering::Down)),
            },
            Some(Typing::Move) => self.typed_move(text),
            None => {}
        }
    }

    fn typed_dice(&self, side: Side, dice: Dice) {
        let (phase, near) = (self.session().phase(), self.session().near());
        let roll = match phase {
            Phase::Opening => {
                Action::OpeningRoll(PerSide::seen_by(near, dice.first(), dice.second()))
            }
            _ => Action::Roll(dice),
        };
        self.act(side, roll);
    }

    fn typed_move(&self, text: &str) {
        let on_screen = settings::look().numbering;
        let steps = self
            .session()
            .game()
            .turn()
            .map(|turn| clicks::typed(turn, on_screen, text));
        // A refusal numbers the points as the player has just done.
        let numbering = if text.contains('/') {
            Numbering::Down
        } else {
            on_screen
        };
        match steps {
            Some(Ok(steps)) => self.request(Action::Move(steps)),
            Some(Err(error)) => self.say(words::notation_error(error, numbering)),
            None => {}
        }
    }
}
