//! The hint and the tutor. A game in which either has spoken does not count.

use adw::subclass::prelude::*;
use backgammon_engine::Step;
use backgammon_engine::analysis::{self, CubeAnalysis, Depth, RankedPlay, Severity, Verdict};
use backgammon_engine::formats::notation;
use backgammon_engine::rules::{Action, Game, Phase, RuleError};
use gtk::prelude::*;
use shell::i18n::{gettext, gettext_f};
use shell::toolkit::Alert;
use shell::{locale, task};

use super::{Job, Window};
use crate::board::{Arrow, Caption, Numbering, Scene};
use crate::session::Opponent;
use crate::{settings, words};

const DEPTH: Depth = Depth::TwoPly;
/// As many captions as fit between the points.
const PLAYS_SHOWN: usize = 3;

/// The best plays of the open turn, one of them drawn with arrows.
pub struct Hint {
    plays: Vec<RankedPlay>,
    current: usize,
}

impl Hint {
    /// The steps of the current play still to be made, unless the player has gone another way.
    fn remaining(&self, game: &Game) -> Option<Vec<Step>> {
        let mut steps = self.plays[self.current].play.steps().to_vec();
        for made in game.turn()?.steps() {
            steps.remove(steps.iter().position(|step| step == made)?);
        }
        Some(steps).filter(|steps| !steps.is_empty())
    }

    fn notation(&self, index: usize, game: &Game) -> String {
        let steps = self.plays[index].play.steps();
        game.turn()
            .map(|turn| notation::write(turn.start(), steps))
            .unwrap_or_default()
    }

    fn chance(&self, index: usize) -> String {
        locale::percent(self.plays[index].chances.win().into(), 1)
    }

    pub fn draw_on(&self, scene: &mut Scene, game: &Game) {
        let Some((side, steps)) = game.on_roll().zip(self.remaining(game)) else {
            return;
        };
        scene.arrows = Arrow::of_steps(side, &steps);
        // An opening roll lies in both fields, and the captions need one.
        scene.dice.iter_mut().for_each(|die| die.side = side);
        let caption = |index| Caption {
            text: format!(
                "{}.  {}  ·  {}",
                index + 1,
                self.notation(index, game),
                self.chance(index)
            ),
            current: index == self.current,
        };
        scene.captions = (0..self.plays.len()).map(caption).collect();
    }

    fn describe(&self, game: &Game) -> String {
        let (play, chance) = (
            words::left_to_right(&self.notation(self.current, game)),
            self.chance(self.current),
        );
        let loss = locale::decimal(
            (self.plays[0].equity - self.plays[self.current].equity).into(),
            3,
        );
        let arguments = [
            ("play", play.as_str()),
            ("chance", &chance),
            ("loss", &loss),
        ];
        match self.current {
            0 => gettext_f(
                "The best play is {play}, with a {chance} chance to win.",
                &arguments,
            ),
            // Translators: equity is the average number of points that a position is worth.
            _ => gettext_f(
                "{play} has a {chance} chance to win, and gives up {loss} in equity.",
                &arguments,
            ),
        }
    }
}

fn cube_advice(game: &Game) -> Option<String> {
    let cube = CubeAnalysis::of_game(game, DEPTH)?;
    let is_doubled = matches!(game.phase(), Phase::Doubled(_));
    let chance = if is_doubled {
        1.0 - cube.chances.win()
    } else {
        cube.chances.win()
    };
    let chance = locale::percent(chance.into(), 1);
    let chance = [("chance", chance.as_str())];
    Some(match is_doubled {
        true if cube.should_take() => gettext_f("Take: your chance to win is {chance}.", &chance),
        true => gettext_f("Pass: your chance to win is {chance}.", &chance),
        false if cube.should_double() => {
            gettext_f("Double: your chance to win is {chance}.", &chance)
        }
        false if cube.is_too_good() => gettext_f(
            "Play on for a gammon: your chance to win is {chance}.",
            &chance,
        ),
        false => gettext_f("Do not double: your chance to win is {chance}.", &chance),
    })
}

/// The equity that an action gives away; `None` stands for rolling.
fn loss(game: &Game, action: Option<&Action>) -> Option<f32> {
    let cube = || CubeAnalysis::of_game(game, DEPTH);
    match action {
        None => Some(cube()?.doubler_loss(false)),
        Some(Action::Double) => Some(cube()?.doubler_loss(true)),
        Some(Action::Take) => Some(cube()?.taker_loss(true)),
        Some(Action::Pass) => Some(cube()?.taker_loss(false)),
        Some(Action::EndTurn) => Some(Verdict::of_turn(game, DEPTH)?.loss()),
        Some(_) => None,
    }
}

impl Window {
    /// Gives a hint; asked again, shows the next best play.
    pub(super) fn hint(&self) {
        let imp = self.imp();
        let (phase, side) = (self.session().phase(), self.session().speaker());
        if let Some(hint) = imp.hint.take() {
            return self.show_hint(Hint {
                current: (hint.current + 1) % hint.plays.len(),
                ..hint
            });
        }
        let (window, game) = (self.clone(), self.session().game().clone());
        let work = async move {
            if matches!(phase, Phase::Move(_)) {
                let mut plays = task::run(move || analysis::hint(&game, DEPTH)).await;
                plays.truncate(PLAYS_SHOWN);
                if plays
                    .first()
                    .is_some_and(|best| !best.play.steps().is_empty())
                {
                    window.show_hint(Hint { plays, current: 0 });
                } else {
                    window.say(gettext("There is nothing to advise on now."));
                }
            } else if let Some(advice) = task::run(move || cube_advice(&game)).await {
                window.stop_counting();
                window.say(advice);
            } else {
                window.say(gettext("There is nothing to advise on now."));
            }
        };
        if phase.actor().is_some_and(|actor| actor != side) {
            self.say(words::rule_error(RuleError::NotYourTurn, Numbering::Down));
        } else {
            imp.advice.replace(Some(Job::spawn(work)));
        }
    }

    fn show_hint(&self, hint: Hint) {
        // The plays start where the turn did.
        if self
            .session()
            .game()
            .turn()
            .is_some_and(|turn| !turn.steps().is_empty())
        {
            self.request(Action::RestartTurn);
        }
        self.stop_counting();
        let text = hint.describe(self.session().game());
        self.imp().selected.take();
        self.imp().hint.replace(Some(hint));
        self.say(text);
    }

    fn stop_counting(&self) {
        self.imp().session.borrow_mut().stop_counting();
        self.imp().keeper.save(self);
    }

    /// Keeps the hint only for as long as the player follows it.
    pub(super) fn follow_hint(&self) {
        self.imp()
            .hint
            .borrow_mut()
            .take_if(|hint| hint.remaining(self.session().game()).is_none());
    }

    pub(super) fn play_hint(&self) {
        let steps = self
            .imp()
            .hint
            .borrow()
            .as_ref()
            .and_then(|hint| hint.remaining(self.session().game()));
        if let Some(steps) = steps {
            self.request(Action::Move(steps));
        }
    }

    /// Runs `go_on`, unless the tutor finds `action` a blunder and the player thinks again.
    pub(super) fn after_tutor(&self, action: Option<Action>, go_on: impl FnOnce(&Self) + 'static) {
        let session = self.session().clone();
        let is_legal = action.clone().is_none_or(|action| {
            session
                .after(session.speaker(), action, settings::rules())
                .is_ok()
        });
        if !settings::store().boolean("tutor")
            || session.opponent() == Opponent::Remote
            || !is_legal
        {
            return go_on(self);
        }
        let window = self.clone();
        self.imp().advice.replace(Some(Job::spawn(async move {
            let is_play = action == Some(Action::EndTurn);
            let loss = task::run(move || loss(session.game(), action.as_ref())).await;
            match loss.filter(|&loss| Severity::of(loss) == Some(Severity::Blunder)) {
                // On its own, since nothing may cancel a question that is on screen.
                Some(loss) => drop(glib::spawn_future_local(window.warn(loss, is_play, go_on))),
                None => go_on(&window),
            }
        })));
    }

    async fn warn(self, loss: f32, is_play: bool, go_on: impl FnOnce(&Self)) {
        self.stop_counting();
        self.refresh();
        let body = gettext_f(
            "The best choice is worth {loss} more in equity.",
            &[("loss", &locale::decimal(loss.into(), 3))],
        );
        let alert = Alert::new(&gettext("The Tutor Sees a Blunder"), &body)
            .response("anyway", &gettext("_Go On Anyway"))
            .response("hint", &gettext("_Hint"))
            .suggested(Alert::CANCEL, &gettext("_Think Again"));
        let asked_at = self.session().play().clone();
        let response = alert.choose(&self).await;
        match response.as_str() {
            _ if *self.session().play() != asked_at => {}
            "anyway" => go_on(&self),
            "hint" => self.hint(),
            _ if is_play => self.request(Action::RestartTurn),
            _ => {}
        }
    }
}
