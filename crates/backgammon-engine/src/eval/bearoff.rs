//! A one-sided bear-off table: for each of the 54,264 home boards, the chances of
//! needing each number of rolls. It is computed on first use.

use std::sync::LazyLock;

use super::Chances;
use crate::position::Side;
use crate::{CHECKERS, Dice, Position};

/// More rolls than any home board needs, but for chances below `f32` precision.
const ROLLS: usize = 24;
/// Two rolls always bear a checker off, and no two rolls bear off more than this.
const MOST_OFF_IN_TWO_ROLLS: u8 = 8;

/// The checkers on points 1 to 6.
pub(crate) type Home = [u8; 6];

/// `CHOOSE[n][k]` is the binomial coefficient.
const CHOOSE: [[u16; 7]; 22] = {
    let mut table = [[1, 0, 0, 0, 0, 0, 0]; 22];
    let mut cell = 7;
    while cell < 22 * 7 {
        let (n, k) = (cell / 7, cell % 7);
        if k > 0 {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
        }
        cell += 1;
    }
    table
};
const HOMES: usize = CHOOSE[21][6] as usize;

/// Numbers the home boards so that every step leads to a lower number.
pub(crate) fn index(home: &Home) -> usize {
    let mut behind = 0;
    let ranks = home.iter().rev().enumerate().map(|(k, &count)| {
        behind += usize::from(count);
        usize::from(CHOOSE[behind + k][k + 1])
    });
    ranks.sum()
}

fn all_homes() -> Vec<Home> {
    homes_after(&[0, 0, 0, 0, 0, CHECKERS])
}

/// The boards that moving checkers on or off can make of `start`, in the order of their numbers.
pub(crate) fn homes_after(start: &Home) -> Vec<Home> {
    fn fill(homes: &mut Vec<Home>, start: &Home, mut home: Home, points: usize, passing: u8) {
        let Some(point) = points.checked_sub(1) else {
            return homes.push(home);
        };
        let most = passing + start[point];
        for count in 0..=most {
            home[point] = count;
            fill(homes, start, home, point, most - count);
        }
    }
    let mut homes = Vec::new();
    fill(&mut homes, start, [0; 6], start.len(), 0);
    homes.sort_by_cached_key(index);
    homes
}

/// How many [`homes_after`] there are.
pub(crate) fn count_after(start: &Home) -> usize {
    // In how many ways each number of checkers can pass the points so far.
    let mut ways = [0; CHECKERS as usize + 1];
    ways[0] = 1;
    for &count in start.iter().rev() {
        ways.rotate_right(count.into());
        for passing in (0..usize::from(CHECKERS)).rev() {
            ways[passing] += ways[passing + 1];
        }
    }
    ways.iter().sum()
}

/// The numbers of the boards that one die can lead to. `die` counts from 0.
pub(crate) fn successors(home: Home, die: usize) -> Vec<usize> {
    let rearmost = home.iter().rposition(|&count| count > 0).unwrap_or(0);
    let origins = (die.min(rearmost)..=rearmost).filter(|&from| home[from] > 0);
    let moved = origins.map(|from| {
        let mut next = home;
        next[from] -= 1;
        if from > die {
            next[from - die - 1] += 1;
        }
        index(&next)
    });
    moved.collect()
}

struct OneSidedTable {
    /// The chance of needing exactly each number of rolls.
    rolls: Vec<[f32; ROLLS]>,
    means: Vec<f32>,
}

static TABLE: LazyLock<OneSidedTable> = LazyLock::new(OneSidedTable::compute);

impl OneSidedTable {
    fn compute() -> Self {
        let mut table = Self {
            rolls: vec![[0.0; ROLLS]; HOMES],
            means: vec![0.0; HOMES],
        };
        table.rolls[0][0] = 1.0;
        // The best board that one to four steps of each die reach from each board.
        let mut best = vec![[[0_u16; 4]; 6]; HOMES];
        for (at, home) in all_homes().into_iter().enumerate().skip(1) {
            let next: [_; 6] = std::array::from_fn(|die| successors(home, die));
            for (die, next) in next.iter().enumerate() {
                best[at][die][0] = table.quickest(next.iter().map(|&board| board as u16));
                for more in 0..3 {
                    let ends = next.iter().map(|&board| best[board][die][more]);
                    best[at][die][more + 1] = table.quickest(ends);
                }
            }
            for dice in Dice::ALL {
                let (a, b) = (
                    usize::from(dice.first() - 1),
                    usize::from(dice.second() - 1),
                );
                let best = &best;
                let in_order =
                    |a: usize, b: usize| next[a].iter().map(move |&board| best[board][b][0]);
                let end = if a == b {
                    best[at][a][3]
                } else {
                    table.quickest(in_order(a, b).chain(in_order(b, a)))
                };
                table.add_roll(at, end.into(), dice.probability());
            }
        }
        table
    }

    fn quickest(&self, boards: impl Iterator<Item = u16>) -> u16 {
        let mean = |board: &u16| self.means[usize::from(*board)].to_bits();
        boards
            .min_by_key(mean)
            .expect("a die can always be played in a bear-off")
    }

    fn add_roll(&mut self, from: usize, to: usize, chance: f32) {
        self.means[from] += chance * (1.0 + self.means[to]);
        let later = self.rolls[to];
        for (sum, later) in self.rolls[from][1..].iter_mut().zip(later) {
            *sum += chance * later;
        }
    }
}

pub(crate) fn home(side: &Side) -> Option<Home> {
    (side.rearmost() <= 6).then(|| std::array::from_fn(|point| side.0[point + 1]))
}

/// The mean number of rolls that a side needs, if all of its checkers are home.
pub(crate) fn mean_rolls(side: &Side) -> Option<f32> {
    home(side).map(|home| TABLE.means[index(&home)])
}

/// The most rolls that a side can need, if all of its checkers are home.
pub(crate) fn most_rolls(side: &Side) -> Option<usize> {
    let at = index(&home(side)?);
    TABLE.rolls[at].iter().rposition(|&chance| chance > 0.0)
}

/// The mover's chances, if both sides are home and no gammon is possible.
pub(super) fn chances(position: &Position) -> Option<Chances> {
    let [mine, theirs] = position.sides();
    let homes = [home(mine)?, home(theirs)?];
    let at_risk = |a: &Side, b: &Side| a.off() == 0 && CHECKERS - b.off() <= MOST_OFF_IN_TWO_ROLLS;
    if at_risk(mine, theirs) || at_risk(theirs, mine) {
        return None;
    }
    let [mine, theirs] = homes.map(|home| &TABLE.rolls[index(&home)]);
    let (mut win, mut lose, mut i_need_more, mut they_need_as_many) = (0.0, 0.0, 0.0, 0.0);
    for (mine, theirs) in mine.iter().zip(theirs).rev() {
        they_need_as_many += theirs;
        win += mine * they_need_as_many;
        lose += theirs * i_need_more;
        i_need_more += mine;
    }
    Some(Chances([win, 0.0, 0.0, lose, 0.0, 0.0]).normalised())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_home_board_has_its_own_number() {
        assert!(
            all_homes()
                .iter()
                .enumerate()
                .all(|(at, home)| index(home) == at)
        );
    }

    #[test]
    fn the_boards_that_can_follow_are_counted_rightly() {
        assert_eq!(all_homes().len(), HOMES);
        for home in all_homes().iter().step_by(1999) {
            assert_eq!(count_after(home), homes_after(home).len(), "{home:?}");
        }
    }

    #[test]
    fn last_rolls_match_the_textbook() {
        for (home, rolls) in [
            ([0, 0, 0, 0, 0, 1], 27.0),
            ([0, 1, 0, 0, 1, 0], 19.0),
            ([0, 2, 0, 0, 0, 0], 26.0),
        ] {
            assert!(
                (TABLE.rolls[index(&home)][1] * 36.0 - rolls).abs() < 1e-4,
                "{home:?}"
            );
        }
    }

    #[test]
    fn the_table_agrees_with_the_move_generator() {
        for home in all_homes().into_iter().skip(1).step_by(97) {
            let (mut mine, mut theirs) = ([0; 26], [0; 26]);
            mine[1..=6].copy_from_slice(&home);
            theirs[1] = 1;
            let position = Position::new(mine, theirs).unwrap();
            let mean = Dice::ALL.map(|dice| {
                let plays = position.legal_plays(dice);
                let means = plays
                    .iter()
                    .map(|play| mean_rolls(play.after().sides()[0]).unwrap());
                dice.probability() * (1.0 + means.fold(f32::MAX, f32::min))
            });
            assert!((mean.iter().sum::<f32>() - TABLE.means[index(&home)]).abs() < 1e-4);
            assert!((TABLE.rolls[index(&home)].iter().sum::<f32>() - 1.0).abs() < 1e-4);
        }
    }
}
