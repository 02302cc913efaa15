//! A hidden layout that a [`Field`] is played against, at full speed.

use super::count::Counter;
use super::field::{FOR_SINGLES, Field, Grid, Place, State};
use crate::deal::kept_free;
use crate::{Cell, Difficulty, FirstClick, Layout, Rng, Spec};

/// Added to a mine's cell; above any count of neighbours.
const MINE: u8 = 16;

pub(crate) struct Ground {
    pub(crate) grid: Grid,
    pub(crate) start: Place,
    mines: usize,
    cells: Vec<u8>,
    /// The places where a mine may lie.
    allowed: Vec<Place>,
}

impl Ground {
    /// An empty ground for a game that starts at `start`.
    pub(crate) fn new(spec: Spec, start: Cell, promise: FirstClick) -> Self {
        let grid = Grid::new(spec.size());
        let mut allowed: Vec<Place> = grid.places().collect();
        for index in kept_free(spec, start, promise).into_iter().rev() {
            allowed.remove(index);
        }
        Self {
            grid,
            start: grid.place(start),
            mines: spec.mines(),
            cells: vec![0; grid.len()],
            allowed,
        }
    }

    /// Deals afresh, every layout being equally likely.
    pub(crate) fn deal(&mut self, rng: &mut Rng) {
        self.cells.fill(0);
        // Floyd's sampling takes one draw a mine, however dense the board is.
        for last in self.allowed.len() - self.mines..self.allowed.len() {
            let drawn = self.allowed[rng.below(last + 1)];
            self.toggle(if self.is_mine(drawn) {
                self.allowed[last]
            } else {
                drawn
            });
        }
    }

    /// Puts a mine on a safe place, or takes one away.
    pub(crate) fn toggle(&mut self, place: Place) {
        self.cells[place] ^= MINE;
        let change = if self.is_mine(place) { 1 } else { -1 };
        for neighbour in self.grid.around(place) {
            self.cells[neighbour] = self.cells[neighbour].wrapping_add_signed(change);
        }
    }

    /// Toggles a place that is unknown in `field`, and corrects the numbers shown there.
    pub(crate) fn toggle_under(&mut self, field: &mut Field, place: Place) {
        self.toggle(place);
        for neighbour in self.grid.around(place) {
            let spot = &mut field.spots[neighbour];
            if spot.state == State::Open {
                spot.missing += if self.is_mine(place) { 1 } else { -1 };
                if spot.queued & FOR_SINGLES == 0 {
                    spot.queued |= FOR_SINGLES;
                    field.for_singles.push(neighbour);
                }
            }
        }
    }

    /// The places where a mine may lie.
    pub(crate) fn allowed(&self) -> &[Place] {
        &self.allowed
    }

    pub(crate) fn is_mine(&self, place: Place) -> bool {
        self.cells[place] >= MINE
    }

    pub(crate) fn layout(&self) -> Layout {
        let mines = self.grid.places().filter(|&place| self.is_mine(place));
        Layout::new(self.grid.size(), mines.map(|place| self.grid.cell(place)))
            .expect("the start should stay safe")
    }

    /// Opens a safe place.
    pub(crate) fn open(&self, field: &mut Field, place: Place) {
        field.open(place, self.cells[place]);
    }

    /// Opens every cell that deductions up to `limit` prove safe, always taking
    /// the easiest, and returns the hardest that was needed.
    ///
    /// If a hard limit leaves safe cells covered, `counter` holds their odds.
    pub(crate) fn advance(
        &self,
        field: &mut Field,
        limit: Difficulty,
        counter: &mut Counter,
    ) -> Difficulty {
        let mut needed = Difficulty::Easy;
        loop {
            field.apply_singles();
            if !field.safe.is_empty() {
                while let Some(place) = field.safe.pop() {
                    self.open(field, place);
                }
            } else if field.safe_cells_left() == 0 {
                return needed;
            } else if limit >= Difficulty::Medium && field.apply_pair() {
                needed = needed.max(Difficulty::Medium);
            } else if limit == Difficulty::Hard && settle_by_counting(field, counter) {
                needed = Difficulty::Hard;
            } else {
                return needed;
            }
        }
    }
}

/// Settles all that the odds make certain, and says whether there was any.
pub(crate) fn settle_by_counting(field: &mut Field, counter: &mut Counter) -> bool {
    field.forget_spent_clues();
    counter
        .solve(field)
        .expect("the hidden layout should fit its own numbers");
    counter.settle_certain(field)
}
