//! The preferences that shape the board.

use backgammon_engine::BAR;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub theme: Theme,
    pub quadrant: Quadrant,
    pub numbering: Numbering,
}

/// A corner of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quadrant {
    #[default]
    BottomRight,
    BottomLeft,
    TopLeft,
    TopRight,
}

/// How the player's points are numbered on the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbering {
    /// Checkers travel from 24 down to 1, as in standard notation.
    #[default]
    Down,
    /// Checkers travel from 1 up to 24.
    Up,
}

impl Numbering {
    /// The number on the frame for a side's `point`; also the other way round.
    pub fn label(self, point: u8) -> u8 {
        match self {
            Self::Down => point,
            Self::Up => BAR - point,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Walnut,
    Club,
    Ocean,
    Slate,
    Monochrome,
}

impl Theme {
    pub const ALL: [Self; 5] = [
        Self::Walnut,
        Self::Club,
        Self::Ocean,
        Self::Slate,
        Self::Monochrome,
    ];

    /// The name in the settings and on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Self::Walnut => "walnut",
            Self::Club => "club",
            Self::Ocean => "ocean",
            Self::Slate => "slate",
            Self::Monochrome => "monochrome",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|theme| theme.id().eq_ignore_ascii_case(id.trim()))
    }
}
