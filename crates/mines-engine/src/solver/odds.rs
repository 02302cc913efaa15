//! Each covered cell's chance of being a mine.

use super::count::{Counter, Effort};
use super::estimate::estimate_tangled;
use super::field::{Field, State};
use crate::{Cell, Position, Size};

/// No layout fits a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the position is impossible: no layout of its mines fits its numbers")]
pub struct Impossible;

/// The chance of a mine in each covered cell, all layouts that fit the numbers
/// and the mine count being equally likely.
///
/// A chance of 0 or 1 is always a proof, never a rounded or estimated value.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    size: Size,
    risks: Vec<Option<f64>>,
    exact: bool,
}

impl Odds {
    /// Works out the odds, with a bounded effort: see [`Odds::is_exact`].
    pub fn of(position: &Position) -> Result<Self, Impossible> {
        let mut field = Field::new(position);
        field.apply_local_rules();
        let mut counter = Counter::new(Effort::FULL);
        counter.solve(&field).ok_or(Impossible)?;
        let mut table = Vec::new();
        counter.write_risks(&field, &mut table);
        if !counter.is_exact() {
            estimate_tangled(&field, &counter, &mut table);
        }
        let mut risks = Vec::with_capacity(position.size().area());
        risks.extend(field.grid.places().map(|place| match field.state(place) {
            State::Unknown => Some(table[place]),
            State::Mine => Some(1.0),
            State::Safe => Some(0.0),
            State::Open | State::Border => None,
        }));
        Ok(Self {
            size: position.size(),
            risks,
            exact: counter.is_exact(),
        })
    }

    /// False for a position too huge or tangled to count. Then the chances
    /// between 0 and 1 are estimates, and may hide further certain cells.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The chance that `cell` is a mine; `None` if it is open.
    pub fn risk(&self, cell: Cell) -> Option<f64> {
        self.risks[self.size.index(cell)]
    }

    /// Every cell's [`Odds::risk`], in reading order.
    pub fn risks(&self) -> &[Option<f64>] {
        &self.risks
    }

    /// The covered cells that are certainly safe, in reading order.
    pub fn safe_cells(&self) -> impl Iterator<Item = Cell> {
        self.size
            .cells()
            .filter(|&cell| self.risk(cell) == Some(0.0))
    }
}
