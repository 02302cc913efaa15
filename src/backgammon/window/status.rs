//! Brings the board, the status line, the buttons and the panel up to date with the session.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::{Event, Phase, Side};
use shell::i18n::{gettext, pgettext};
use shell::toolkit;

use super::Window;
use super::controls::{Choice, Typing};
use crate::customise::messages::{self, Cue};
use crate::players::Seated;
use crate::session::{Opponent, Session, view};
use crate::{settings, words};

impl Window {
    pub(super) fn refresh(&self) {
        let (imp, session) = (self.imp(), self.session());
        let mut scene = view::scene(&session, imp.selected.get());
        imp.hint
            .borrow()
            .as_ref()
            .inspect(|hint| hint.draw_on(&mut scene, session.game()));
        imp.board.set_scene(scene);
        imp.controls.set_status(&self.status());
        if imp.controls.set_choices(self.choices(&session)) {
            imp.board.grab_focus();
        }
        imp.panel.show(
            &session,
            session.counts() && self.seated() != Seated::Nobody,
        );
        imp.opponent_button.set_label(&match session.opponent() {
            Opponent::Computer => settings::level_title(),
            _ => gettext("Two Players"),
        });
        self.update_actions();
    }

    /// Shows and speaks `text` in place of the prompt, until something happens.
    pub(super) fn say(&self, text: String) {
        toolkit::announce(self, &text);
        self.imp().notice.replace(Some(text));
        self.refresh();
    }

    pub(super) fn status(&self) -> String {
        let session = self.session();
        if let Some(notice) = self.imp().notice.borrow().clone() {
            return notice;
        }
        if let Some(outcome) = session.game().outcome() {
            let result = words::outcome(&session, outcome);
            return match session.play().winner() {
                Some(winner) => format!("{} {result}", words::tournament_result(&session, winner)),
                None => result,
            };
        }
        let prompt = self.prompt(&session);
        // Until the dice are thrown, the last game's result stays in view.
        let last = session
            .play()
            .games()
            .iter()
            .rev()
            .nth(1)
            .and_then(|game| game.outcome());
        match (
            last.filter(|_| session.game().history().is_empty()),
            session.phase().actor(),
        ) {
            (Some(outcome), _) => format!("{} {prompt}", words::outcome(&session, outcome)),
            (_, Some(side)) if session.opponent() == Opponent::Person => {
                words::attributed(session.play(), side, &prompt)
            }
            _ => prompt,
        }
    }

    fn prompt(&self, session: &Session) -> String {
        let game = session.game();
        let side = session.phase().actor().unwrap_or(session.near());
        let dice = game
            .turn()
            .map_or_else(String::new, |turn| match turn.unused() {
                [die] if !turn.dice().is_double() => die.to_string(),
                _ => words::dice(turn.dice()),
            });
        let value = match session.phase() {
            Phase::Doubled(_) => 2 * game.cube().value,
            Phase::Resigning(offer) => game.resignation_outcome(offer).points,
            _ => game.cube().value,
        };
        let (name, value) = (words::name(session.play(), side), value.to_string());
        let arguments = [("name", name.as_str()), ("dice", &dice), ("value", &value)];
        self.imp().messages.borrow().text(
            self.cue(session, side),
            game.history().len() / 4,
            &arguments,
        )
    }

    fn cue(&self, session: &Session, side: Side) -> Cue {
        let game = session.game();
        match (self.imp().controls.typing(), session.phase()) {
            (Some(Typing::Move), _) => messages::TYPE_MOVE,
            (Some(Typing::Dice(_)), Phase::Opening) => messages::TYPE_OPENING,
            (Some(Typing::Dice(_)), _) => messages::TYPE_DICE,
            _ if !session.is_local(side) => messages::WAITING,
            (_, Phase::Opening | Phase::Over) => {
                match game.history().last().map(|entry| &entry.event) {
                    Some(Event::OpeningRoll { doubled: true, .. }) => messages::TIE_DOUBLES,
                    Some(Event::OpeningRoll { .. }) => messages::TIE,
                    _ => messages::OPENING,
                }
            }
            (_, Phase::Roll(_)) if game.may_double(side).is_ok() => messages::ROLL_OR_DOUBLE,
            (_, Phase::Roll(_)) => messages::ROLL,
            (_, Phase::Move(_)) => match game.turn().filter(|turn| turn.is_complete()) {
                None => messages::MOVE,
                Some(turn) if turn.steps().is_empty() => messages::NO_MOVE,
                Some(_) => messages::CONFIRM,
            },
            (_, Phase::Doubled(_)) => messages::DOUBLED,
            (_, Phase::Resigning(_)) => messages::RESIGNED,
        }
    }

    /// The two buttons beside the status line; the second is the usual thing to do.
    fn choices(&self, session: &Session) -> [Choice; 2] {
        let (game, side) = (session.game(), session.speaker());
        let choice = |label, action, enabled| Choice {
            label,
            action,
            enabled,
        };
        let rolling = |may_roll| {
            [
                choice(
                    pgettext("cube", "_Double"),
                    "win.double",
                    game.may_double(side).is_ok(),
                ),
                choice(pgettext("dice", "Roll"), "win.roll", may_roll),
            ]
        };
        match (session.phase(), game.turn()) {
            (Phase::Over, _) => {
                let next = if session.play().winner().is_some() {
                    gettext("Play Again")
                } else {
                    gettext("_Next Game")
                };
                [
                    choice(gettext("Re_view"), "win.review", true),
                    choice(next, "win.next-game", true),
                ]
            }
            (phase, _) if phase.actor().is_some_and(|actor| actor != side) => {
                rolling(matches!(phase, Phase::Roll(_)) && self.dice_are_typed())
            }
            (Phase::Doubled(_), _) => [
                choice(pgettext("cube", "_Pass"), "win.pass", true),
                choice(pgettext("cube", "_Take"), "win.take", true),
            ],
            (Phase::Resigning(_), _) => [
                choice(gettext("Play On"), "win.pass", true),
                choice(gettext("Accept"), "win.take", true),
            ],
            (_, Some(turn)) => {
                let back_up = choice(gettext("_Back Up"), "win.back-up", !turn.steps().is_empty());
                if self.imp().hint.borrow().is_some() && !turn.is_complete() {
                    [
                        back_up,
                        choice(gettext("Play the Hint"), "win.play-hint", true),
                    ]
                } else {
                    [
                        back_up,
                        choice(
                            pgettext("move", "Confirm"),
                            "win.confirm",
                            turn.is_complete(),
                        ),
                    ]
                }
            }
            _ => rolling(true),
        }
    }
}
