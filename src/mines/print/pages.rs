//! Dividing a board among pages.

use std::ops::Range;

use mines_engine::Size;

/// The sides of a cell in points: 5 mm can still be marked with a pencil.
const SMALLEST_SIDE: f64 = 14.0;
const LARGEST_SIDE: f64 = 40.0;

/// The cells on one page.
#[derive(Debug, PartialEq, Eq)]
pub struct Part {
    pub columns: Range<u16>,
    pub rows: Range<u16>,
}

/// The fewest pages that hold a board, in reading order, filled evenly.
#[derive(Debug)]
pub struct Pages {
    columns: Axis,
    rows: Axis,
}

impl Pages {
    /// For pages with `width` by `height` points of room.
    pub fn new(size: Size, width: f64, height: f64) -> Self {
        Self {
            columns: Axis::new(size.width(), width),
            rows: Axis::new(size.height(), height),
        }
    }

    pub fn count(&self) -> usize {
        self.columns.pages() * self.rows.pages()
    }

    /// The side of a cell, which is the same on every page.
    pub fn side(&self) -> f64 {
        self.columns.side.min(self.rows.side).min(LARGEST_SIDE)
    }

    pub fn part(&self, page: usize) -> Part {
        Part {
            columns: self.columns.range(page % self.columns.pages()),
            rows: self.rows.range(page / self.columns.pages()),
        }
    }
}

#[derive(Debug)]
struct Axis {
    cells: u16,
    per_page: u16,
    side: f64,
}

impl Axis {
    fn new(cells: u16, room: f64) -> Self {
        let room = room.max(SMALLEST_SIDE);
        let most = (room / SMALLEST_SIDE) as u16;
        let per_page = cells.div_ceil(cells.div_ceil(most));
        let side = room / f64::from(per_page);
        Self {
            cells,
            per_page,
            side,
        }
    }

    fn pages(&self) -> usize {
        self.cells.div_ceil(self.per_page).into()
    }

    fn range(&self, page: usize) -> Range<u16> {
        let start = page as u16 * self.per_page;
        start..self.cells.min(start + self.per_page)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// About what A4 leaves for the board.
    const ROOM: (f64, f64) = (559.0, 715.0);

    fn pages(width: usize, height: usize) -> Pages {
        Pages::new(Size::new(width, height).unwrap(), ROOM.0, ROOM.1)
    }

    #[test]
    fn expert_fits_one_page() {
        assert_eq!(pages(30, 16).count(), 1);
    }

    #[test]
    fn every_cell_is_on_exactly_one_page_and_inside_it() {
        for (width, height) in [
            (1, 1),
            (39, 51),
            (40, 52),
            (100, 100),
            (3, 1000),
            (1000, 1000),
        ] {
            let pages = pages(width, height);
            let mut printed = vec![0; width * height];
            for Part { columns, rows } in (0..pages.count()).map(|page| pages.part(page)) {
                assert!(columns.len() as f64 * pages.side() <= ROOM.0 + 1e-9);
                assert!(rows.len() as f64 * pages.side() <= ROOM.1 + 1e-9);
                for y in rows.map(usize::from) {
                    columns
                        .clone()
                        .for_each(|x| printed[y * width + usize::from(x)] += 1);
                }
            }
            assert!(printed.iter().all(|&times| times == 1), "{width}×{height}");
            assert!(pages.side() >= SMALLEST_SIDE);
        }
    }
}
