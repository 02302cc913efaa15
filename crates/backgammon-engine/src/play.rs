//! What a player does with a roll.

use serde::{Deserialize, Serialize};

use crate::{OFF, Position};

/// One checker moved by one die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Step {
    /// A point of the mover's, or [`BAR`](crate::BAR).
    pub from: u8,
    /// The die that is used.
    pub die: u8,
}

impl Step {
    /// Where the checker lands: a point, or [`OFF`].
    pub const fn to(self) -> u8 {
        if self.die < self.from {
            self.from - self.die
        } else {
            OFF
        }
    }
}

/// A whole turn: up to four steps, and the position that they lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    steps: [Step; 4],
    len: u8,
    after: Position,
}

impl Play {
    /// The turn in which nothing moves.
    pub const fn pass(position: &Position) -> Self {
        Self {
            steps: [Step { from: 0, die: 0 }; 4],
            len: 0,
            after: *position,
        }
    }

    /// The steps, in an order in which they can be made.
    pub fn steps(&self) -> &[Step] {
        &self.steps[..usize::from(self.len)]
    }

    /// The position afterwards, still seen by the player who moved.
    pub const fn after(&self) -> &Position {
        &self.after
    }

    /// The position afterwards, with the opponent on roll.
    pub const fn result(&self) -> Position {
        self.after.flipped()
    }

    /// This play followed by one more step, which must be legal.
    #[inline]
    pub(crate) fn then(mut self, step: Step) -> Self {
        self.steps[usize::from(self.len)] = step;
        self.len += 1;
        self.after.make(step);
        self
    }
}
