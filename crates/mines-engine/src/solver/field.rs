//! What is known about each cell, kept up to date as deductions are made.
//!
//! The grid has a border two cells wide, so that a cell's neighbours, and
//! theirs, lie at fixed offsets and need no edge tests.

use super::cancel::{Cancel, Never};
pub(crate) use crate::grid::DIRECTIONS;
use crate::{Cell, Position, Size, Spec};

/// An index into a bordered grid.
pub(crate) type Place = usize;

const BORDER: usize = 2;

/// The positions of the set bits, lowest first.
pub(crate) fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}

/// How many directions a mask holds. Baseline x86-64 has no instruction for it.
pub(crate) fn ones(mask: u8) -> i8 {
    const TABLE: [i8; 256] = {
        let mut table = [0; 256];
        let mut mask = 0_usize;
        while mask < 256 {
            table[mask] = mask.count_ones() as i8;
            mask += 1;
        }
        table
    };
    TABLE[usize::from(mask)]
}

/// The neighbours in `mask` of the cell at `(dx, dy)` from some centre, as a
/// bitboard of the 7×7 cells around that centre, eight bits a row.
pub(crate) fn window(mask: u8, (dx, dy): (isize, isize)) -> u64 {
    let mask = u64::from(mask);
    let block = (mask & 0x07) | (mask & 0x08) << 5 | (mask & 0x10) << 6 | (mask & 0xe0) << 11;
    block << ((dy + 2) * 8 + dx + 2)
}

/// The shape of a bordered grid.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    size: Size,
    stride: usize,
    offsets: [isize; 8],
}

impl Grid {
    pub(crate) fn new(size: Size) -> Self {
        // One row's right border is the next row's left border.
        let stride = usize::from(size.width()) + BORDER;
        let offsets = DIRECTIONS.map(|(dx, dy)| dy * stride as isize + dx);
        Self {
            size,
            stride,
            offsets,
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The length of a table with an entry for each place.
    pub(crate) fn len(&self) -> usize {
        (usize::from(self.size.height()) + 2 * BORDER) * self.stride + 2 * BORDER
    }

    pub(crate) fn place(&self, cell: Cell) -> Place {
        (usize::from(cell.y) + BORDER) * self.stride + usize::from(cell.x) + BORDER
    }

    pub(crate) fn cell(&self, place: Place) -> Cell {
        let from_first = place - BORDER * self.stride - BORDER;
        Cell::new(
            (from_first % self.stride) as u16,
            (from_first / self.stride) as u16,
        )
    }

    /// Every place on the board, in reading order.
    pub(crate) fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let (rows, stride) = (usize::from(self.size.height()), self.stride);
        (BORDER..rows + BORDER).flat_map(move |y| y * stride + BORDER..(y + 1) * stride)
    }

    pub(crate) fn step(&self, place: Place, direction: usize) -> Place {
        place.wrapping_add_signed(self.offsets[direction])
    }

    /// The place at most two cells away in each direction.
    pub(crate) fn shift(&self, place: Place, (dx, dy): (isize, isize)) -> Place {
        place.wrapping_add_signed(dy * self.stride as isize + dx)
    }

    /// The eight places around `place`, border included.
    pub(crate) fn around(&self, place: Place) -> [Place; 8] {
        self.offsets.map(|offset| place.wrapping_add_signed(offset))
    }

    /// The places of a [`window`] centred on `centre`.
    pub(crate) fn in_window(
        &self,
        centre: Place,
        window: u64,
    ) -> impl Iterator<Item = Place> + use<> {
        let stride = self.stride;
        bits(window).map(move |bit| centre + bit / 8 * stride + bit % 8 - 3 * stride - 3)
    }

    /// The square of the distance between two places.
    pub(crate) fn distance(&self, a: Place, b: Place) -> usize {
        let (a, b) = (self.cell(a), self.cell(b));
        usize::from(a.x.abs_diff(b.x)).pow(2) + usize::from(a.y.abs_diff(b.y)).pow(2)
    }
}

/// What is known about one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Unknown,
    Mine,
    /// Known to be safe, but its number has not been seen.
    Safe,
    Open,
    Border,
}

#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct Spot {
    pub(super) state: State,
    /// The directions in which a neighbour is unknown.
    pub(super) unknown: u8,
    /// The number shown, if any, less the known mines around.
    pub(super) missing: i8,
    /// Which of the rules' queues hold this cell.
    pub(super) queued: u8,
}

pub(super) const FOR_SINGLES: u8 = 1;
pub(super) const FOR_PAIRS: u8 = 2;

/// A position, and all that has been deduced from it.
#[derive(Clone)]
pub(crate) struct Field {
    pub(crate) grid: Grid,
    pub(super) spots: Vec<Spot>,
    /// Every number that has unknown neighbours, and some that no longer do.
    clues: Vec<Place>,
    /// Numbers whose surroundings changed since each rule last saw them.
    pub(super) for_singles: Vec<Place>,
    pub(super) for_pairs: Vec<Place>,
    /// Cells proved safe and waiting to be opened.
    pub(crate) safe: Vec<Place>,
    unknown: usize,
    mines: isize,
    /// Whether some number was found that cannot be satisfied.
    pub(super) broken: bool,
}

impl Field {
    /// A board with nothing open.
    pub(crate) fn covered(spec: Spec) -> Self {
        let Ok(field) = Self::try_covered(spec, Never);
        field
    }

    fn try_covered<C: Cancel>(spec: Spec, cancel: C) -> Result<Self, C::Error> {
        let grid = Grid::new(spec.size());
        let border = Spot {
            state: State::Border,
            unknown: 0,
            missing: 0,
            queued: 0,
        };
        let mut spots = vec![border; grid.len()];
        for place in grid.places() {
            cancel.check()?;
            spots[place].state = State::Unknown;
            for (direction, neighbour) in grid.around(place).into_iter().enumerate() {
                spots[neighbour].unknown |= 0x80 >> direction;
            }
        }
        Ok(Self {
            grid,
            spots,
            clues: Vec::new(),
            for_singles: Vec::new(),
            for_pairs: Vec::new(),
            safe: Vec::new(),
            unknown: spec.size().area(),
            mines: spec.mines() as isize,
            broken: false,
        })
    }

    /// What `position` shows, with nothing deduced yet.
    pub(crate) fn new(position: &Position) -> Self {
        let Ok(field) = Self::try_new(position, Never);
        field
    }

    pub(crate) fn try_new<C: Cancel>(position: &Position, cancel: C) -> Result<Self, C::Error> {
        let mut field = Self::try_covered(position.spec(), cancel)?;
        for (place, &number) in field.grid.places().zip(position.cells()) {
            cancel.check()?;
            match number {
                Some(number @ 0..=8) => field.open(place, number),
                Some(_) => field.broken = true,
                None => {}
            }
        }
        field.forget_spent_clues();
        Ok(field)
    }

    /// Becomes a copy of `other` without allocating.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.spots.clone_from(&other.spots);
        self.copy_part_from(other, &[]);
    }

    /// The same, for a field whose cells differ from `other`'s only at `places`.
    pub(crate) fn copy_part_from(&mut self, other: &Self, places: &[Place]) {
        for &place in places {
            self.spots[place] = other.spots[place];
        }
        self.clues.clone_from(&other.clues);
        self.for_singles.clone_from(&other.for_singles);
        self.for_pairs.clone_from(&other.for_pairs);
        self.safe.clone_from(&other.safe);
        (self.grid, self.unknown, self.mines, self.broken) =
            (other.grid, other.unknown, other.mines, other.broken);
    }

    pub(crate) fn state(&self, place: Place) -> State {
        self.spots[place].state
    }

    pub(crate) fn is_unknown(&self, place: Place) -> bool {
        self.state(place) == State::Unknown
    }

    /// The directions in which `place` has an unknown neighbour.
    pub(crate) fn unknown_mask(&self, place: Place) -> u8 {
        self.spots[place].unknown
    }

    pub(crate) fn unknown_around(&self, place: Place) -> impl Iterator<Item = Place> {
        bits(self.unknown_mask(place)).map(move |direction| self.grid.step(place, direction))
    }

    /// How many more mines the number at `place` needs. For a covered cell it
    /// is minus the known mines around it.
    pub(crate) fn missing(&self, place: Place) -> i8 {
        self.spots[place].missing
    }

    /// Whether `place` is a number with unknown neighbours.
    pub(crate) fn is_clue(&self, place: Place) -> bool {
        let spot = self.spots[place];
        spot.state == State::Open && spot.unknown != 0
    }

    pub(crate) fn clues(&self) -> impl Iterator<Item = Place> {
        self.clues
            .iter()
            .copied()
            .filter(|&clue| self.unknown_mask(clue) != 0)
    }

    /// Makes [`Self::clues`] and copying quicker.
    pub(crate) fn forget_spent_clues(&mut self) {
        self.clues.retain(|&clue| self.spots[clue].unknown != 0);
    }

    pub(crate) fn unknown_places(&self) -> impl Iterator<Item = Place> {
        (0..self.spots.len()).filter(|&place| self.is_unknown(place))
    }

    /// Whether `place` touches no number with unknown neighbours.
    pub(crate) fn is_inland(&self, place: Place) -> bool {
        !self
            .grid
            .around(place)
            .iter()
            .any(|&next| self.is_clue(next))
    }

    pub(crate) fn inland_places(&self) -> impl Iterator<Item = Place> {
        self.unknown_places().filter(|&place| self.is_inland(place))
    }

    pub(crate) fn unknown_count(&self) -> usize {
        self.unknown
    }

    /// The mines among the unknown cells.
    pub(crate) fn mines_left(&self) -> usize {
        self.mines.max(0).unsigned_abs()
    }

    /// The safe cells among the unknown ones.
    pub(crate) fn safe_cells_left(&self) -> usize {
        self.unknown.saturating_sub(self.mines_left())
    }

    /// Whether the deductions so far have run into a contradiction.
    pub(crate) fn is_broken(&self) -> bool {
        self.broken || self.mines < 0 || self.mines_left() > self.unknown
    }

    /// Shows `number` on a cell that is unknown or known to be safe.
    pub(crate) fn open(&mut self, place: Place, number: u8) {
        if self.is_unknown(place) {
            self.resolve(place, false);
        }
        let spot = &mut self.spots[place];
        spot.state = State::Open;
        spot.missing += number as i8;
        if spot.unknown == 0 {
            self.broken |= spot.missing != 0;
        } else {
            spot.queued = FOR_SINGLES;
            self.for_singles.push(place);
            self.clues.push(place);
        }
    }

    /// Records that an unknown cell is a mine, or is safe.
    pub(crate) fn settle(&mut self, place: Place, mine: bool) {
        if mine {
            self.spots[place].state = State::Mine;
        } else {
            self.spots[place].state = State::Safe;
            self.safe.push(place);
        }
        self.resolve(place, mine);
    }

    fn resolve(&mut self, place: Place, mine: bool) {
        self.unknown -= 1;
        self.mines -= isize::from(mine);
        for (direction, neighbour) in self.grid.around(place).into_iter().enumerate() {
            let spot = &mut self.spots[neighbour];
            spot.unknown &= !(0x80 >> direction);
            spot.missing -= i8::from(mine);
            if spot.state == State::Open && spot.queued & FOR_SINGLES == 0 {
                spot.queued |= FOR_SINGLES;
                self.for_singles.push(neighbour);
            }
        }
    }
}
