//! Perfect play where few layouts are left: every line is searched.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use crate::solver::cancel::Cancel;
use crate::solver::count::Counter;
use crate::solver::field::{Field, Place, bits};

/// A layout, or a set of cells: a bit for each cell of the search.
type Mask = u64;

const MOST_CELLS: usize = Mask::BITS as usize;

/// A search is tried on this many layouts at most, and given up after this many steps.
const MOST_LAYOUTS: usize = 3000;
const WORK_PER_SEARCH: usize = 2_000_000;

/// A set this small is split by a safe cell faster than it is remembered.
const QUICK_TO_SPLIT: usize = 8;

/// What a layout shows at a mine, after the numbers 0 to 8.
const MINE: u8 = 9;

/// What a search of some set of layouts found.
#[derive(Clone, Copy)]
struct SearchResult {
    wins: usize,
    /// If not, the search was cut short and `wins` is only an upper bound.
    exact: bool,
}

#[derive(Default)]
pub(super) struct Endgame {
    cells: Vec<Place>,
    /// For each cell, its neighbours among the cells.
    neighbours: Vec<Mask>,
    /// For each cell, the cells and missing mines of the numbers beside it.
    clues: Vec<Vec<(Mask, u32)>>,
    layouts: Vec<Mask>,
    /// What each layout shows at each cell, cell by cell.
    shown: Vec<u8>,
    /// The sets of layouts being searched, as a stack of runs of indices.
    sets: Vec<u16>,
    /// The moves being tried, as a stack of runs: layouts lost, and the cell.
    moves: Vec<(u16, u8)>,
    solved: HashMap<u64, SearchResult, BuildHasherDefault<IdentityHasher>>,
    work_left: usize,
}

impl Endgame {
    /// The best move in a region that neither tells nor learns anything outside.
    pub(super) fn walled_in<C: Cancel>(
        &mut self,
        field: &Field,
        counter: &Counter,
        cancel: C,
    ) -> Result<Option<Place>, C::Error> {
        for region in counter.fixed_regions() {
            // One search is short enough to run to its end.
            cancel.check()?;
            let is_inside = |&cell: &Place| {
                field
                    .unknown_around(cell)
                    .all(|next| region.cells.contains(&next))
            };
            let is_walled_in =
                region.cells.len() <= MOST_CELLS && region.cells.iter().all(is_inside);
            if is_walled_in
                && let Some(best) = self.solve(field, region.cells.iter().copied(), region.mines)
            {
                return Ok(Some(best));
            }
        }
        Ok(None)
    }

    /// The best move of all, if the search is small enough.
    pub(super) fn whole_board(&mut self, field: &Field, counter: &Counter) -> Option<Place> {
        if field.unknown_count() > MOST_CELLS
            || counter.layouts().to_f64() > MOST_LAYOUTS as f64
            || !counter.is_exact()
        {
            return None;
        }
        // Cells beside numbers come first, so that dead ends show early.
        let frontier = counter.groups().flat_map(|(cells, _)| cells).copied();
        self.solve(
            field,
            frontier.chain(field.inland_places()),
            field.mines_left(),
        )
    }

    fn solve(
        &mut self,
        field: &Field,
        cells: impl Iterator<Item = Place>,
        mines: usize,
    ) -> Option<Place> {
        self.describe(field, cells);
        self.work_left = WORK_PER_SEARCH;
        self.layouts.clear();
        self.list_layouts(0, 0, mines)?;
        self.shown.clear();
        for (cell, &neighbours) in self.neighbours.iter().enumerate() {
            let shown = |&layout: &Mask| {
                if layout >> cell & 1 == 1 {
                    MINE
                } else {
                    (layout & neighbours).count_ones() as u8
                }
            };
            self.shown.extend(self.layouts.iter().map(shown));
        }
        self.solved.clear();
        self.moves.clear();
        self.sets.clear();
        self.sets.extend(0..self.layouts.len() as u16);
        let (_, cell) = self.best_guess(
            0..self.layouts.len(),
            Mask::MAX >> (MOST_CELLS - self.cells.len()),
            0,
        )?;
        Some(self.cells[cell])
    }

    fn describe(&mut self, field: &Field, cells: impl Iterator<Item = Place>) {
        self.cells.clear();
        self.cells.extend(cells);
        let cells = &self.cells;
        let mask_around = |place: Place| -> Mask {
            let indices = field
                .unknown_around(place)
                .filter_map(|next| cells.iter().position(|&cell| cell == next));
            indices.map(|index| 1 << index).sum()
        };
        self.neighbours.clear();
        self.neighbours
            .extend(cells.iter().map(|&cell| mask_around(cell)));
        self.clues.resize(MOST_CELLS, Vec::new());
        for (&cell, clues) in cells.iter().zip(&mut self.clues) {
            let beside = field
                .grid
                .around(cell)
                .into_iter()
                .filter(|&next| field.is_clue(next));
            clues.clear();
            clues.extend(
                beside.map(|clue| (mask_around(clue), field.missing(clue).unsigned_abs().into())),
            );
        }
    }

    /// Lists the ways to finish `layout` with `mines` more, from `cell` on.
    fn list_layouts(&mut self, cell: usize, layout: Mask, mines: usize) -> Option<()> {
        self.work_left = self.work_left.checked_sub(4)?;
        if mines > self.cells.len() - cell {
            return Some(());
        }
        if cell == self.cells.len() {
            self.layouts.push(layout);
            return (self.layouts.len() <= MOST_LAYOUTS).then_some(());
        }
        let later = Mask::MAX << cell << 1;
        for here in 0..=mines.min(1) {
            let layout = layout | (here as Mask) << cell;
            let fits = |&(cells, missing): &(Mask, u32)| {
                (layout & cells).count_ones() <= missing
                    && ((layout | later) & cells).count_ones() >= missing
            };
            if self.clues[cell].iter().all(fits) {
                self.list_layouts(cell + 1, layout, mines - here)?;
            }
        }
        Some(())
    }

    /// How many layouts of `set` perfect play wins, or `None` when the work runs
    /// out. Only the cells in `live` can still tell them apart.
    ///
    /// Here and below, a result of `to_beat` or less is only an upper bound.
    fn wins(&mut self, set: Range<usize>, mut live: Mask, to_beat: usize) -> Option<usize> {
        let (mut sometimes, mut always, mut key) = (0, Mask::MAX, 0_u64);
        for &index in &self.sets[set.clone()] {
            let layout = self.layouts[usize::from(index)];
            (sometimes, always, key) = (
                sometimes | layout,
                always & layout,
                key.wrapping_add(hash_index(index)),
            );
        }
        self.work_left = self.work_left.checked_sub(set.len())?;
        if let Some(known) = self
            .solved
            .get(&key)
            .filter(|known| known.exact || known.wins <= to_beat)
        {
            return Some(known.wins);
        }
        let undecided = sometimes & !always;
        live &= !always;
        let telling = bits(live & !sometimes).find(|&cell| {
            live &= !(1 << cell);
            self.neighbours[cell] & undecided != 0 && self.is_telling(set.clone(), cell)
        });
        if set.len() == 2 {
            return Some(1 + usize::from(telling.is_some()));
        }
        let is_worth_keeping = telling.is_none() || set.len() > QUICK_TO_SPLIT;
        let wins = match telling {
            Some(cell) => self.open(set, cell, live, to_beat)?,
            None => self.best_guess(set, live, to_beat)?.0,
        };
        if is_worth_keeping {
            self.solved.insert(
                key,
                SearchResult {
                    wins,
                    exact: wins > to_beat,
                },
            );
        }
        Some(wins)
    }

    /// The most wins, and the cell that gets them, when no cell of `live` is certain.
    fn best_guess(
        &mut self,
        set: Range<usize>,
        mut live: Mask,
        to_beat: usize,
    ) -> Option<(usize, usize)> {
        let first_move = self.moves.len();
        // If no cell tells anything, one layout is won: any, taken as a whole.
        let mut best = (to_beat.max(1), bits(live).next().unwrap_or(0));
        for cell in bits(live) {
            let shown = self.shown_at(cell);
            let (mut seen, mut lost) = (0_u16, 0);
            for &index in &self.sets[set.clone()] {
                let value = shown[usize::from(index)];
                seen |= 1 << value;
                lost += u16::from(value == MINE);
            }
            let numbers = seen & !(1 << MINE);
            if numbers & numbers.wrapping_sub(1) == 0 {
                live &= !(1 << cell);
            } else {
                self.moves.push((lost, cell as u8));
            }
            self.work_left = self.work_left.checked_sub(set.len())?;
        }
        self.moves[first_move..].sort_unstable();
        for index in first_move..self.moves.len() {
            let (lost, cell) = (
                usize::from(self.moves[index].0),
                usize::from(self.moves[index].1),
            );
            if set.len() - lost <= best.0 {
                break;
            }
            let wins = self.open(set.clone(), cell, live & !(1 << cell), best.0)?;
            if wins > best.0 {
                best = (wins, cell);
            }
        }
        self.moves.truncate(first_move);
        Some(best)
    }

    /// The wins after opening `cell`.
    fn open(
        &mut self,
        set: Range<usize>,
        cell: usize,
        live: Mask,
        to_beat: usize,
    ) -> Option<usize> {
        let base = self.sets.len();
        self.sets.resize(base + set.len(), 0);
        let shown = &self.shown[cell * self.layouts.len()..];
        let (earlier, sorted) = self.sets.split_at_mut(base);
        let mut sizes = [0; MINE as usize + 1];
        for &index in &earlier[set.clone()] {
            sizes[usize::from(shown[usize::from(index)])] += 1;
        }
        let mut ends = [0; MINE as usize + 1];
        for value in 1..ends.len() {
            ends[value] = ends[value - 1] + sizes[value - 1];
        }
        for &index in &earlier[set.clone()] {
            let end = &mut ends[usize::from(shown[usize::from(index)])];
            sorted[*end] = index;
            *end += 1;
        }

        let mut at_most = set.len() - sizes[usize::from(MINE)];
        for (size, end) in sizes.into_iter().zip(ends).take(MINE.into()) {
            if size > 1 && at_most > to_beat {
                let needed = to_beat.saturating_sub(at_most - size);
                at_most -= size - self.wins(base + end - size..base + end, live, needed)?;
            }
        }
        self.sets.truncate(base);
        Some(at_most)
    }

    fn shown_at(&self, cell: usize) -> &[u8] {
        &self.shown[cell * self.layouts.len()..]
    }

    fn is_telling(&self, set: Range<usize>, cell: usize) -> bool {
        let shown = self.shown_at(cell);
        let first = shown[usize::from(self.sets[set.start])];
        self.sets[set]
            .iter()
            .any(|&index| shown[usize::from(index)] != first)
    }
}

/// SplitMix64. The sum over a set of layouts is that set's key.
fn hash_index(index: u16) -> u64 {
    let mut value = (u64::from(index) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// A hasher for keys that are already hashes.
#[derive(Default)]
struct IdentityHasher(u64);

impl Hasher for IdentityHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |key, &byte| key << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}
