//! One game of a rollout.
//!
//! Each turn looks at all 21 rolls. That decides the cube at 1-ply, and gives the luck
//! of the roll that came: its value less the mean of all. Luck has a mean of exactly
//! zero however wrong the net is, so taking it out narrows the interval without a bias.

use super::Rollout;
use crate::cube::{Bearoff, Stakes};
use crate::eval::{self, Chances, Fork};
use crate::net::Weights;
use crate::rules::Seed;
use crate::{Dice, Play, Position, Win};

/// With the cube alive, a game ends by the table once so few pairs of boards can follow. The
/// last rolls are where the cube's model errs most, and this table costs about as much as they do.
const LAST_PAIRS: usize = 5000;

/// Where the games of a rollout begin.
pub(super) struct Start {
    pub position: Position,
    pub stakes: Stakes,
    /// Whether the cube is still to be decided on the first turn.
    pub may_double: bool,
}

impl Start {
    pub fn new(position: Position, stakes: Stakes) -> Self {
        Self {
            position,
            stakes,
            may_double: true,
        }
    }
}

/// An equity and cubeless chances, for the player on roll.
type Value = (f32, Chances);

/// A good play of each of [`Dice::ALL`], with the mover's chances after it.
struct Rolls([(Play, Chances); 21]);

impl Rolls {
    fn value(&self, roll: usize, theirs: &Stakes) -> Value {
        let (play, chances) = &self.0[roll];
        (
            -theirs.equity_on_roll(&play.result(), &chances.flipped()),
            *chances,
        )
    }

    fn mean(&self, stakes: &Stakes) -> Value {
        let theirs = stakes.flipped();
        let mut mean = Value::default();
        for (roll, dice) in Dice::ALL.iter().enumerate() {
            let ((equity, chances), chance) = (self.value(roll, &theirs), dice.probability());
            mean = (mean.0 + equity * chance, mean.1 + chances * chance);
        }
        mean
    }
}

/// The result of a game, less its luck, for the player who starts it.
pub(super) fn play(rollout: &Rollout, start: &Start, dice: &Seed) -> Value {
    let weights = Weights::embedded();
    let Start {
        mut position,
        mut stakes,
        mut may_double,
    } = *start;
    // Like the position and the stakes, this is turned round for each side on roll.
    let mut luck = Value::default();
    let mut turn = 0;
    let (equity, chances) = loop {
        if turn == rollout.most_turns || position.is_over() {
            let chances = eval::evaluate(weights, &position);
            let equity = if may_double {
                stakes.equity_on_roll(&position, &chances)
            } else {
                stakes.equity(&position, &chances)
            };
            break (equity, chances);
        }
        let is_cube_alive = stakes.can_double() || stakes.flipped().can_double();
        if may_double
            && is_cube_alive
            && !rollout.keeps_luck
            && let Some(solved) = Bearoff::solve_within(&position, &stakes, LAST_PAIRS)
        {
            break (solved.equity, solved.chances);
        }
        let mut fork = Fork::new(weights, &position);
        let rolled = dice.throw(turn as usize + 1);
        let weighs_cube = may_double && stakes.can_double();
        if weighs_cube || !rollout.keeps_luck {
            let value = |play: &Play, chances: &Chances| stakes.equity(play.after(), chances);
            let rolls = Rolls(Dice::ALL.map(|dice| fork.good(dice, value)));
            let mut mean = rolls.mean(&stakes);
            let cashed = stakes.payoff(Win::Single);
            if weighs_cube && mean.0 <= cashed {
                let taken = rolls.mean(&stakes.doubled());
                if taken.0 >= cashed {
                    break (cashed, mean.1);
                } else if taken.0 > mean.0 || stakes.doubles_for_free() {
                    (stakes, mean) = (stakes.doubled(), taken);
                }
            }
            if !rollout.keeps_luck {
                let (equity, chances) = rolls.value(rolled.number(), &stakes.flipped());
                luck = (luck.0 + equity - mean.0, luck.1 + chances + mean.1 * -1.0);
            }
        }
        let (play, _) =
            fork.very_best(rolled, |play, chances| stakes.equity(play.after(), chances));
        (position, stakes, luck) = (play.result(), stakes.flipped(), flipped(luck));
        (turn, may_double) = (turn + 1, true);
    };
    let result = (equity - luck.0, chances + luck.1 * -1.0);
    if turn % 2 == 0 {
        result
    } else {
        flipped(result)
    }
}

fn flipped((equity, chances): Value) -> Value {
    (-equity, chances.flipped())
}
