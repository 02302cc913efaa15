//! Every strength at which the computer can play.

use super::Level;
use crate::analysis::Plies;

/// A [`Level`], or the one above them all. Play it with
/// [`Computer::act_at`](super::Computer::act_at).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Skill {
    /// Beginner to Expert.
    Level(Level),
    /// Expert, looking a roll further ahead when a decision is close.
    Master,
}

impl Skill {
    /// Every skill, weakest first.
    pub const ALL: &[Self] = &[
        Self::Level(Level::Beginner),
        Self::Level(Level::Casual),
        Self::Level(Level::Intermediate),
        Self::Level(Level::Advanced),
        Self::Level(Level::Expert),
        Self::Master,
    ];

    /// Its name in settings and on command lines.
    pub fn name(self) -> &'static str {
        match self {
            Self::Level(Level::Beginner) => "beginner",
            Self::Level(Level::Casual) => "casual",
            Self::Level(Level::Intermediate) => "intermediate",
            Self::Level(Level::Advanced) => "advanced",
            Self::Level(Level::Expert) => "expert",
            Self::Master => "master",
        }
    }

    /// The skill of this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|skill| skill.name() == name)
    }

    /// The level whose habits and errors it has.
    pub fn level(self) -> Level {
        match self {
            Self::Level(level) => level,
            Self::Master => Level::Expert,
        }
    }

    /// How far it looks ahead.
    pub fn plies(self) -> Plies {
        match self {
            Self::Level(level) => level.depth().into(),
            Self::Master => Plies::Three,
        }
    }
}
