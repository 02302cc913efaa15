//! The checkers and the cube, whoever is on roll.

use serde::{Deserialize, Serialize};

use super::{PerSide, Side};
use crate::{Checkers, Position, PositionError};

/// A [`Position`] that knows which checkers are whose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Board {
    seen_by_white: Position,
}

impl Board {
    /// The board at the start of a game.
    pub const START: Self = Self::seen_by(Side::White, Position::START);

    /// Checks a board, with each side's checkers in its own numbering. In the
    /// error, the mover is White.
    pub fn new(checkers: PerSide<Checkers>) -> Result<Self, PositionError> {
        Position::new(checkers.white, checkers.black)
            .map(|position| Self::seen_by(Side::White, position))
    }

    /// The board on which `position` is the view of `side`.
    pub const fn seen_by(side: Side, position: Position) -> Self {
        Self {
            seen_by_white: match side {
                Side::White => position,
                Side::Black => position.flipped(),
            },
        }
    }

    /// The board with `side` on roll.
    pub const fn position(&self, side: Side) -> Position {
        Self::seen_by(side, self.seen_by_white).seen_by_white
    }

    /// The checkers of `side`, in its own numbering.
    pub const fn checkers(&self, side: Side) -> &Checkers {
        match side {
            Side::White => self.seen_by_white.mine(),
            Side::Black => self.seen_by_white.theirs(),
        }
    }

    /// The pip count of `side`.
    pub fn pips(&self, side: Side) -> u32 {
        self.position(side).pips()
    }

    /// Whether either side has borne off all of its checkers.
    pub const fn is_over(&self) -> bool {
        self.seen_by_white.is_over()
    }
}

/// The doubling cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cube {
    /// A power of two, from 1 to [`Cube::MAX`].
    pub value: u32,
    /// The only side that may double; `None` while the cube is in the middle.
    pub owner: Option<Side>,
}

impl Cube {
    /// The highest value.
    pub const MAX: u32 = 512;

    /// The cube at the start of a game.
    pub const CENTRED: Self = Self {
        value: 1,
        owner: None,
    };
}
