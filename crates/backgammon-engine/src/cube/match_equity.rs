//! The match equity table: the chance of winning a match from each score. It is
//! computed on first use, from the cube model and the figures below.

use std::sync::LazyLock;

use super::Owner;
use super::ladder::Ladder;
use crate::eval::Chances;

/// The most points to go that the table holds.
pub(super) const SIZE: u32 = 64;
/// Over a whole game there are many chances to double, so the cube is very live.
const EFFICIENCY: f32 = 0.85;
/// What the leader gains after the Crawford game by being able to pass one double
/// at no cost, as a share of the trailer's chances.
const FREE_DROP: f64 = 0.024;

struct MatchEquityTable {
    /// `[a][b]`: for the player who needs `a` against `b`, before or in the Crawford game.
    before: Vec<Vec<f64>>,
    /// For the trailer who needs this many against one, after the Crawford game.
    after: Vec<f64>,
}

static TABLE: LazyLock<MatchEquityTable> = LazyLock::new(MatchEquityTable::compute);

/// The chance of winning the match for a player who needs `mine` more points against
/// an opponent who needs `theirs`, between games. `crawford_to_come` says whether
/// the first game at match point is still to be played without the cube.
pub fn match_equity(mine: u32, theirs: u32, crawford_to_come: bool) -> f64 {
    let (near, far) = (mine.min(theirs), mine.max(theirs));
    if near > 0 && far > SIZE {
        // Past the table, the trailer's odds go on falling as they do at its edge.
        let odds = |far: u32| {
            let chance = TABLE.get(far as usize, near.min(SIZE) as usize, crawford_to_come);
            chance / (1.0 - chance)
        };
        let step = (odds(SIZE) / odds(SIZE - 2)).sqrt();
        let odds = odds(SIZE) * step.powf(f64::from(far - near.max(SIZE)));
        let trailer = odds / (1.0 + odds);
        return if mine > theirs {
            trailer
        } else {
            1.0 - trailer
        };
    }
    TABLE.get(mine as usize, theirs as usize, crawford_to_come)
}

/// The payoffs at a score, scaled so that a plain win at the present cube is 1 and a
/// plain loss is -1, with the match chances that those two stand for.
pub(super) fn ladder(
    away: [u32; 2],
    cube: u32,
    equity: impl Fn(u32, u32) -> f64,
) -> (Ladder, [f64; 2]) {
    let [mine, theirs] = away;
    let won = |points: u32| equity(mine.saturating_sub(points), theirs);
    let lost = |points: u32| equity(mine, theirs.saturating_sub(points));
    let (low, high) = (lost(cube), won(cube));
    let rungs = std::array::from_fn(|rung| {
        let stake = cube << rung;
        let chances = [
            won(stake),
            won(2 * stake),
            won(3 * stake),
            lost(stake),
            lost(2 * stake),
            lost(3 * stake),
        ];
        chances.map(|chance| (2.0 * (chance - low) / (high - low) - 1.0) as f32)
    });
    (Ladder(rungs), [low, high])
}

impl MatchEquityTable {
    fn get(&self, mine: usize, theirs: usize, crawford_to_come: bool) -> f64 {
        match (mine, theirs) {
            (0, _) => 1.0,
            (_, 0) => 0.0,
            (_, 1) if !crawford_to_come => self.after[mine],
            (1, _) if !crawford_to_come => 1.0 - self.after[theirs],
            _ => self.before[mine][theirs],
        }
    }

    fn compute() -> Self {
        let size = SIZE as usize;
        let mut table = Self {
            before: vec![vec![0.5; size + 1]; size + 1],
            after: vec![0.5; size + 1],
        };
        for trailer in 2..=size {
            let free_drop = if trailer % 2 == 0 { FREE_DROP } else { 0.0 };
            table.after[trailer] = table.must_win(trailer, 2) * (1.0 - free_drop);
            for leader in 1..trailer {
                let chance = match leader {
                    1 => table.must_win(trailer, 1),
                    _ => table.with_cube([trailer as u32, leader as u32]),
                };
                (table.before[trailer][leader], table.before[leader][trailer]) =
                    (chance, 1.0 - chance);
            }
        }
        table
    }

    /// The chances of a trailer who loses the match with this game, played for `stake`.
    fn must_win(&self, trailer: usize, stake: usize) -> f64 {
        let then = |kind: usize| self.get(trailer.saturating_sub(stake * kind), 1, false);
        (1..=3)
            .map(|kind| f64::from(Chances::NEW_GAME.0[kind - 1]) * then(kind))
            .sum()
    }

    fn with_cube(&self, away: [u32; 2]) -> f64 {
        let (ladder, [low, high]) = ladder(away, 1, |a, b| self.get(a as usize, b as usize, true));
        let value = ladder.value(
            &Chances::NEW_GAME,
            0,
            Owner::Nobody,
            &ladder.0[0],
            EFFICIENCY,
        );
        low + (high - low) * (f64::from(value) + 1.0) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_near_the_figures_that_players_learn() {
        let known = [
            (1, 2, 0.68),
            (1, 3, 0.75),
            (1, 4, 0.81),
            (1, 7, 0.91),
            (2, 3, 0.60),
            (2, 4, 0.67),
            (2, 5, 0.74),
            (3, 4, 0.57),
            (3, 5, 0.65),
            (5, 7, 0.63),
        ];
        for (mine, theirs, chance) in known {
            let computed = match_equity(mine, theirs, true);
            assert!(
                (computed - chance).abs() < 0.012,
                "{mine} against {theirs}: {computed}"
            );
        }
    }

    #[test]
    fn a_lead_counts_past_the_end_of_the_table() {
        assert!(match_equity(64, 99, true) > 0.9);
        assert_eq!(match_equity(99, 99, true), 0.5);
    }

    #[test]
    fn every_point_won_is_a_gain() {
        for crawford_to_come in [true, false] {
            let scores = (1..=SIZE).flat_map(|a| (1..a + SIZE).flat_map(move |b| [(a, b), (b, a)]));
            for (mine, theirs) in scores {
                let chance = |mine, theirs| match_equity(mine, theirs, crawford_to_come);
                assert!(
                    chance(mine - 1, theirs) > chance(mine, theirs - 1),
                    "{mine} against {theirs}"
                );
                assert!((chance(mine, theirs) + chance(theirs, mine) - 1.0).abs() < 1e-9);
            }
        }
    }
}
