//! The deductions that need only one number, or two that share cells.

use super::cancel::{Cancel, Never};
use super::field::{FOR_PAIRS, FOR_SINGLES, Field, Place, bits, ones, window};

/// Where a number can be, seen from another with which it shares cells.
pub(crate) const NEARBY: [(isize, isize); 24] = {
    let mut offsets = [(0, 0); 24];
    let mut index = 0;
    while index < 24 {
        let square = if index < 12 { index } else { index + 1 } as isize;
        offsets[index] = (square % 5 - 2, square / 5 - 2);
        index += 1;
    }
    offsets
};

/// What follows when one number needs so many more mines than another that it
/// must fill every cell that the two do not share. The cells are windows around
/// the number that was asked about.
pub(super) struct Overlap {
    pub(super) greater: Place,
    pub(super) lesser: Place,
    pub(super) shared: u64,
    /// The cells that only the greater number touches.
    pub(super) mines: u64,
    /// The cells that only the lesser number touches.
    pub(super) safe: u64,
}

impl Field {
    /// Deduces all that follows from one number at a time.
    pub(crate) fn apply_singles(&mut self) {
        let Ok(()) = self.try_apply_singles(Never);
    }

    fn try_apply_singles<C: Cancel>(&mut self, cancel: C) -> Result<(), C::Error> {
        while let Some(clue) = self.for_singles.pop() {
            cancel.check()?;
            let spot = self.spots[clue];
            let room = ones(spot.unknown);
            if spot.missing == 0 || spot.missing == room {
                for direction in bits(spot.unknown) {
                    self.settle(self.grid.step(clue, direction), spot.missing != 0);
                }
            } else if spot.missing < 0 || spot.missing > room {
                self.broken = true;
            } else if spot.queued & FOR_PAIRS == 0 {
                self.spots[clue].queued |= FOR_PAIRS;
                self.for_pairs.push(clue);
            }
            self.spots[clue].queued &= !FOR_SINGLES;
        }
        Ok(())
    }

    /// Makes one deduction from two numbers, and says whether there was one.
    pub(crate) fn apply_pair(&mut self) -> bool {
        let Ok(found) = self.try_apply_pair(Never);
        found
    }

    fn try_apply_pair<C: Cancel>(&mut self, cancel: C) -> Result<bool, C::Error> {
        while let Some(&clue) = self.for_pairs.last() {
            cancel.check()?;
            if self.is_clue(clue)
                && let Some(overlap) = NEARBY.iter().find_map(|&offset| self.overlap(clue, offset))
            {
                for (cells, mine) in [(overlap.mines, true), (overlap.safe, false)] {
                    for place in self.grid.in_window(clue, cells) {
                        self.settle(place, mine);
                    }
                }
                return Ok(true);
            }
            self.for_pairs.pop();
            self.spots[clue].queued &= !FOR_PAIRS;
        }
        Ok(false)
    }

    /// Deduces all that follows from one or two numbers at a time.
    pub(crate) fn apply_local_rules(&mut self) {
        let Ok(()) = self.try_apply_local_rules(Never);
    }

    pub(crate) fn try_apply_local_rules<C: Cancel>(&mut self, cancel: C) -> Result<(), C::Error> {
        self.try_apply_singles(cancel)?;
        while self.try_apply_pair(cancel)? {
            self.try_apply_singles(cancel)?;
        }
        Ok(())
    }

    /// What `clue` proves together with the number at `offset` from it.
    #[inline(always)]
    pub(super) fn overlap(&self, clue: Place, offset: (isize, isize)) -> Option<Overlap> {
        let other = self.grid.shift(clue, offset);
        if !self.is_clue(other) {
            return None;
        }
        let ours = (clue, window(self.unknown_mask(clue), (0, 0)));
        let theirs = (other, window(self.unknown_mask(other), offset));
        let shared = ours.1 & theirs.1;
        if shared == 0 || ours.1 == theirs.1 {
            return None;
        }
        [(ours, theirs), (theirs, ours)]
            .into_iter()
            .find_map(|((greater, many), (lesser, few))| {
                let excess = self.missing(greater) - self.missing(lesser);
                let (mines, safe) = (many ^ shared, few ^ shared);
                (excess >= 0 && excess == mines.count_ones() as i8).then_some(Overlap {
                    greater,
                    lesser,
                    shared,
                    mines,
                    safe,
                })
            })
    }
}
