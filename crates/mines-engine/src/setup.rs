//! All that is settled before a game begins.

use crate::{Cell, Spec};

/// A way to play. Each has its own high scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mode {
    #[default]
    Classic,
    /// The board is proved solvable from the first click.
    NoGuessing,
    /// A guess is made safe when no safe cell exists.
    Fair,
}

impl Mode {
    /// In the order that recordings and board codes number them.
    pub const ALL: [Mode; 3] = [Mode::Classic, Mode::NoGuessing, Mode::Fair];

    /// The name in settings, records and routes.
    pub const fn id(self) -> &'static str {
        match self {
            Mode::Classic => "classic",
            Mode::NoGuessing => "no-guess",
            Mode::Fair => "fair",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.id() == id)
    }
}

/// A no-guess board's grade, by the hardest deduction that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    /// What can be asked for, in the order that recordings and board codes number it.
    pub(crate) const CHOICES: [Option<Self>; 4] =
        [None, Some(Self::Easy), Some(Self::Medium), Some(Self::Hard)];
}

/// What the first click is promised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FirstClick {
    /// It opens an area, unless the mines leave no room for one.
    #[default]
    Opening,
    Safe,
}

impl FirstClick {
    /// In the order that recordings and board codes number them.
    pub(crate) const ALL: [Self; 2] = [Self::Opening, Self::Safe];
}

/// Where a board came from, which decides whether it can be ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A seed that the player did not see.
    Random,
    /// The Board of the Day; `day` counts from 1 January 1970.
    Daily { day: u32 },
    /// A seed that the player chose.
    Seed,
    /// A pasted code.
    Code,
    /// A board or replay from a file.
    Imported,
    /// A board that was played before.
    Restarted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    pub spec: Spec,
    pub mode: Mode,
    /// The grade asked of a no-guess board; `None` takes any.
    pub difficulty: Option<Difficulty>,
    pub first_click: FirstClick,
    /// The version of the generator that turns `seed` into mines.
    pub generator: u8,
    pub seed: u64,
    pub origin: Origin,
    /// The marked cell that a fixed board is meant to be started from.
    pub start: Option<Cell>,
}

impl Setup {
    /// The newest generator.
    pub const GENERATOR: u8 = 3;

    /// It differs from the first only in custom no-guess boards.
    const SECOND_GENERATOR: u8 = 2;

    /// It deals as the second does, but makes Hard boards Evil and Fair games Strict.
    const SEVERE_GENERATOR: u8 = 3;

    /// The generator that every version has.
    pub const FIRST_GENERATOR: u8 = 1;

    /// An ordinary classic game.
    pub fn new(spec: Spec, seed: u64) -> Self {
        Self {
            spec,
            mode: Mode::Classic,
            difficulty: None,
            first_click: FirstClick::Opening,
            // The levels are the same under both, and older games and servers know only the first.
            generator: match spec.level() {
                Some(_) => Self::FIRST_GENERATOR,
                None => Self::SECOND_GENERATOR,
            },
            seed,
            origin: Origin::Random,
            start: None,
        }
    }

    /// A classic game from a seed that the player chose. A bare seed names no
    /// generator, so it stands for the same board in every version.
    pub fn seeded(spec: Spec, seed: u64) -> Self {
        Self {
            generator: Self::FIRST_GENERATOR,
            origin: Origin::Seed,
            ..Self::new(spec, seed)
        }
    }

    /// The same board in No Guessing, with several hard steps well before its end.
    pub fn evil(self) -> Self {
        Self {
            mode: Mode::NoGuessing,
            difficulty: Some(Difficulty::Hard),
            generator: Self::SEVERE_GENERATOR,
            ..self
        }
    }

    /// The same board as a Fair game in which a needless guess always loses.
    pub fn strict(self) -> Self {
        Self {
            mode: Mode::Fair,
            difficulty: None,
            generator: Self::SEVERE_GENERATOR,
            ..self
        }
    }

    pub fn is_evil(&self) -> bool {
        *self == self.evil()
    }

    pub fn is_strict(&self) -> bool {
        self.mode == Mode::Fair && self.generator == Self::SEVERE_GENERATOR
    }

    /// A game whose mines come from a file.
    pub fn imported(spec: Spec) -> Self {
        Self {
            origin: Origin::Imported,
            ..Self::new(spec, 0)
        }
    }
}
