//! The rules in force, and the state from which a game starts.

use serde::{Deserialize, Serialize};

use super::{Board, Cube, PerSide, Side, Turn};
use crate::{Dice, Win};

/// What the players agree on before they start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// The points that win the match, or 0 for single games without end ("money").
    pub length: u32,
    /// Nobody may double in the game after a side first comes within a point of
    /// winning the match.
    pub crawford: bool,
    /// Gammons count only once a double has been taken. Matches ignore this.
    pub jacoby: bool,
    /// A tied opening roll doubles the cube, in games that have a cube.
    pub automatic_doubles: bool,
}

impl Rules {
    /// The longest match, and the highest score, that a Match ID can hold.
    pub const MAX_LENGTH: u32 = 32_767;

    /// Single games, with no optional rule.
    pub const MONEY: Self = Self::match_to(0);

    /// A match with the Crawford rule.
    pub const fn match_to(length: u32) -> Self {
        Self {
            length,
            crawford: true,
            jacoby: false,
            automatic_doubles: false,
        }
    }

    /// Whether there is a score to reach.
    pub const fn is_match(&self) -> bool {
        self.length > 0
    }

    /// Whether this score wins the match.
    pub const fn is_reached_by(&self, score: u32) -> bool {
        self.is_match() && score >= self.length
    }

    /// Whether exactly one side needs just one more point.
    pub fn has_one_side_at_match_point(&self, score: PerSide<u32>) -> bool {
        let at_match_point = |side| Some(score[side]) == self.length.checked_sub(1);
        at_match_point(Side::White) != at_match_point(Side::Black)
    }
}

/// An offer to lose the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resignation {
    /// The side that would lose.
    pub by: Side,
    /// How heavily.
    pub win: Win,
}

/// How far the turn has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// The opening roll decides who starts.
    Opening,
    /// This side is about to roll.
    Roll(Side),
    /// A side has rolled.
    Move {
        /// The mover.
        side: Side,
        /// The roll.
        dice: Dice,
        /// The dice that are left: some or all of [`Turn::dice_to_play`].
        unused: Vec<u8>,
    },
    /// A side has doubled instead of rolling. The cube shows its old value.
    Doubling(Side),
}

impl Stage {
    /// `side` has rolled `dice`, and used none of them.
    pub fn rolled(side: Side, dice: Dice) -> Self {
        let unused = Turn::dice_to_play(dice);
        Self::Move { side, dice, unused }
    }

    /// The side whose turn it is.
    pub fn on_roll(&self) -> Option<Side> {
        match *self {
            Self::Opening => None,
            Self::Roll(side) | Self::Move { side, .. } | Self::Doubling(side) => Some(side),
        }
    }
}

/// Everything needed to play on from some moment: what identifiers hold, and what
/// the position editor makes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// The rules in force.
    pub rules: Rules,
    /// The score before this game.
    pub score: PerSide<u32>,
    /// Whether this is the Crawford game.
    pub crawford_game: bool,
    /// The checkers.
    pub board: Board,
    /// The cube.
    pub cube: Cube,
    /// Whose turn it is, and how far it has come.
    pub stage: Stage,
    /// A resignation that awaits its answer.
    pub resignation: Option<Resignation>,
}

/// Why nobody can play on from a [`Setup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// One side has no checker left.
    #[error("one side has already borne off all its checkers")]
    GameOver,
    /// One side has the points that it needs.
    #[error("the score has already reached the length of the match")]
    MatchOver,
    /// The length or a score is above [`Rules::MAX_LENGTH`].
    #[error("the length of a match and the scores can be 32767 at most")]
    TooLong,
    /// The cube is not a power of two up to [`Cube::MAX`].
    #[error("the cube must show 1, 2, 4 and so on, up to 512")]
    CubeValue,
    /// The score does not make this a Crawford game.
    #[error("in a Crawford game, one side must need exactly one point")]
    NotCrawford,
    /// The unused dice are not part of the roll.
    #[error("the unused dice are not part of the roll")]
    Dice,
    /// An offer is pending that the rules would have refused.
    #[error("that double or resignation cannot have been offered")]
    Offer,
}

impl Setup {
    /// The start of a match.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            score: PerSide::default(),
            crawford_game: false,
            board: Board::START,
            cube: Cube::CENTRED,
            stage: Stage::Opening,
            resignation: None,
        }
    }

    /// Whether a game begins here as games do, whatever the score.
    pub fn is_start_of_game(&self) -> bool {
        self.board == Board::START && self.cube == Cube::CENTRED && self.stage == Stage::Opening
    }

    /// Checks all but the pending offers, which a game checks by making them.
    pub(super) fn check(&self) -> Result<(), SetupError> {
        let best = self.score.white.max(self.score.black);
        if self.board.is_over() {
            Err(SetupError::GameOver)
        } else if self.rules.length.max(best) > Rules::MAX_LENGTH {
            Err(SetupError::TooLong)
        } else if self.rules.is_reached_by(best) {
            Err(SetupError::MatchOver)
        } else if !self.cube.value.is_power_of_two() || self.cube.value > Cube::MAX {
            Err(SetupError::CubeValue)
        } else if self.crawford_game && !self.rules.has_one_side_at_match_point(self.score) {
            Err(SetupError::NotCrawford)
        } else if !self.has_possible_dice() {
            Err(SetupError::Dice)
        } else {
            Ok(())
        }
    }

    fn has_possible_dice(&self) -> bool {
        let Stage::Move { dice, unused, .. } = &self.stage else {
            return true;
        };
        let rolled = Turn::dice_to_play(*dice);
        let count = |dice: &[u8], die: u8| dice.iter().filter(|&&other| other == die).count();
        unused
            .iter()
            .all(|&die| count(unused, die) <= count(&rolled, die))
    }
}
