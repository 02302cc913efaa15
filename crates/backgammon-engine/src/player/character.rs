//! What sets the levels and the styles apart.

use crate::analysis::{Depth, RankedPlay};
use crate::position::HOME;
use crate::{BAR, Position, Win};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Has a newcomer's habits, and misjudges positions badly.
    Beginner,
    /// Has outgrown half of those habits.
    Casual,
    /// Knows the game, and errs now and then.
    #[default]
    Intermediate,
    /// Seldom errs, but does not look ahead.
    Advanced,
    /// Makes no error on purpose, and looks two rolls ahead.
    Expert,
}

/// What the computer likes, among plays that are nearly as good as each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// Leaves few blots, hits reluctantly, doubles late and passes early.
    Conservative,
    /// Takes every risk that pays and no other, which makes it the strongest.
    #[default]
    Aggressive,
    /// Hits whatever it can, plays for gammons, doubles early and takes late.
    OutForBlood,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: [Self; 5] = [
        Self::Beginner,
        Self::Casual,
        Self::Intermediate,
        Self::Advanced,
        Self::Expert,
    ];

    /// How far it looks ahead.
    pub fn depth(self) -> Depth {
        if self == Self::Expert {
            Depth::TwoPly
        } else {
            Depth::ZeroPly
        }
    }

    /// The standard deviation of the error with which it judges an equity.
    pub(super) fn noise_deviation(self) -> f32 {
        match self {
            Self::Beginner => 0.11,
            Self::Casual => 0.07,
            Self::Intermediate => 0.045,
            Self::Advanced => 0.02,
            Self::Expert => 0.0,
        }
    }

    /// How strong a newcomer's habits still are, from 0 to 1.
    pub(super) fn naivety(self) -> f32 {
        match self {
            Self::Beginner => 1.0,
            Self::Casual => 0.5,
            Self::Intermediate => 0.2,
            Self::Advanced | Self::Expert => 0.0,
        }
    }

    /// What a newcomer wrongly sees in a position: safety in stacks, progress in
    /// checkers that are home or past the enemy, and no use in holding points.
    pub(super) fn misconception(self, after: &Position) -> f32 {
        let side = after.sides()[0];
        let buried = f32::from(side.0[1] + side.0[2] + side.0[3]);
        let left_behind = f32::from(side.0[19..=usize::from(BAR)].iter().sum::<u8>());
        let points = (side.with_at_least(2) & (HOME << 3)).count_ones() as f32;
        self.naivety() * (0.04 * (buried - left_behind - points) - 0.06 * blots(after))
    }
}

impl Style {
    /// Every style, most careful first.
    pub const ALL: [Self; 3] = [Self::Conservative, Self::Aggressive, Self::OutForBlood];

    fn boldness(self) -> f32 {
        match self {
            Self::Conservative => -1.0,
            Self::Aggressive => 0.0,
            Self::OutForBlood => 1.0,
        }
    }

    /// The equity that it would give up for the pleasure of making this play.
    pub(super) fn preference(self, entry: &RankedPlay) -> f32 {
        let after = entry.play.after();
        let on_bar = f32::from(after.sides()[1].bar());
        let gammons = entry.chances.win_at_least(Win::Gammon);
        self.boldness() * (0.015 * blots(after) + 0.05 * on_bar + 0.6 * gammons)
    }

    /// The equity by which it overrates its own side of a double.
    pub(super) fn optimism(self) -> f32 {
        0.1 * self.boldness()
    }
}

/// The mover's lone checkers that an opposing checker has yet to pass.
pub fn blots(position: &Position) -> f32 {
    let [mine, theirs] = position.sides();
    let lone = mine.with_at_least(1) & !mine.with_at_least(2) & !(1 << BAR);
    (lone >> (BAR - theirs.rearmost())).count_ones() as f32
}
