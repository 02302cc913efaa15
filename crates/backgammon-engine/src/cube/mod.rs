//! What a game is worth once the cube and the score are counted.
//!
//! Equities are normalised: at the present cube and score, winning a single game is
//! 1 and losing one is -1. In a match this is the "equivalent to money game" (EMG).

mod bearoff;
mod ladder;
mod match_equity;

pub use bearoff::Bearoff;
use ladder::{Ladder, RUNGS};
pub use match_equity::match_equity;

use crate::eval::Chances;
use crate::rules::{Cube, Setup, Side};
use crate::{Position, Win};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Owner {
    Nobody,
    Me,
    Opponent,
}

/// What one player stands to win and to lose.
#[derive(Clone, Copy, Debug)]
pub struct Stakes {
    ladder: Ladder,
    /// How often the cube has been turned since the stakes were normalised.
    rung: usize,
    /// The rung at which the rules allow no further double.
    last_rung: usize,
    owner: Owner,
    jacoby: bool,
    /// In a match, the chances of winning it that the equities -1 and 1 stand for.
    match_chances: Option<[f64; 2]>,
}

impl Stakes {
    /// A money game without the cube, in which equity is the mean of the points won.
    pub fn cubeless() -> Self {
        let rungs =
            std::array::from_fn(|rung| Chances::POINTS.map(|points| points * (1 << rung) as f32));
        Self {
            ladder: Ladder(rungs),
            rung: 0,
            last_rung: 0,
            owner: Owner::Nobody,
            jacoby: false,
            match_chances: None,
        }
    }

    /// The stakes of `side`, from the rules, the score and the cube.
    pub fn new(setup: &Setup, side: Side) -> Self {
        let Setup {
            rules, score, cube, ..
        } = *setup;
        let has_cube = !setup.crawford_game && rules.length != 1;
        let turns_left = (Cube::MAX / cube.value.clamp(1, Cube::MAX)).ilog2() as usize;
        let mut stakes = Self {
            last_rung: if has_cube {
                turns_left.min(RUNGS - 1)
            } else {
                0
            },
            owner: match cube.owner {
                None => Owner::Nobody,
                Some(owner) if owner == side => Owner::Me,
                Some(_) => Owner::Opponent,
            },
            jacoby: rules.jacoby && !rules.is_match(),
            ..Self::cubeless()
        };
        let away = [side, side.other()].map(|side| rules.length.saturating_sub(score[side]));
        let nearest = away[0].min(away[1]);
        // Far from the end of a match, the score hardly matters.
        if (1..=match_equity::SIZE).contains(&nearest) {
            let crawford_to_come = rules.crawford && nearest > 1;
            let equity = |mine, theirs| match_equity(mine, theirs, crawford_to_come);
            // Further behind, the chances would be too small to tell apart.
            let away = away.map(|n| n.min(nearest + match_equity::SIZE - 1));
            let (ladder, chances) = match_equity::ladder(away, cube.value, equity);
            (stakes.ladder, stakes.match_chances) = (ladder, Some(chances));
        }
        stakes
    }

    /// The same score and value of the cube, but with no further double.
    pub fn without_cube(&self) -> Self {
        Self {
            last_rung: self.rung,
            jacoby: false,
            ..*self
        }
    }

    /// The opponent's stakes.
    pub fn flipped(&self) -> Self {
        Self {
            ladder: self.ladder.flipped(),
            owner: match self.owner {
                Owner::Nobody => Owner::Nobody,
                Owner::Me => Owner::Opponent,
                Owner::Opponent => Owner::Me,
            },
            match_chances: self
                .match_chances
                .map(|[low, high]| [1.0 - high, 1.0 - low]),
            ..*self
        }
    }

    /// The chance of winning the match that an equity stands for.
    pub fn match_chance(&self, equity: f32) -> Option<f32> {
        let [low, high] = self.match_chances?;
        Some((low + (high - low) * f64::from(equity + 1.0) / 2.0).clamp(0.0, 1.0) as f32)
    }

    /// The equity of winning the game now.
    pub fn payoff(&self, win: Win) -> f32 {
        Chances::certain(win).expect(&self.ends())
    }

    /// Whether the player may double, and could gain anything by it.
    pub fn can_double(&self) -> bool {
        self.owner != Owner::Opponent
            && self.rung < self.last_rung
            && self.ladder.0[self.rung + 1][0] > self.ladder.0[self.rung][0]
    }

    /// Whether a double can gain and cannot cost, since any loss is the match anyway.
    pub(crate) fn doubles_for_free(&self) -> bool {
        self.can_double() && self.ladder.0[self.rung + 1][3] == self.ladder.0[self.rung][3]
    }

    /// The stakes once the player's double has been taken.
    pub(crate) fn doubled(&self) -> Self {
        Self {
            rung: self.rung + 1,
            owner: Owner::Opponent,
            ..*self
        }
    }

    fn ends(&self) -> [f32; 6] {
        let all @ [won, _, _, lost, _, _] = self.ladder.0[self.rung];
        if self.jacoby && self.owner == Owner::Nobody {
            [won, won, won, lost, lost, lost]
        } else {
            all
        }
    }

    /// [`equity`](Self::equity) for a player on roll, who first does what is best with the cube.
    pub(crate) fn equity_on_roll(&self, position: &Position, chances: &Chances) -> f32 {
        self.with_best_cube(position, |stakes| stakes.equity(position, chances))
    }

    /// The better of holding and doubling, given what the game is worth at any stakes.
    pub(crate) fn with_best_cube(&self, position: &Position, worth: impl Fn(&Self) -> f32) -> f32 {
        let held = worth(self);
        if !self.can_double() || position.is_over() {
            return held;
        }
        let cashed = self.payoff(Win::Single);
        if held >= cashed {
            held
        } else {
            held.max(worth(&self.doubled()).min(cashed))
        }
    }

    /// The player's equity, given the cubeless chances in a position.
    pub fn equity(&self, position: &Position, chances: &Chances) -> f32 {
        if self.rung == self.last_rung || position.is_over() {
            chances.expect(&self.ends())
        } else {
            self.ladder.value(
                chances,
                self.rung,
                self.owner,
                &self.ends(),
                efficiency(position),
            )
        }
    }
}

/// How live the cube is. The shorter a race, the more each roll swings it.
fn efficiency(position: &Position) -> f32 {
    if position.has_contact() {
        return 0.68;
    }
    let pips = (position.pips() + position.flipped().pips()) as f32 / 2.0;
    (0.55 + pips / 800.0).clamp(0.6, 0.7)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{PerSide, Rules};

    fn gammonless(win: f32) -> Chances {
        Chances([win, 0.0, 0.0, 1.0 - win, 0.0, 0.0])
    }

    fn at(length: u32, mine: u32, theirs: u32) -> Stakes {
        let setup = Setup {
            score: PerSide::new(mine, theirs),
            ..Setup::new(Rules::match_to(length))
        };
        Stakes::new(&setup, Side::White)
    }

    #[test]
    fn the_money_take_point_is_between_20_and_25_percent() {
        let taken = |win| {
            at(0, 0, 0)
                .doubled()
                .equity(&Position::START, &gammonless(win))
        };
        assert!(taken(0.77) < 1.0 && taken(0.80) > 1.0);
    }

    #[test]
    fn a_leader_at_match_point_never_doubles() {
        assert!(!at(5, 4, 2).can_double() && at(5, 2, 4).can_double());
    }

    #[test]
    fn a_lead_in_a_long_match_is_a_lead() {
        assert!(at(99, 35, 0).match_chance(0.0).unwrap() > 0.9);
    }

    #[test]
    fn what_one_player_wins_the_other_loses_at_any_score() {
        let chances = Chances([0.4, 0.2, 0.01, 0.3, 0.08, 0.01]);
        for (length, mine, theirs) in [
            (0, 3, 9),
            (1, 0, 0),
            (3, 1, 2),
            (7, 2, 5),
            (64, 0, 62),
            (999, 990, 0),
            (32_767, 0, 0),
        ] {
            let stakes = at(length, mine, theirs);
            let own = stakes.equity(&Position::START, &chances);
            let opposing = at(length, theirs, mine).equity(&Position::START, &chances.flipped());
            assert!(
                (own + opposing).abs() < 1e-3,
                "{length}: {own} and {opposing}"
            );
            assert!((stakes.payoff(Win::Single) - 1.0).abs() < 1e-6);
        }
    }
}
