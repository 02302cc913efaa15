//! The two players, and values of which each has one.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The bottom player in identifiers and diagrams, and the left one in match files.
    White,
    /// The top player, or the right one.
    Black,
}

impl Side {
    /// Both sides, White first.
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The opponent.
    pub const fn other(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

/// A value for each side, indexed by [`Side`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PerSide<T> {
    /// White's value.
    pub white: T,
    /// Black's value.
    pub black: T,
}

impl<T> PerSide<T> {
    /// White's value and Black's.
    pub const fn new(white: T, black: T) -> Self {
        Self { white, black }
    }

    /// Asks `value` for White's, then for Black's.
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self::new(value(Side::White), value(Side::Black))
    }

    /// `own` for `side`, and `opposing` for its opponent.
    pub fn seen_by(side: Side, own: T, opposing: T) -> Self {
        match side {
            Side::White => Self::new(own, opposing),
            Side::Black => Self::new(opposing, own),
        }
    }
}

impl<T> Index<Side> for PerSide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::White => &self.white,
            Side::Black => &self.black,
        }
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::White => &mut self.white,
            Side::Black => &mut self.black,
        }
    }
}
