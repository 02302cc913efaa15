//! How far a search looks ahead.

/// How many rolls ahead to look, up to two. [`Plies`] goes further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// The bare net.
    ZeroPly,
    /// The next roll.
    OnePly,
    /// The next roll of each side.
    TwoPly,
}

/// How many rolls ahead to look. Plies are counted as GNU Backgammon counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Plies {
    /// The bare net.
    Zero,
    /// The next roll.
    One,
    /// The next roll of each side.
    Two,
    /// Three rolls, which takes some tenths of a second.
    Three,
}

impl Plies {
    /// That many plies, if the engine can look so far.
    pub fn new(count: u8) -> Option<Self> {
        let all = [Self::Zero, Self::One, Self::Two, Self::Three];
        all.get(usize::from(count)).copied()
    }

    /// The greatest depth that this reaches.
    pub fn depth(self) -> Depth {
        match self {
            Self::Zero => Depth::ZeroPly,
            Self::One => Depth::OnePly,
            Self::Two | Self::Three => Depth::TwoPly,
        }
    }
}

impl From<Depth> for Plies {
    fn from(depth: Depth) -> Self {
        match depth {
            Depth::ZeroPly => Self::Zero,
            Depth::OnePly => Self::One,
            Depth::TwoPly => Self::Two,
        }
    }
}
