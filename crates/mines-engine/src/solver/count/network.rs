//! Sorts the cells beside numbers into groups and regions, in a good order.
//!
//! A *group* is the cells that touch exactly the same numbers, so that only how
//! many mines it holds matters. A *region* is the groups linked by numbers.
//! Groups are ordered so that few numbers are half done at any time, since the
//! cost of counting grows exponentially with those.

use std::ops::Range;

use crate::solver::cancel::Cancel;
use crate::solver::field::{DIRECTIONS, Field, Place, bits, ones, window};

/// The mines that each half-done number still needs, four bits a number.
pub(super) type Needs = u128;

const NO_SLOT: u8 = u8::MAX;

/// A number beside a group.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// Where in [`Needs`] the number is.
    pub(super) shift: u8,
    /// How many of its cells are in later groups.
    pub(super) room: u8,
}

pub(super) struct Group {
    pub(super) cells: Range<usize>,
    pub(super) links: Range<usize>,
    /// The needs of the numbers that this group is the first to touch.
    pub(super) incoming: Needs,
    /// What each mine in the group takes off the needs.
    pub(super) unit: Needs,
}

pub(super) struct Region {
    pub(super) groups: Range<usize>,
    /// Whether [`Needs`] was too small for it.
    pub(super) too_wide: bool,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    /// For an unknown cell, the directions of its numbers. For a number, the
    /// directions of its cells that are in no group yet.
    directions: u8,
    /// For a half-done number, its slot in [`Needs`].
    slot: Option<u8>,
}

#[derive(Default)]
pub(super) struct Network {
    pub(super) cells: Vec<Place>,
    pub(super) links: Vec<Link>,
    pub(super) groups: Vec<Group>,
    pub(super) regions: Vec<Region>,
    /// All blank between calls that were not cancelled.
    marks: Vec<Mark>,
    half_done: Vec<Place>,
    free_slots: u32,
    too_wide: bool,
}

impl Network {
    /// Lays out the unknown cells around `clues`.
    pub(super) fn build<C: Cancel>(
        &mut self,
        field: &Field,
        clues: &[Place],
        cancel: C,
    ) -> Result<(), C::Error> {
        self.cells.clear();
        self.links.clear();
        self.groups.clear();
        self.regions.clear();
        self.marks.resize(field.grid.len(), Mark::default());
        for &clue in clues {
            cancel.check()?;
            self.marks[clue].directions = field.unknown_mask(clue);
            for direction in bits(field.unknown_mask(clue)) {
                self.marks[field.grid.step(clue, direction)].directions |= 0x80 >> direction;
            }
        }
        for &clue in clues {
            if self.marks[clue].directions != 0 {
                self.add_region(field, clue, cancel)?;
            }
        }
        Ok(())
    }

    fn add_region<C: Cancel>(
        &mut self,
        field: &Field,
        first: Place,
        cancel: C,
    ) -> Result<(), C::Error> {
        let start = self.groups.len();
        (self.free_slots, self.too_wide) = (u32::MAX, false);
        let mut next = Some(first);
        while let Some(clue) = next {
            cancel.check()?;
            while self.marks[clue].directions != 0 {
                self.add_group(field, clue);
            }
            next = self.next_clue();
        }
        self.regions.push(Region {
            groups: start..self.groups.len(),
            too_wide: self.too_wide,
        });
        Ok(())
    }

    /// The half-done number that is nearest to being done.
    #[inline(always)]
    fn next_clue(&mut self) -> Option<Place> {
        if self.too_wide {
            // The region will not be counted, so any order will do.
            return self.half_done.pop();
        }
        self.half_done
            .retain(|&clue| self.marks[clue].directions != 0);
        self.half_done
            .iter()
            .copied()
            .min_by_key(|&clue| ones(self.marks[clue].directions))
    }

    /// Adds the group of the first of `clue`'s cells that is in none.
    #[inline(always)]
    fn add_group(&mut self, field: &Field, clue: Place) {
        let grid = &field.grid;
        let (first_cell, first_link) = (self.cells.len(), self.links.len());
        let left = self.marks[clue].directions;
        let leader = left.trailing_zeros() as usize;
        let anchor = grid.step(clue, leader);
        let numbers = self.marks[anchor].directions;
        let signature = window(numbers, DIRECTIONS[leader]);
        for direction in bits(left) {
            let cell = grid.step(clue, direction);
            let touched = self.marks[cell].directions;
            if window(touched, DIRECTIONS[direction]) == signature {
                self.cells.push(cell);
                self.marks[cell].directions = 0;
                for towards in bits(touched) {
                    self.marks[grid.step(cell, towards)].directions &= !(0x80 >> towards);
                }
            }
        }

        let (mut incoming, mut unit, mut freed) = (0, 0, 0);
        for number in bits(numbers).map(|direction| grid.step(anchor, direction)) {
            let Mark {
                directions,
                slot: held,
            } = self.marks[number];
            let slot = held.unwrap_or_else(|| self.take_slot(number));
            self.marks[number].slot = (directions != 0).then_some(slot);
            if slot == NO_SLOT {
                continue;
            }
            let shift = 4 * slot;
            if held.is_none() {
                incoming |= Needs::from(field.missing(number).unsigned_abs()) << shift;
            }
            unit |= 1 << shift;
            freed |= u32::from(directions == 0) << slot;
            self.links.push(Link {
                shift,
                room: ones(directions).unsigned_abs(),
            });
        }
        self.free_slots |= freed;
        self.groups.push(Group {
            cells: first_cell..self.cells.len(),
            links: first_link..self.links.len(),
            incoming,
            unit,
        });
    }

    fn take_slot(&mut self, number: Place) -> u8 {
        self.half_done.push(number);
        let Some(slot) = bits(self.free_slots).next() else {
            self.too_wide = true;
            return NO_SLOT;
        };
        self.free_slots &= !(1 << slot);
        slot as u8
    }

    /// The cells of a run of groups.
    pub(super) fn cells_of(&self, groups: &Range<usize>) -> &[Place] {
        &self.cells[self.groups[groups.start].cells.start..self.groups[groups.end - 1].cells.end]
    }
}
