//! The computer player. It sees what a person at the board sees, and never the dice
//! to come.

mod character;
mod skill;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use character::{Level, Style, blots};
pub use skill::Skill;

use crate::analysis::{self, CubeAnalysis, Plies, RankedPlay};
use crate::cube::Stakes;
use crate::eval::bearoff;
use crate::rules::{Action, Event, Game, Phase, Resignation, Side};
use crate::{CHECKERS, Position, Win};

/// The equity that it will give up to accept a resignation, rather than play on.
const RESIGNATION_SLACK: f32 = 0.005;
/// The equity of a roll saved in a race: only enough to order plays that are equal.
const RACE_TIE_BREAK: f32 = 1e-4;
/// Newcomers double late and take too much.
const NAIVE_CUBE_BIAS: f32 = 0.2;
/// A cube decision that is clearer than this at 2-ply gets no third.
const CLEAR_CUBE: f32 = 0.12;

/// An opponent. It keeps no state, so level and style can change at any time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Computer {
    /// How well it plays.
    pub level: Level,
    /// What it likes.
    pub style: Style,
    /// The seed of the noise that the lower levels add to their judgement: the
    /// `noise_seed` of [`Computer::new`]. With the same seed they make the same mistakes.
    pub whim: u64,
}

impl Computer {
    /// The strongest [`Level`], in its strongest style.
    pub const STRONGEST: Self = Self::new(Level::Expert, Style::Aggressive, 0);

    /// `noise_seed` decides which mistakes the lower levels make.
    pub const fn new(level: Level, style: Style, noise_seed: u64) -> Self {
        Self {
            level,
            style,
            whim: noise_seed,
        }
    }

    /// What the side that the game is waiting for does: a whole play, a double, or an
    /// answer to a double or a resignation. `None` means that it is time to roll, or
    /// that the game is over. Takes some milliseconds.
    pub fn act(&self, game: &Game) -> Option<Action> {
        self.act_at(game, self.level.depth().into())
    }

    /// [`act`](Self::act), looking so far ahead whatever its level. The third ply is spent
    /// only on close decisions.
    pub fn act_at(&self, game: &Game, plies: Plies) -> Option<Action> {
        match game.phase() {
            Phase::Opening | Phase::Over => None,
            Phase::Roll(side) => self.doubles(game, side, plies).then_some(Action::Double),
            Phase::Doubled(side) => Some(if self.takes(game, side, plies) {
                Action::Take
            } else {
                Action::Pass
            }),
            Phase::Move(side) => {
                let plays = analysis::hint(game, plies.depth());
                self.choose_at(&plays, &Stakes::new(&game.snapshot_to_judge(), side), plies)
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
                    + self.style.preference(entry)
                    + self.misjudgement(after)
            } else {
                0.1 * self.misjudgement(after)
                    - (RACE_TIE_BREAK + 0.5 * self.level.noise_deviation())
                        * analysis::work_left(after)
            };
            entry.equity + habits
        };
        let searched = plays.iter().filter(|entry| entry.depth == best.depth);
        let appeals = searched.rev().map(|entry| (appeal(entry), entry));
        appeals
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, entry)| entry)
    }

    /// [`choose`](Self::choose), after giving close plays a third ply if `plies` asks for one.
    pub fn choose_at(
        &self,
        plays: &[RankedPlay],
        stakes: &Stakes,
        plies: Plies,
    ) -> Option<RankedPlay> {
        match analysis::contenders(plays) {
            close @ [_, _, ..] if plies == Plies::Three => {
                self.choose(&analysis::third_ply(close, stakes)).copied()
            }
            _ => self.choose(plays).copied(),
        }
    }

    fn doubles(&self, game: &Game, side: Side, plies: Plies) -> bool {
        if game.may_double(side).is_err() || !Stakes::new(&game.snapshot(), side).can_double() {
            return false;
        }
        let cube = weigh_cube(game, side, plies, CubeAnalysis::double, |cube| {
            cube.no_double
        });
        let bias = self.style.optimism() + self.misjudgement(&game.board().position(side))
            - NAIVE_CUBE_BIAS * self.level.naivety();
        if cube.should_take() {
            let is_plausible = cube.should_double() || cube.chances.win() > 0.5;
            cube.is_free || is_plausible && cube.double_take + bias > cube.no_double
        } else {
            // The bolder it is, the longer it plays on for a gammon that is really there.
            let gammon_bias = self.style.optimism() * cube.chances.win_at_least(Win::Gammon);
            cube.no_double + gammon_bias <= cube.double_pass + 1e-4
        }
    }

    fn takes(&self, game: &Game, side: Side, plies: Plies) -> bool {
        let cube = weigh_cube(
            game,
            side.other(),
            plies,
            |cube| cube.double_take,
            |cube| cube.double_pass,
        );
        let bias = self.style.optimism()
            + self.misjudgement(&game.board().position(side))
            + NAIVE_CUBE_BIAS * self.level.naivety();
        cube.double_take - bias < cube.double_pass
    }

    fn accepts(&self, game: &Game, offer: Resignation) -> bool {
        let (setup, side) = (game.snapshot_to_judge(), offer.by.other());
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
        (sum / 127.5 - 3.0) * self.level.noise_deviation()
    }
}

/// Weighs a double by `side`, in order to choose between `one` course and the `other`.
fn weigh_cube(
    game: &Game,
    side: Side,
    plies: Plies,
    one: fn(&CubeAnalysis) -> f32,
    other: fn(&CubeAnalysis) -> f32,
) -> CubeAnalysis {
    let setup = game.snapshot();
    let cube = CubeAnalysis::new(&setup, side, plies.min(Plies::Two));
    if plies > Plies::Two && (one(&cube) - other(&cube)).abs() < CLEAR_CUBE {
        CubeAnalysis::new(&setup, side, plies)
    } else {
        cube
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
