//! The home boards that one side can come to have, and the plays between them.

use std::collections::HashMap;
use std::ops::Range;

use crate::Dice;
use crate::eval::bearoff::{self, Home};

/// Numbered by their pips: first the empty board, and last the present one.
pub struct Boards {
    /// For each board and each of [`Dice::ALL`], the numbers of the boards that it can lead to.
    plays: Vec<[Vec<u16>; 21]>,
    /// The boards of each pip count, none of which can lead to another.
    pub levels: Vec<Range<usize>>,
}

impl Boards {
    pub fn after(home: Home) -> Self {
        let pips = |home: &Home| {
            (1..)
                .zip(home)
                .map(|(point, count)| point * count)
                .sum::<u8>()
        };
        let mut homes = bearoff::homes_after(&home);
        homes.sort_by_key(pips);
        let mut end = 0;
        let levels = homes.chunk_by(|a, b| pips(a) == pips(b)).map(|level| {
            end += level.len();
            end - level.len()..end
        });
        let numbers: HashMap<_, _> = homes.iter().map(bearoff::index).zip(0_u16..).collect();
        let by_one_die = |&home: &Home| -> [Vec<u16>; 6] {
            std::array::from_fn(|die| match bearoff::successors(home, die) {
                none if none.is_empty() => vec![0],
                next => next.iter().map(|index| numbers[index]).collect(),
            })
        };
        let steps: Vec<_> = homes.iter().map(by_one_die).collect();
        let step = |boards: Vec<u16>, die: u8| -> Vec<u16> {
            let from = |board: u16| &steps[usize::from(board)][usize::from(die - 1)];
            distinct(boards.into_iter().flat_map(from).copied().collect())
        };
        let plays_of = |board: u16| {
            Dice::ALL.map(|dice| {
                let by = |dice: &[u8]| dice.iter().copied().fold(vec![board], step);
                match (dice.high(), dice.low()) {
                    (a, b) if a == b => by(&[a; 4]),
                    (a, b) => distinct([by(&[a, b]), by(&[b, a])].concat()),
                }
            })
        };
        Self {
            levels: levels.collect(),
            plays: (0..homes.len() as u16).map(plays_of).collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.plays.len()
    }

    /// Sets `means` to the mean over all rolls of the best that a board's plays lead to.
    /// `after` has a row as long as `means` for each board, and each column is a case of its own.
    #[inline]
    pub fn expect(
        &self,
        board: usize,
        after: &[f32],
        best: impl Fn(f32, f32) -> f32,
        means: &mut [f32],
    ) {
        let width = means.len();
        let row = |&next: &u16| &after[usize::from(next) * width..][..width];
        let mut top = vec![0.0; width];
        means.fill(0.0);
        for (dice, plays) in Dice::ALL.iter().zip(&self.plays[board]) {
            top.copy_from_slice(row(&plays[0]));
            for values in plays[1..].iter().map(row) {
                top.iter_mut()
                    .zip(values)
                    .for_each(|(top, &value)| *top = best(*top, value));
            }
            let rolls = if dice.is_double() { 1.0 } else { 2.0 };
            means
                .iter_mut()
                .zip(&top)
                .for_each(|(sum, top)| *sum += rolls * top);
        }
        means.iter_mut().for_each(|sum| *sum /= 36.0);
    }
}

fn distinct(mut boards: Vec<u16>) -> Vec<u16> {
    boards.sort_unstable();
    boards.dedup();
    boards
}
