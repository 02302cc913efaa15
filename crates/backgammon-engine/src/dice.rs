//! A roll of two dice.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Two dice, each from 1 to 6, in the order in which they were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[u8; 2]", into = "[u8; 2]")]
pub struct Dice(u8, u8);

impl Dice {
    /// The 21 different rolls, high die first.
    pub const ALL: [Dice; 21] = {
        let mut all = [Dice(1, 1); 21];
        let mut index = 1;
        while index < all.len() {
            let Dice(high, low) = all[index - 1];
            all[index] = if low == high {
                Dice(high + 1, 1)
            } else {
                Dice(high, low + 1)
            };
            index += 1;
        }
        all
    };

    /// The roll, if both dice are from 1 to 6.
    pub const fn new(first: u8, second: u8) -> Option<Self> {
        match (first, second) {
            (1..=6, 1..=6) => Some(Self(first, second)),
            _ => None,
        }
    }

    /// The die that was given first.
    pub const fn first(self) -> u8 {
        self.0
    }

    /// The die that was given second.
    pub const fn second(self) -> u8 {
        self.1
    }

    /// The larger die.
    pub fn high(self) -> u8 {
        self.0.max(self.1)
    }

    /// The smaller die.
    pub fn low(self) -> u8 {
        self.0.min(self.1)
    }

    /// Whether both dice show the same number.
    pub const fn is_double(self) -> bool {
        self.0 == self.1
    }

    /// The place of this roll in [`ALL`](Self::ALL).
    pub(crate) fn number(self) -> usize {
        usize::from(self.high() * (self.high() - 1) / 2 + self.low() - 1)
    }

    /// The chance of rolling these two numbers, in either order.
    pub fn probability(self) -> f32 {
        if self.is_double() {
            1.0 / 36.0
        } else {
            2.0 / 36.0
        }
    }
}

impl TryFrom<[u8; 2]> for Dice {
    type Error = &'static str;

    fn try_from([first, second]: [u8; 2]) -> Result<Self, Self::Error> {
        Self::new(first, second).ok_or("each die must be from 1 to 6")
    }
}

impl From<Dice> for [u8; 2] {
    fn from(dice: Dice) -> Self {
        [dice.0, dice.1]
    }
}

/// Two digits, the high die first: "31".
impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.high(), self.low())
    }
}
