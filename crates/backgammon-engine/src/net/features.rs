//! What a player would count at the board (shots, pips, primes), and a small net
//! finds hard to work out from the checkers.

use super::structure::{self, Structure, TABLES};
use crate::position::{HOME, Side, mirrored};
use crate::{BAR, CHECKERS, Dice, Position};

const A_SIDE: usize = 15;
/// How many features there are.
pub const FEATURES: usize = 2 * A_SIDE + 2;
/// How many things are counted, the features among them.
pub const COUNTS: usize = FEATURES + 2 * structure::COUNTS;
/// How many patterns a position has.
pub const PATTERNS: usize = 2 * TABLES.len();
/// How many rows the patterns choose from.
pub const PATTERN_ROWS: usize = {
    let (mut rows, mut table) = (0, 0);
    while table < TABLES.len() {
        rows += 2 * TABLES[table] as usize;
        table += 1;
    }
    rows
};

/// How far ahead a block can stop a roll that is not a double.
const REACH: u32 = 12;

/// For each pattern of blocks on the points ahead (the nearest is the top bit),
/// how many of the 36 rolls let a checker move by both dice.
static FREE_ROLLS: [u8; 1 << REACH] = {
    let mut table = [0; 1 << REACH];
    let mut cell = 0;
    while cell < 36 * table.len() {
        let (blocks, a, b) = (cell / 36, cell as u32 % 6 + 1, cell as u32 / 6 % 6 + 1);
        let halfway = blocks >> (REACH - a) & blocks >> (REACH - b);
        table[blocks] += !(halfway | blocks >> (REACH - a - b)) as u8 & 1;
        cell += 1;
    }
    table
};

/// How many of the 36 rolls a checker at `place` cannot play in full.
#[inline(always)]
pub(super) fn stuck_rolls(blocked: u32, place: u8) -> u8 {
    36 - FREE_ROLLS[(u64::from(blocked) << REACH >> place) as usize % FREE_ROLLS.len()]
}

/// All that the judge's second layer is told about a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Description {
    /// The [`features`], then what is counted of each side's structure.
    pub counts: [f32; COUNTS],
    /// The rows that its patterns select, each below [`PATTERN_ROWS`].
    pub patterns: [u16; PATTERNS],
}

/// The first of a position's counts, each of a size near 1.
pub fn features(position: &Position) -> [f32; FEATURES] {
    let counts = describe(position).counts;
    *counts.first_chunk().expect("the features are counts")
}

/// Counts a position, and finds its patterns.
pub fn describe(position: &Position) -> Description {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi2,lzcnt,popcnt")]
        fn quickly(position: &Position) -> Description {
            count(position)
        }
        // SAFETY: the processor has the features that the function needs.
        return unsafe { quickly(position) };
    }
    count(position)
}

// This and all that it calls are inlined, to be compiled once for each set of instructions.
#[inline(always)]
fn count(position: &Position) -> Description {
    let [mine, theirs] = position.sides();
    let (mine, theirs) = (Shape::new(mine), Shape::new(theirs));
    let mut counts = [0.0; COUNTS];
    counts[..A_SIDE].copy_from_slice(&mine.features(&theirs));
    counts[A_SIDE..2 * A_SIDE].copy_from_slice(&theirs.features(&mine));
    // Being on roll is worth four pips, and a race's spread grows as the root of its length.
    let lead = (theirs.pips + 4.0 - mine.pips) / (theirs.pips + mine.pips + 8.0).sqrt();
    counts[2 * A_SIDE] = (lead / 2.0).clamp(-3.0, 3.0);
    counts[2 * A_SIDE + 1] = f32::from(mine.rearmost + theirs.rearmost <= BAR);

    let mut patterns = [0; PATTERNS];
    let mut table_start = 0;
    for (side, (own, other)) in [(&mine, &theirs), (&theirs, &mine)].into_iter().enumerate() {
        let structure = Structure::new(own, other);
        counts[FEATURES + side * structure::COUNTS..][..structure::COUNTS]
            .copy_from_slice(&structure.counts());
        for (table, row) in structure.patterns().into_iter().enumerate() {
            debug_assert!(row < TABLES[table]);
            patterns[side * TABLES.len() + table] = table_start + row;
            table_start += TABLES[table];
        }
    }
    Description { counts, patterns }
}

/// One side's checkers, as sets of places and as running totals.
pub(super) struct Shape<'a> {
    pub side: &'a Side,
    pub occupied: u32,
    pub points: u32,
    pub rearmost: u8,
    pub pips: f32,
    /// For each place, the checkers that are farther from home.
    behind: [u8; 32],
}

#[derive(Default)]
struct Shots {
    any: f32,
    two: f32,
    pips: f32,
}

impl<'a> Shape<'a> {
    #[inline(always)]
    fn new(side: &'a Side) -> Self {
        let occupied = side.with_at_least(1);
        // Multiplying by this sums each byte and those below it.
        const ONES: u64 = 0x0101_0101_0101_0101;
        let (mut behind, mut left) = ([0; 32], u64::from(CHECKERS));
        for (bytes, word) in behind.as_chunks_mut().0.iter_mut().zip(side.words()) {
            let passed = word.wrapping_mul(ONES);
            *bytes = (left * ONES - passed).to_le_bytes();
            left -= passed >> 56;
        }
        Self {
            behind,
            side,
            occupied,
            points: side.with_at_least(2) & !(1 << BAR),
            rearmost: (occupied | 1).ilog2() as u8,
            pips: side.pips() as f32,
        }
    }

    /// How many checkers are farther from home than `place`.
    #[inline(always)]
    pub fn behind(&self, place: u8) -> u8 {
        self.behind[usize::from(place % 32)]
    }

    #[inline(always)]
    pub fn blots(&self) -> u32 {
        self.occupied & !self.points & !(1 << BAR)
    }

    #[inline(always)]
    fn features(&self, other: &Self) -> [f32; A_SIDE] {
        let blocked = mirrored(other.points);
        let shots = self.shots(blocked, mirrored(other.blots()));
        let stuck = |place: u8| stuck_rolls(blocked, place);
        let most_stuck = (16..=BAR).map(stuck).max().unwrap_or(0);
        let closed = (blocked & mirrored(HOME)).count_ones() as f32 / 6.0;
        let anchor = (self.points >> 18 | 1 << 7).trailing_zeros();
        let to_home = self.pips_to_reach(6);
        [
            self.pips / 100.0 - 1.0,
            shots.any * 2.0,
            shots.two * 4.0,
            shots.pips / 6.0,
            f32::from(stuck(self.rearmost)) / 18.0,
            f32::from(most_stuck) / 18.0,
            f32::from(self.rearmost) / 12.0 - 1.0,
            closed * closed * 2.0,
            closed * closed * 2.0 * f32::from(self.side.bar().min(3)),
            longest_run(self.points) / 3.0,
            (7 - anchor) as f32 / 5.0,
            self.blots().count_ones() as f32 / 3.0,
            self.pips_to_reach(24_u8.saturating_sub(other.rearmost)) / 100.0,
            (to_home - self.pips_to_reach(17) * 1.5) / 50.0,
            to_home / 50.0,
        ]
    }

    /// The pips that bring every checker to `goal` or past it.
    #[inline(always)]
    pub fn pips_to_reach(&self, goal: u8) -> f32 {
        let distances = (0..32_u8).map(|place| u16::from(place.saturating_sub(goal)));
        let pips = distances
            .zip(self.side.0)
            .map(|(pips, count)| pips * u16::from(count));
        f32::from(pips.sum::<u16>())
    }

    #[inline(always)]
    fn shots(&self, blocked: u32, targets: u32) -> Shots {
        let mut shots = Shots::default();
        if targets & ((1 << self.rearmost) - 1) == 0 {
            return shots;
        }
        for dice in Dice::ALL {
            let hits = self.landings(dice, blocked) & targets;
            let chance = dice.probability();
            shots.any += chance * f32::from(hits != 0);
            shots.two += chance * f32::from(hits & hits.wrapping_sub(1) != 0);
            shots.pips += chance * (hits | 1).ilog2() as f32;
        }
        shots
    }

    /// The points on which some checker can land with this roll.
    #[inline(always)]
    fn landings(&self, dice: Dice, blocked: u32) -> u32 {
        let step = |from: u32, die: u8| from >> die & !blocked;
        let (a, b, bar) = (dice.first(), dice.second(), self.side.bar());
        let starts = if bar > 0 { 1 << BAR } else { self.occupied };
        let (by_a, by_b) = (step(starts, a), step(starts, b));
        let then = |landed: u32, die| {
            if landed == 0 {
                0
            } else {
                landed | step(landed | self.occupied, die)
            }
        };
        if dice.is_double() {
            (bar.max(1)..4).fold(by_a, |landed, _| then(landed, a))
        } else if bar > 1 {
            by_a | by_b
        } else {
            then(by_a, b) | then(by_b, a)
        }
    }
}

fn longest_run(mut points: u32) -> f32 {
    let mut length = 0;
    for _ in 0..6 {
        length += u8::from(points != 0);
        points &= points >> 1;
    }
    length.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shots_match_the_textbook_table() {
        for (distance, rolls) in [(1, 11), (4, 15), (6, 17), (7, 6), (11, 2), (12, 3), (16, 1)] {
            let (mut mine, mut theirs) = ([0; 26], [0; 26]);
            (mine[24], theirs[1 + distance]) = (1, 1);
            let position = Position::new(mine, theirs).unwrap();
            assert_eq!(
                (features(&position)[1] * 18.0).round() as i32,
                rolls,
                "{distance} away"
            );
        }
    }
}
