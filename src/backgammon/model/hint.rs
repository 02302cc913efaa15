//! What the engine has to say of the present turn.

use backgammon_engine::analysis::{self, CubeAnalysis, Depth, RankedPlay, Severity, Verdict};
use backgammon_engine::eval::Chances;
use backgammon_engine::rules::{Action, Game, Match, Phase, Side, Turn};
use backgammon_engine::{Position, Step, Win};
use shell::i18n::{gettext, gettext_f, pgettext, sentences};
use shell::locale;

use super::card::{Card, Row};
use super::look::Numbering;
use super::scene::{Arrow, Scene};
use super::study_words::equity;
use super::{reasons, study_words, words};

const DEPTH: Depth = Depth::TwoPly;
/// As many as fit below the board on a phone.
const PLAYS_SHOWN: usize = 3;
const NO_BREAK_SPACE: &str = "\u{a0}";

fn percent(chance: f32) -> String {
    locale::percent(chance.into(), 1)
}

/// Those of `steps` that are still to be made, unless the player has gone another way.
pub fn remaining(steps: &[Step], turn: &Turn) -> Option<Vec<Step>> {
    let mut steps = steps.to_vec();
    for made in turn.steps() {
        steps.remove(steps.iter().position(|step| step == made)?);
    }
    Some(steps).filter(|steps| !steps.is_empty())
}

/// The best plays of the open turn, one of them drawn with arrows.
pub struct Hint {
    start: Position,
    plays: Vec<RankedPlay>,
    current: usize,
}

impl Hint {
    /// `None` if the roll cannot be played.
    pub fn of(game: &Game) -> Option<Self> {
        let mut plays = analysis::hint(game, DEPTH);
        plays.truncate(PLAYS_SHOWN);
        let start = *game.turn()?.start();
        (!plays.first()?.play.steps().is_empty()).then_some(Self {
            start,
            plays,
            current: 0,
        })
    }

    /// The same plays, with that at `index` drawn, or else the next.
    pub fn showing(self, index: Option<usize>) -> Self {
        Self {
            current: index.unwrap_or(self.current + 1) % self.plays.len(),
            ..self
        }
    }

    pub fn remaining(&self, game: &Game) -> Option<Vec<Step>> {
        let turn = game.turn().filter(|turn| *turn.start() == self.start)?;
        remaining(self.plays[self.current].play.steps(), turn)
    }

    pub fn draw_on(&self, scene: &mut Scene, game: &Game) {
        if let Some((side, steps)) = game.on_roll().zip(self.remaining(game)) {
            scene.arrows = Arrow::of_steps(side, &steps);
        }
    }

    pub fn describe(&self) -> String {
        let shown = &self.plays[self.current];
        let arguments = [
            ("play", &*words::play(&self.start, shown.play.steps())),
            ("chance", &percent(shown.chances.win())),
            (
                "loss",
                &locale::decimal((self.plays[0].equity - shown.equity).into(), 3),
            ),
        ];
        match self.current {
            0 => gettext_f(
                "The best play is {play}. Its chance to win is {chance}.",
                &arguments,
            ),
            _ => gettext_f(
                // Translators: equity is the average number of points that a position is worth.
                "{play} wins {chance} of the time, and gives up {loss} in equity.",
                &arguments,
            ),
        }
    }

    pub fn card(&self) -> Card {
        let detail = |chances: &Chances| {
            // Translators: the percentage of games that are won.
            let wins = gettext_f("Wins {chance}", &[("chance", &percent(chances.win()))]);
            let gammons = study_words::gammons(chances, 0);
            // A narrow card breaks the line between the two, where a dot would dangle.
            format!("{wins}\u{2003}{}", gammons.replace(' ', NO_BREAK_SPACE))
        };
        let row = |it: &RankedPlay| Row {
            text: words::play(&self.start, it.play.steps()),
            detail: detail(&it.chances),
            equity: equity(it.equity),
        };
        Card {
            title: gettext("Best Plays by Equity"),
            rows: self.plays.iter().map(row).collect(),
            current: Some(self.current),
            pick: Some("game.show-play"),
            ..Card::default()
        }
    }
}

/// What both sides should do with the cube.
pub struct CubeHint {
    cube: CubeAnalysis,
    is_doubled: bool,
}

impl CubeHint {
    pub fn of(game: &Game) -> Option<Self> {
        Some(Self {
            cube: CubeAnalysis::of_game(game, DEPTH)?,
            is_doubled: matches!(game.phase(), Phase::Doubled(_)),
        })
    }

    pub fn describe(&self) -> String {
        let (cube, win) = (&self.cube, self.cube.chances.win());
        let chance = percent(if self.is_doubled { 1.0 - win } else { win });
        let chance = [("chance", chance.as_str())];
        match self.is_doubled {
            true if cube.should_take() => {
                gettext_f("Take: your chance to win is {chance}.", &chance)
            }
            true => gettext_f("Pass: your chance to win is {chance}.", &chance),
            false if cube.should_double() => {
                gettext_f("Double: your chance to win is {chance}.", &chance)
            }
            false if cube.is_too_good() => gettext_f(
                "Play on for a gammon: your chance to win is {chance}.",
                &chance,
            ),
            false => gettext_f("Do not double: your chance to win is {chance}.", &chance),
        }
    }

    pub fn card(&self, play: &Match) -> Card {
        let (cube, doubler) = (&self.cube, play.game().on_roll());
        let name = |side: Option<_>| side.map(|it| words::name(play, it)).unwrap_or_default();
        let facts = [
            ("doubler", &*name(doubler)),
            ("taker", &name(doubler.map(|side| side.other()))),
            ("wins", &percent(cube.chances.win())),
            ("losses", &percent(1.0 - cube.chances.win())),
            ("gammons", &percent(cube.chances.win_at_least(Win::Gammon))),
        ];
        let doubling = match cube.should_double() {
            true if cube.is_free => gettext_f(
                "{doubler} should double: any loss already costs the match.",
                &facts,
            ),
            true => gettext_f(
                "{doubler} should double: winning {wins} of games, waiting is worth less.",
                &facts,
            ),
            false if cube.is_too_good() => gettext_f(
                "{doubler} should play on: {gammons} gammons are worth more than a pass.",
                &facts,
            ),
            false => gettext_f(
                "{doubler} should not double: winning {wins} of games, waiting is worth more.",
                &facts,
            ),
        };
        let taking = match cube.should_take() {
            true => gettext_f(
                // Translators: {losses} is the taker’s chance to win, such as "27%".
                "{taker} should take: winning {losses}, playing on costs less than a pass.",
                &facts,
            ),
            false => gettext_f(
                // Translators: {losses} is the taker’s chance to win, such as "27%".
                "{taker} should pass: winning {losses} and losing {gammons} gammons, playing on costs more.",
                &facts,
            ),
        };
        let row = |(text, value): (String, f32)| Row {
            text,
            detail: String::new(),
            equity: equity(if self.is_doubled { -value } else { value }),
        };
        let courses = [
            (pgettext("cube", "No double"), cube.no_double),
            (pgettext("cube", "Double, take"), cube.double_take),
            (pgettext("cube", "Double, pass"), cube.double_pass),
        ];
        Card {
            title: gettext("The Cube, by Your Equity"),
            text: sentences([doubling, taking]),
            rows: courses.map(row).into(),
            current: Some(match self.is_doubled || cube.should_double() {
                true => 2 - usize::from(cube.should_take()),
                false => 0,
            }),
            ..Card::default()
        }
    }
}

/// What the player is about to do, beside what is best.
pub enum Lapse {
    Play {
        start: Position,
        made: Box<RankedPlay>,
        best: Box<RankedPlay>,
    },
    Cube(CubeHint, f32),
}

impl Lapse {
    /// No action stands for rolling.
    pub fn of(game: &Game, action: Option<&Action>) -> Option<Self> {
        let loss: fn(&CubeAnalysis) -> f32 = match action {
            None => |cube| cube.doubler_loss(false),
            Some(Action::Double) => |cube| cube.doubler_loss(true),
            Some(Action::Take) => |cube| cube.taker_loss(true),
            Some(Action::Pass) => |cube| cube.taker_loss(false),
            Some(Action::EndTurn) => {
                let Verdict { plays, made } = Verdict::of_turn(game, DEPTH)?;
                return Some(Self::Play {
                    start: *game.turn()?.start(),
                    made: plays[made].into(),
                    best: plays[0].into(),
                });
            }
            Some(_) => return None,
        };
        let hint = CubeHint::of(game)?;
        let loss = loss(&hint.cube);
        Some(Self::Cube(hint, loss))
    }

    pub fn loss(&self) -> f32 {
        match self {
            Self::Play { made, best, .. } => best.equity - made.equity,
            Self::Cube(_, loss) => *loss,
        }
    }

    pub fn severity(&self) -> Option<Severity> {
        Severity::of(self.loss())
    }

    pub fn best_steps(&self) -> Option<Vec<Step>> {
        match self {
            Self::Play { best, .. } => Some(best.play.steps().to_vec()),
            Self::Cube(..) => None,
        }
    }

    /// Puts the checkers back, and draws both plays from there.
    pub fn draw_on(&self, scene: &mut Scene, game: &Game) {
        let (Some(best), Some(side), Some(turn)) = (self.best_steps(), game.on_roll(), game.turn())
        else {
            return;
        };
        scene.checkers = Scene::of_board(&game.snapshot().board, game.cube()).checkers;
        scene.dice.iter_mut().for_each(|die| die.used = false);
        scene.movable.clear();
        scene.arrows = Arrow::of_steps(side, &best);
        scene.rejected = Arrow::of_steps(side, turn.steps());
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Play { start, made, best } => gettext_f(
                // Translators: the player's move is drawn with dashed arrows, and the best with solid ones.
                "You played {made} (dashed). The best play is {best} (solid).",
                &[
                    ("made", &words::play(start, made.play.steps())),
                    ("best", &words::play(start, best.play.steps())),
                ],
            ),
            Self::Cube(hint, _) => hint.describe(),
        }
    }

    pub fn card(&self, play: &Match, numbering: Numbering) -> Card {
        let text = match self {
            Self::Play { start, made, best } => {
                let game = play.game();
                let mover = game.on_roll().unwrap_or(Side::White);
                let gammons_count = [mover, mover.other()].map(|side| {
                    !play
                        .rules()
                        .is_reached_by(game.score()[side] + game.cube().value)
                });
                sentences(reasons::compare(
                    start,
                    made,
                    best,
                    gammons_count,
                    numbering,
                ))
            }
            Self::Cube(hint, _) => hint.card(play).text,
        };
        Card {
            title: words::judgement(self.loss()).unwrap_or_default(),
            text,
            ..Card::default()
        }
    }
}
