//! Generates every legal play of a roll, once each.
//!
//! Any legal turn can be reordered so that checkers move from the rear first, so
//! only such orders are tried. Sets of places are bit masks.

use crate::position::{HOME, mirrored};
use crate::{BAR, Dice, Play, Position, Step};

impl Position {
    /// Every legal play, one for each position that can result. Empty when
    /// nothing can move or the game is over.
    pub fn legal_plays(&self, dice: Dice) -> Vec<Play> {
        let mut plays = Vec::new();
        self.legal_plays_into(dice, &mut plays);
        plays
    }

    /// [`legal_plays`](Self::legal_plays), replacing the contents of `plays`.
    pub fn legal_plays_into(&self, dice: Dice, plays: &mut Vec<Play>) {
        plays.clear();
        if self.is_over() {
            return;
        }
        let mut generator = Generator {
            blocked: self.blocked(),
            plays,
        };
        let start = Play::pass(self);
        let occupied = self.sides()[0].with_at_least(1);
        if dice.is_double() {
            generator.repeat(&start, occupied, dice.high(), 4, BAR);
        } else {
            generator.both(&start, occupied, dice.high(), dice.low());
            generator.both(&start, occupied, dice.low(), dice.high());
            generator.single(&start, occupied, dice.high());
            generator.single(&start, occupied, dice.low());
        }
    }

    /// Every way to play the dice that are left of a roll; a pass if there is none.
    pub(crate) fn ways_to_play(&self, unused: &[u8]) -> Vec<Play> {
        let mut plays = Vec::new();
        match *unused {
            [a, b] if a != b => {
                self.legal_plays_into(Dice::new(a, b).expect("dice are from 1 to 6"), &mut plays);
            }
            [die, ..] => {
                let occupied = self.sides()[0].with_at_least(1);
                let mut generator = Generator {
                    blocked: self.blocked(),
                    plays: &mut plays,
                };
                generator.repeat(&Play::pass(self), occupied, die, unused.len(), BAR);
            }
            [] => {}
        }
        if plays.is_empty() {
            plays.push(Play::pass(self));
        }
        plays
    }

    /// The points on which the mover cannot land.
    #[inline]
    pub(crate) fn blocked(&self) -> u32 {
        mirrored(self.sides()[1].with_at_least(2))
    }

    /// The places from which `die` can be played.
    pub(crate) fn origins(&self, die: u8, blocked: u32) -> u32 {
        origins(self.sides()[0].with_at_least(1), die, blocked)
    }
}

#[inline]
fn origins(occupied: u32, die: u8, blocked: u32) -> u32 {
    let open = !(blocked | 1) << die;
    if occupied >> BAR != 0 {
        open & 1 << BAR
    } else if occupied & !HOME != 0 || occupied == 0 {
        occupied & open
    } else {
        occupied & (open | 1 << occupied.ilog2().min(die.into()))
    }
}

/// The places in a set, rearmost first.
#[inline]
fn places(mut set: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let place = set.checked_ilog2()?;
        set ^= 1 << place;
        Some(place as u8)
    })
}

/// The mover's occupied places once `step` has been made from `before`.
#[inline]
fn occupied_after(before: &Play, occupied: u32, step: Step) -> u32 {
    let emptied = u32::from(before.after().mine()[usize::from(step.from)] == 1) << step.from;
    (occupied ^ emptied | 1 << step.to()) & !1
}

const fn up_to(place: u8) -> u32 {
    (2 << place) - 1
}

struct Generator<'a> {
    blocked: u32,
    plays: &'a mut Vec<Play>,
}

impl Generator<'_> {
    /// Extends a play of doubles to `times` steps, from `rearmost` or nearer home.
    fn repeat(&mut self, play: &Play, occupied: u32, die: u8, times: usize, rearmost: u8) {
        let made = play.steps().len();
        let next = if made < times {
            origins(occupied, die, self.blocked)
        } else {
            0
        };
        // With one die, making a step never takes another's away, so a play that
        // cannot be extended is as long as any.
        if next == 0 && made > 0 {
            self.plays.push(*play);
        }
        for from in places(next & up_to(rearmost)) {
            let step = Step { from, die };
            self.repeat(
                &play.then(step),
                occupied_after(play, occupied, step),
                die,
                times,
                from,
            );
        }
    }

    /// Adds the plays that use `first` and then `second`.
    fn both(&mut self, start: &Play, occupied: u32, first: u8, second: u8) {
        for from in places(origins(occupied, first, self.blocked)) {
            let step = Step { from, die: first };
            let half = start.then(step);
            let next = origins(occupied_after(start, occupied, step), second, self.blocked);
            // Two checkers from one place are found with the high die first.
            let rearmost = if first > second { from } else { from - 1 };
            for from in places(next & up_to(rearmost)) {
                let play = half.then(Step { from, die: second });
                // Only one checker moving twice, or bearing off, has two routes.
                let may_repeat = from == step.to() || from <= second || step.from <= first;
                if !may_repeat || self.plays.iter().all(|known| known.after() != play.after()) {
                    self.plays.push(play);
                }
            }
        }
    }

    /// Adds the plays of one die alone, if nothing better has been found.
    fn single(&mut self, start: &Play, occupied: u32, die: u8) {
        if self.plays.is_empty() {
            let origins = places(origins(occupied, die, self.blocked));
            self.plays
                .extend(origins.map(|from| start.then(Step { from, die })));
        }
    }
}
