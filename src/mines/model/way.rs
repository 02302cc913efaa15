//! What parts the tables of one board: the way to play, and No Guessing's difficulty.

use mines_engine::{Difficulty, Mode, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Classic,
    /// `None` also for the games from before difficulties were told apart.
    NoGuessing(Option<Difficulty>),
    Evil,
    Fair,
    Strict,
}

/// With their names in the records.
const WAYS: [(Way, &str); 8] = [
    (Way::Classic, "classic"),
    (Way::NoGuessing(None), "no-guess"),
    (Way::NoGuessing(Some(Difficulty::Easy)), "no-guess/easy"),
    (Way::NoGuessing(Some(Difficulty::Medium)), "no-guess/medium"),
    (Way::NoGuessing(Some(Difficulty::Hard)), "no-guess/hard"),
    (Way::Evil, "no-guess/evil"),
    (Way::Fair, "fair"),
    (Way::Strict, "strict"),
];

impl From<Mode> for Way {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::Classic => Self::Classic,
            Mode::NoGuessing => Self::NoGuessing(None),
            Mode::Fair => Self::Fair,
        }
    }
}

impl Way {
    pub fn of(setup: &Setup) -> Self {
        match setup.mode {
            _ if setup.is_evil() => Self::Evil,
            _ if setup.is_strict() => Self::Strict,
            Mode::NoGuessing => Self::NoGuessing(setup.difficulty),
            mode => mode.into(),
        }
    }

    /// The way that the settings' `mode` and `difficulty` stand for.
    pub fn chosen(mode: &str, difficulty: &str) -> Self {
        let graded = Self::from_id(&format!("{mode}/{difficulty}"));
        graded.or(Self::from_id(mode)).unwrap_or(Self::Classic)
    }

    pub fn all() -> Vec<Self> {
        WAYS.map(|(way, _)| way).into()
    }

    /// The table of a score server that its wins go to.
    pub fn mode(self) -> Mode {
        match self {
            Self::Classic => Mode::Classic,
            Self::NoGuessing(_) | Self::Evil => Mode::NoGuessing,
            Self::Fair | Self::Strict => Mode::Fair,
        }
    }

    /// The board of a classic `setup`, played this way.
    pub fn apply(self, setup: Setup) -> Setup {
        let mode = self.mode();
        match self {
            Self::Evil => setup.evil(),
            Self::Strict => setup.strict(),
            Self::NoGuessing(difficulty) => Setup {
                mode,
                difficulty,
                ..setup
            },
            Self::Classic | Self::Fair => Setup { mode, ..setup },
        }
    }

    pub fn id(self) -> &'static str {
        let named = WAYS.into_iter().find(|&(way, _)| way == self);
        named.expect("every way is listed").1
    }

    pub fn from_id(id: &str) -> Option<Self> {
        WAYS.into_iter().find(|it| it.1 == id).map(|(way, _)| way)
    }
}
