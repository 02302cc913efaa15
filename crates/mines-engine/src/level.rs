//! A board's size and mine count, and the standard ones.

use crate::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpecError {
    #[error(
        "a board of {width}×{height} is impossible: each side must be from {min} to {}",
        Size::MAX_SIDE
    )]
    Size {
        width: usize,
        height: usize,
        min: u16,
    },
    #[error("{mines} mines are impossible: this board takes from {min} to {max}")]
    Mines {
        mines: usize,
        min: usize,
        max: usize,
    },
}

/// A size, with a mine count that leaves at least one safe cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Spec {
    size: Size,
    mines: usize,
}

impl Spec {
    /// The shortest side that a player may ask for. Files may hold smaller boards.
    pub const MIN_CUSTOM_SIDE: u16 = 3;

    /// Any board that can be played, such as one from a file.
    pub fn new(size: Size, mines: usize) -> Result<Self, SpecError> {
        Self::at_least(0, size, mines)
    }

    /// A board that a player asks for: from 3×3, with at least one mine.
    pub fn custom(width: usize, height: usize, mines: usize) -> Result<Self, SpecError> {
        Self::at_least(
            1,
            Size::at_least(Self::MIN_CUSTOM_SIDE, width, height)?,
            mines,
        )
    }

    /// The custom board whose share of mines is nearest to `percent`.
    pub fn with_density(width: usize, height: usize, percent: f64) -> Result<Self, SpecError> {
        let area = Size::at_least(Self::MIN_CUSTOM_SIDE, width, height)?.area();
        let mines = (area as f64 * percent / 100.0).round() as usize;
        Self::custom(width, height, mines.clamp(1, area - 1))
    }

    fn at_least(min: usize, size: Size, mines: usize) -> Result<Self, SpecError> {
        let max = size.area() - 1;
        if (min..=max).contains(&mines) {
            Ok(Self { size, mines })
        } else {
            Err(SpecError::Mines { mines, min, max })
        }
    }

    pub const fn size(self) -> Size {
        self.size
    }

    pub const fn mines(self) -> usize {
        self.mines
    }

    pub const fn safe_cells(self) -> usize {
        self.size.area() - self.mines
    }

    /// The named level with this size and mine count; `None` for a custom board.
    pub fn level(self) -> Option<Level> {
        Level::ALL.into_iter().find(|level| level.spec() == self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Level {
    Easy,
    Normal,
    Expert,
    Pocket,
}

impl Level {
    pub const ALL: [Level; 4] = [Level::Easy, Level::Normal, Level::Expert, Level::Pocket];

    pub const fn spec(self) -> Spec {
        let (width, height, mines) = match self {
            Level::Easy => (8, 8, 10),
            Level::Normal => (16, 16, 40),
            Level::Expert => (30, 16, 99),
            Level::Pocket => (14, 5, 14),
        };
        Spec {
            size: Size::known(width, height),
            mines,
        }
    }

    /// The name on command lines, in settings and in routes.
    pub const fn id(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Normal => "normal",
            Level::Expert => "expert",
            Level::Pocket => "pocket",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|level| level.id().eq_ignore_ascii_case(id))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn custom_boards_have_limits() {
        assert!(Spec::custom(3, 3, 8).is_ok());
        assert!(Spec::custom(1000, 1000, 1).is_ok());
        assert_eq!(
            Spec::custom(2, 9, 1),
            Err(SpecError::Size {
                width: 2,
                height: 9,
                min: 3
            })
        );
        assert!(Spec::custom(9, 1001, 1).is_err());
        assert_eq!(
            Spec::custom(3, 3, 9),
            Err(SpecError::Mines {
                mines: 9,
                min: 1,
                max: 8
            })
        );
        assert!(Spec::custom(3, 3, 0).is_err());
    }

    #[test]
    fn a_density_always_gives_a_playable_board() {
        let mines = |percent| Spec::with_density(5, 4, percent).unwrap().mines();
        assert_eq!(
            [mines(0.0), mines(20.0), mines(100.0), mines(f64::NAN)],
            [1, 4, 19, 1]
        );
    }
}
