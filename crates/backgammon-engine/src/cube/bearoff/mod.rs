//! Exact values of short bear-offs, with the cube, for money and at any score.
//!
//! A two-sided table holds a value for each pair of home boards. It is worked out when
//! it is needed, for just the boards that can follow from a position, and so it can
//! use the very payoffs of the score.

mod boards;
mod table;

use boards::Boards;
use table::{AfterTake, CUBELESS, TwoSidedTable};

use super::{Owner, RUNGS, Stakes};
use crate::eval::Chances;
use crate::eval::bearoff;
use crate::{CHECKERS, Position};

/// A bear-off is short if it can lead to this many pairs of boards or fewer,
const MOST_PAIRS: usize = 250_000;
/// or if neither side has more checkers than this.
const FEW_CHECKERS: u8 = 6;

/// What a bear-off is worth to the player on roll, if both play it perfectly.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bearoff {
    /// The chances without the cube.
    pub chances: Chances,
    /// The equity after rolling without a double.
    pub no_double: f32,
    /// The equity after a double that is taken, if the player can double.
    pub double_take: Option<f32>,
    /// The equity after the best decisions.
    pub equity: f32,
}

impl Bearoff {
    /// Solves a short bear-off: both sides are home and have borne off a checker, and
    /// neither has more than six left, or few boards can follow.
    pub fn solve(position: &Position, stakes: &Stakes) -> Option<Self> {
        let few = |side: &crate::position::Side| CHECKERS - side.off() <= FEW_CHECKERS;
        let is_short = position.sides().into_iter().all(few);
        Self::solve_within(
            position,
            stakes,
            if is_short { usize::MAX } else { MOST_PAIRS },
        )
    }

    /// Solves a bear-off that can lead to so many pairs of boards at most. A pair takes
    /// 32 bytes for money, and 64 at a score.
    pub fn solve_within(position: &Position, stakes: &Stakes, most_pairs: usize) -> Option<Self> {
        let [mine, theirs] = position
            .sides()
            .map(|side| bearoff::home(side).filter(|_| (1..CHECKERS).contains(&side.off())));
        let (mine, theirs) = (mine?, theirs?);
        if bearoff::count_after(&mine) * bearoff::count_after(&theirs) > most_pairs {
            return None;
        }
        let boards = [Boards::after(mine), Boards::after(theirs)];

        let fill = |rung: usize, above: AfterTake| {
            let [won, _, _, lost, _, _] = stakes.ladder.0[rung];
            TwoSidedTable::fill(&boards, won, lost, above)
        };
        // Each value of the cube needs the table of the next. For money that is the
        // same table, doubled.
        let is_endless = stakes.match_chances.is_none() && stakes.last_rung == RUNGS - 1;
        let (mut table, mut doubled) = (None, None);
        if is_endless {
            let held = fill(stakes.rung, AfterTake::Itself).held;
            (table, doubled) = (Some(held), Some(held.map(|value| 2.0 * value)));
        } else {
            let mut above: Option<TwoSidedTable> = None;
            for rung in (stakes.rung..=highest_rung(stakes)).rev() {
                let next = above.as_ref().map_or(AfterTake::Nothing, AfterTake::Table);
                let filled = fill(rung, next);
                doubled = table.replace(filled.held);
                above = Some(filled);
            }
        }

        let held = table?;
        let no_double = held[stakes.owner as usize];
        let double_take = doubled
            .filter(|_| stakes.can_double())
            .map(|cell| cell[Owner::Opponent as usize]);
        let cashed = stakes.ladder.0[stakes.rung][0];
        let win = held[CUBELESS].clamp(0.0, 1.0);
        Some(Self {
            chances: Chances([win, 0.0, 0.0, 1.0 - win, 0.0, 0.0]),
            no_double,
            double_take,
            equity: double_take.map_or(no_double, |taken| no_double.max(taken.min(cashed))),
        })
    }
}

/// The highest rung to which either side could gain by turning the cube.
fn highest_rung(stakes: &Stakes) -> usize {
    let after_doubles = |mut stakes: Stakes| {
        while stakes.can_double() {
            stakes = stakes.doubled().flipped();
        }
        stakes.rung
    };
    after_doubles(*stakes).max(after_doubles(stakes.flipped()))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::rules::{Cube, PerSide, Rules, Setup, Side};
    use crate::{Dice, Win};

    fn position(mine: &[usize], theirs: &[usize]) -> Position {
        let count = |places: &[usize]| {
            std::array::from_fn(|at| places.iter().filter(|&&place| place == at).count() as u8)
        };
        Position::new(count(mine), count(theirs)).unwrap()
    }

    type SolvedPositions = HashMap<(Position, usize, usize, bool), f32>;

    /// The equity with the cube settled for this turn, from the rules alone.
    fn held(position: &Position, stakes: &Stakes, first: bool, known: &mut SolvedPositions) -> f32 {
        let key = (*position, stakes.rung, stakes.owner as usize, first);
        if let Some(&value) = known.get(&key) {
            return value;
        }
        let mut after = |play: &crate::Play| {
            if play.after().is_over() {
                return stakes.payoff(Win::Single);
            }
            let (next, theirs) = (play.result(), stakes.flipped());
            let mut value = held(&next, &theirs, !first, known);
            if theirs.can_double() {
                let taken = held(&next, &theirs.doubled(), !first, known);
                value = value.max(taken.min(theirs.payoff(Win::Single)));
            }
            -value
        };
        let by_roll = Dice::ALL.map(|dice| {
            let plays = position.legal_plays(dice);
            dice.probability() * plays.iter().map(&mut after).fold(f32::MIN, f32::max)
        });
        *known.entry(key).or_insert(by_roll.iter().sum())
    }

    #[test]
    fn the_table_agrees_with_a_plain_search_at_every_kind_of_score() {
        let boards = [
            position(&[6, 5, 2], &[6, 4, 3]),
            position(&[1; 7], &[2, 2, 2, 1, 1, 1]),
            position(&[6, 6], &[5, 1]),
        ];
        let scores = [
            (0, 0, 0),
            (7, 0, 0),
            (5, 3, 1),
            (5, 1, 3),
            (5, 2, 4),
            (1, 0, 0),
        ];
        for (position, (length, mine, theirs)) in boards
            .iter()
            .flat_map(|board| scores.map(|score| (board, score)))
        {
            for (value, owner) in [(1, None), (2, Some(Side::White)), (2, Some(Side::Black))] {
                let setup = Setup {
                    score: PerSide::new(mine, theirs),
                    cube: Cube { value, owner },
                    ..Setup::new(Rules::match_to(length))
                };
                let stakes = Stakes::new(&setup, Side::White);
                let solved = Bearoff::solve(position, &stakes).unwrap();
                let plain =
                    |stakes: &Stakes| held(position, stakes, true, &mut SolvedPositions::new());
                assert!(
                    (solved.no_double - plain(&stakes)).abs() < 1e-4,
                    "{setup:?}"
                );
                assert_eq!(solved.double_take.is_some(), stakes.can_double());
                if let Some(taken) = solved.double_take {
                    assert!((taken - plain(&stakes.doubled())).abs() < 1e-4, "{setup:?}");
                }
                assert!((solved.chances.equity() - plain(&Stakes::cubeless())).abs() < 1e-4);
            }
        }
    }

    #[test]
    fn only_short_bear_offs_without_gammons_are_solved() {
        let solves = |mine: &[usize], theirs: &[usize]| {
            Bearoff::solve(&position(mine, theirs), &Stakes::cubeless()).is_some()
        };
        assert!(solves(&[6; 6], &[6; 6]) && solves(&[1; 14], &[2; 14]));
        assert!(!solves(&[6; 7], &[6; 6]) && !solves(&[7], &[1]));
        assert!(!solves(&[1; 15], &[1]) && !solves(&[], &[1]));
    }
}
