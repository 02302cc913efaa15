//! The computer player. It sees what a person at the board sees, and never the dice
//! to come.

mod character;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use character::{Level, Style, blots};

use crate::analysis::{self, CubeAnalysis, RankedPlay};
use crate::cube::Stakes;
use crate::eval::bearoff;
use crate::rules::{Action, Event, Game, Phase, Resignation, Side};
use crate::{CHECKERS, Position, Win};

/// The equity that it will give up to accept a resignation, rather than play on.
const RESIGNATION_SLACK: f32 = 0.005;
/// The equity of a roll saved in a race: only enough to order plays that are equal.
const HASTE: f32 = 1e-4;
/// Newcomers double late and take too much.
const NAIVE_CUBE_BIAS: f32 = 0.2;

/// An opponent. It keeps no state, so level and style can change at any time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Computer {
    /// How well it plays.
    pub level: Level,
    /// What it likes.
    pub style: Style,
    /// Decides which misjudgements the lower levels make. With the same value they
    /// make the same ones.
    pub whim: u64,
}

impl Computer {
    /// The strongest level, in its strongest style.
    pub const STRONGEST: Self = Self {
        level: Level::Expert,
        style: Style::Aggressive,
        whim: 0,
    };

    /// What the side that the game is waiting for does: a whole play, a double, or an
    /// answer to a double or a resignation. `None` means that it is time to roll, or
    /// that the game is over. Takes some milliseconds.
    pub fn act(&self, game: &Game) -> Option<Action> {
        match game.phase() {
            Phase::Opening | Phase::Over => None,
            Phase::Roll(side) => self.doubles(game, side).then_some(Action::Double),
            Phase::Doubled(side) => Some(if self.takes(game, side) {
                Action::Take
            } else {
                Action::Pass
            }),
            Phase::Move(_) => {
                let plays = analysis::hint(game, self.level.depth());
                self.choose(&plays)
                    .map(|entry| Action::Play(entry.play.steps().to_vec()))
            }
            Phase::Resigning(offer) if self.accepts(game, offer) => Some(Action::AcceptResignation),
            Phase::Resigning(_) => Some(Action::DeclineResignation),
        }
    }

    /// The resignation that it would offer instead of rolling: once a game at most, and
    /// only when no dice can change the result.
    pub fn resignation(&self, game: &Game) -> Option<Action> {
        let Phase::Roll(side) = game.phase() else {
            return None;
        };
        let mut history = game.history().iter();
        let has_offered =
            history.any(|entry| entry.side == side && matches!(entry.event, Event::Resigned(_)));
        (!has_offered && is_certain_single_loss(&game.board().position(side)))
            .then_some(Action::Resign(Win::Single))
    }

    /// Its pick among ranked plays, if there are any.
    pub fn choose<'a>(&self, plays: &'a [RankedPlay]) -> Option<&'a RankedPlay> {
        let best = plays.first()?;
        if best.play.after().is_over() {
            return Some(best);
        }
        let is_race = plays.iter().all(|entry| !entry.play.after().has_contact());
        let appeal = |entry: &RankedPlay| {
            let after = entry.play.after();
            // Little is at stake between the plays of a race, and so people err by little.
            let habits = if !is_race {
                self.level.misconception(after)
                    + self.style.liking(entry)
                    + self.misjudgement(after)
            } else {
                0.1 * self.misjudgement(after)
                    - (HASTE + 0.5 * self.level.haziness()) * analysis::work_left(after)
            };
            entry.equity + habits
        };
        let searched = plays.iter().filter(|entry| entry.depth == best.depth);
        let appeals = searched.rev().map(|entry| (appeal(entry), entry));
        appeals
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, entry)| entry)
    }

    fn doubles(&self, game: &Game, side: Side) -> bool {
        if game.may_double(side).is_err() || !Stakes::new(&game.snapshot(), side).can_double() {
            return false;
        }
        let cube = CubeAnalysis::new(&game.snapshot(), side, self.level.depth());
        let bias = self.style.optimism() + self.misjudgement(&game.board().position(side))
            - NAIVE_CUBE_BIAS * self.level.naivety();
        if cube.should_take() {
            let is_plausible = cube.should_double() || cube.chances.win() > 0.5;
            cube.is_free || is_plausible && cube.double_take + bias > cube.no_double
        } else {
            // The bolder it is, the longer it plays on for a gammon that is really there.
            let greed = self.style.optimism() * cube.chances.win_at_least(Win::Gammon);
            cube.no_double + greed <= cube.double_pass + 1e-4
        }
    }

    fn takes(&self, game: &Game, side: Side) -> bool {
        let cube = CubeAnalysis::new(&game.snapshot(), side.other(), self.level.depth());
        let bias = self.style.optimism()
            + self.misjudgement(&game.board().position(side))
            + NAIVE_CUBE_BIAS * self.level.naivety();
        cube.double_take - bias < cube.double_pass
    }

    fn accepts(&self, game: &Game, offer: Resignation) -> bool {
        let (setup, side) = (game.snapshot(), offer.by.other());
        let offered = Stakes::new(&setup, side).payoff(offer.win);
        offer.win == Win::Backgammon
            || offered + RESIGNATION_SLACK >= analysis::standing(&setup, side, self.level.depth())
    }

    /// An error that is nearly normally distributed, and fixed for each position.
    fn misjudgement(&self, position: &Position) -> f32 {
        let mut hasher = DefaultHasher::new();
        (self.whim, position).hash(&mut hasher);
        let sum: f32 = hasher.finish().to_le_bytes()[..3]
            .iter()
            .map(|&byte| f32::from(byte))
            .sum();
        (sum / 127.5 - 3.0) * self.level.haziness()
    }
}

/// Whether the player on roll loses a single game even with double sixes every turn.
fn is_certain_single_loss(position: &Position) -> bool {
    let [mine, theirs] = position.sides();
    let fewest_rolls = usize::from((CHECKERS - mine.off()).div_ceil(4));
    !position.has_contact()
        && mine.off() > 0
        && bearoff::most_rolls(theirs).is_some_and(|most| most < fewest_rolls)
}
