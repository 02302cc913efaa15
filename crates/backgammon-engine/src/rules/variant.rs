//! Ways to play that hold for a whole match, beside its [`Rules`].

use serde::{Deserialize, Serialize};

use super::{Board, Rules, Setup, Side};
use crate::Position;

/// How a match differs from the usual game. The default is the usual game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Variant {
    /// Nobody may double. Gammons still count, whatever the Jacoby rule says.
    pub cubeless: bool,
    /// Every game starts from [`Position::NACKGAMMON`].
    pub nackgammon: bool,
}

impl Variant {
    /// Whether this is the usual game.
    pub fn is_standard(&self) -> bool {
        *self == Self::default()
    }

    /// The start of a match.
    pub fn setup(self, rules: Rules) -> Setup {
        let start = if self.nackgammon {
            Position::NACKGAMMON
        } else {
            Position::START
        };
        Setup {
            board: Board::seen_by(Side::White, start),
            ..Setup::new(rules)
        }
    }
}
