//! How likely each way of ending a game is.

use std::ops::{Add, Mul};

use crate::{Position, Win};

/// The chances, for one player, of winning a single game, a gammon and a
/// backgammon, then of losing each. They add up to 1, and ignore the cube.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Chances(pub [f32; 6]);

impl Chances {
    /// The points that each outcome brings.
    pub const POINTS: [f32; 6] = [1.0, 2.0, 3.0, -1.0, -2.0, -3.0];

    /// How games between equal players end when they are played out.
    pub const NEW_GAME: Self = Self([0.360, 0.134, 0.006, 0.360, 0.134, 0.006]);

    /// A game that is won for certain.
    pub fn certain(win: Win) -> Self {
        let mut chances = [0.0; 6];
        chances[win as usize - 1] = 1.0;
        Self(chances)
    }

    /// The softmax of a net's output, over the outcomes that are still possible.
    pub fn from_logits(position: &Position, logits: &[f32; 8]) -> Self {
        let [mine, theirs] = position.sides();
        let contact = position.has_contact();
        let [best, worst] = [theirs, mine].map(|loser| match loser.off() {
            0 if contact => Win::Backgammon as usize,
            _ => loser.loss() as usize,
        });
        let possible = || (0..best).chain(3..3 + worst);
        let largest = possible()
            .map(|outcome| logits[outcome])
            .fold(f32::MIN, f32::max);
        let mut weights = [0.0; 6];
        possible().for_each(|outcome| weights[outcome] = (logits[outcome] - largest).exp());
        Self(weights).normalised()
    }

    /// The same proportions, adding up to 1.
    pub fn normalised(self) -> Self {
        self * self.0.iter().sum::<f32>().recip()
    }

    /// The opponent's chances.
    pub fn flipped(self) -> Self {
        let [a, b, c, d, e, f] = self.0;
        Self([d, e, f, a, b, c])
    }

    /// The chance of winning in any way.
    pub fn win(&self) -> f32 {
        self.win_at_least(Win::Single)
    }

    /// The chance of winning this heavily or more so.
    pub fn win_at_least(&self, win: Win) -> f32 {
        self.0[win as usize - 1..3].iter().sum()
    }

    /// The chance of losing this heavily or more so.
    pub fn lose_at_least(&self, loss: Win) -> f32 {
        self.flipped().win_at_least(loss)
    }

    /// The points to be expected from a game without the cube.
    pub fn equity(&self) -> f32 {
        self.expect(&Self::POINTS)
    }

    /// The mean of a value that depends on the outcome.
    pub fn expect(&self, values: &[f32; 6]) -> f32 {
        self.0
            .iter()
            .zip(values)
            .map(|(chance, value)| chance * value)
            .sum()
    }
}

impl Add for Chances {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|outcome| {
            self.0[outcome] + other.0[outcome]
        }))
    }
}

impl Mul<f32> for Chances {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0.map(|chance| chance * factor))
    }
}
