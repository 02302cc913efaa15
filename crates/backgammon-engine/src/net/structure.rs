//! What decides the long games: who is trapped behind what, whose checkers are still
//! in play, and who can wait. Some of it is counted, and some is a *pattern*, which
//! selects one row of weights from a table and so costs next to nothing.

use super::features::{Shape, stuck_rolls};
use crate::BAR;
use crate::position::{HOME, mirrored};

/// How many things are counted for each side.
pub(super) const COUNTS: usize = 16;
/// How many rows each of a side's tables has.
pub(super) const TABLES: [u16; 10] = [128, 128, 192, 128, 168, 182, 84, 192, 144, 156];

/// One side of a position, with its relation to the other.
pub(super) struct Structure<'a> {
    own: &'a Shape<'a>,
    other: &'a Shape<'a>,
    /// The points that the other side holds.
    blocked: u32,
    /// The place of the other side's rearmost checker, as this side numbers it.
    last_foe: u8,
    /// The length of the longest row of blocks ahead of the rearmost checker.
    wall: u8,
    /// The place at which that row begins, or 0.
    wall_edge: u8,
    /// The checkers that have yet to pass it.
    trapped: u8,
}

impl<'a> Structure<'a> {
    #[inline(always)]
    pub fn new(own: &'a Shape<'a>, other: &'a Shape<'a>) -> Self {
        let blocked = mirrored(other.points);
        let (mut run, mut wall, mut edges) = (blocked & below(own.rearmost), 0, 0);
        for _ in 0..6 {
            edges = if run == 0 { edges } else { run };
            wall += u8::from(run != 0);
            run &= run << 1;
        }
        let wall_edge = (edges | 1).ilog2() as u8;
        Self {
            own,
            other,
            blocked,
            last_foe: BAR - other.rearmost,
            wall,
            wall_edge,
            trapped: if wall > 0 { own.behind(wall_edge) } else { 0 },
        }
    }

    #[inline(always)]
    pub fn counts(&self) -> [f32; COUNTS] {
        let Self { own, other, .. } = *self;
        let side = &own.side.0;
        let in_play = !below(self.last_foe + 1);
        let within = |reach: u8| own.occupied & in_play & below(self.last_foe + 1 + reach);
        let next_rearmost = (own.occupied & below(own.rearmost) | 1).ilog2() as u8;
        let at_wall = stuck_rolls(self.blocked, (self.wall_edge + 1).min(own.rearmost));
        // The pips that can be played without moving a back checker or spoiling the board.
        let waiting = |back: u8, goal: u8| {
            own.pips_to_reach(goal)
                - own.pips_to_reach(back)
                - f32::from(own.behind(back)) * f32::from(back - goal)
        };
        let free_from = if self.wall > 2 { self.wall_edge } else { BAR };
        let (mut dead_dice, mut anchor_dice) = (0_u8, 0_u8);
        for die in 1..=6 {
            let origins = own.occupied & !(self.blocked | 1) << die;
            dead_dice += u8::from(origins == 0);
            anchor_dice += u8::from(origins != 0 && origins & below(18) & !HOME == 0);
        }
        let wasted = 2 * side[1].saturating_sub(1) + side[2].saturating_sub(1);
        let to_save_gammon = if side[0] == 0 {
            let needed = own.pips_to_reach(6) + 2.0 * f32::from(own.behind(6)) + 4.0;
            let left = other.pips.max(3.5 * f32::from(15 - other.side.off())) + 7.0;
            ((left - needed) / (left + needed).sqrt() / 2.0).clamp(-2.0, 2.0)
        } else {
            2.0
        };
        let scaled = |count: u32, unit: f32| count as f32 / unit;
        [
            f32::from(at_wall) / 18.0,
            f32::from(stuck_rolls(self.blocked, next_rearmost)) / 18.0,
            f32::from(at_wall) * f32::from(self.trapped.min(5)) / 60.0,
            waiting(17, 5) / 50.0,
            waiting(free_from.max(4), 4).min(120.0) / 60.0,
            f32::from(own.behind(self.last_foe)) / 8.0 - 1.0,
            f32::from(own.behind(18)) / 3.0,
            scaled((within(6)).count_ones(), 3.0),
            scaled((within(12) & !own.points).count_ones(), 2.0),
            scaled((own.side.with_at_least(3) & within(12)).count_ones(), 2.0),
            f32::from(dead_dice) / 2.0,
            f32::from(anchor_dice) / 3.0,
            f32::from(wasted) / 6.0,
            to_save_gammon / 2.0,
            f32::from(own.rearmost - next_rearmost) / 8.0,
            f32::from(side[0]) / 6.0,
        ]
    }

    /// A row of each of the [`TABLES`].
    #[inline(always)]
    pub fn patterns(&self) -> [u16; TABLES.len()] {
        let Self { own, other, .. } = *self;
        let side = &own.side.0;
        let at = |place: u8| side[usize::from(place)];
        let next_rearmost = (own.occupied & below(own.rearmost) | 1).ilog2() as u8;
        let ahead = (self.blocked << 6 >> own.rearmost & 63) as u8;
        let to_wall = own.rearmost.saturating_sub(self.wall_edge + 1);
        let exposure = match (own.rearmost > self.last_foe, own.rearmost > 12) {
            (false, _) => 0,
            (true, false) => 1,
            (true, true) => 2,
        };
        let count = |set: u32| set.count_ones() as u8;
        [
            (own.points >> 1 & 127) as u16,
            (own.points >> 5 & 127) as u16,
            digits([(ahead, 64), (at(own.rearmost).saturating_sub(1), 3)]),
            (own.points >> 18 & 127) as u16,
            digits([
                (self.wall, 7),
                (to_wall, 6),
                (self.trapped.saturating_sub(1), 4),
            ]),
            digits([(self.wall, 7), (self.wall_edge, 26)]),
            digits([
                (count(own.points & HOME), 7),
                (other.side.bar(), 4),
                (count(own.blots() & HOME), 3),
            ]),
            digits([(at(0), 16), ((at(1) + at(2)) / 2, 4), (exposure, 3)]),
            digits([
                (at(own.rearmost), 6),
                (at(next_rearmost), 6),
                ((own.rearmost - next_rearmost).saturating_sub(1), 4),
            ]),
            digits([(own.rearmost, 26), (other.side.off().div_ceil(3), 6)]),
        ]
    }
}

/// The set of places nearer home than `place`.
#[inline(always)]
fn below(place: u8) -> u32 {
    ((1_u64 << place) - 1) as u32
}

/// The number with these digits, each of which is cut down to fit its base.
#[inline(always)]
fn digits<const N: usize>(digits: [(u8, u8); N]) -> u16 {
    let mut number = 0;
    for (digit, base) in digits {
        number = number * u16::from(base) + u16::from(digit.min(base - 1));
    }
    number
}
