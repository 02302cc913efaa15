//! Each covered cell's chance of being a mine.

use std::sync::atomic::AtomicBool;

use super::cancel::{Cancel, Never};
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
        let Ok(odds) = Self::try_of(position, Never);
        odds
    }

    /// Like [`Odds::of`], but gives up with `None` soon after `cancel` is set.
    pub fn cancellable(
        position: &Position,
        cancel: &AtomicBool,
    ) -> Option<Result<Self, Impossible>> {
        Self::try_of(position, cancel).ok()
    }

    pub(super) fn try_of<C: Cancel>(
        position: &Position,
        cancel: C,
    ) -> Result<Result<Self, Impossible>, C::Error> {
        let mut field = Field::try_new(position, cancel)?;
        field.try_apply_local_rules(cancel)?;
        let mut counter = Counter::new(Effort::FULL);
        if counter.try_solve(&field, cancel)?.is_none() {
            return Ok(Err(Impossible));
        }
        let mut table = Vec::new();
        counter.write_risks(&field, &mut table);
        if !counter.is_exact() {
            estimate_tangled(&field, &counter, &mut table, cancel)?;
        }
        cancel.check()?;
        let mut risks = Vec::with_capacity(position.size().area());
        risks.extend(field.grid.places().map(|place| match field.state(place) {
            State::Unknown => Some(table[place]),
            State::Mine => Some(1.0),
            State::Safe => Some(0.0),
            State::Open | State::Border => None,
        }));
        Ok(Ok(Self {
            size: position.size(),
            risks,
            exact: counter.is_exact(),
        }))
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
