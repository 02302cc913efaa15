//! Where the checkers stand, seen by the player on roll.

use serde::{Deserialize, Serialize};

use crate::Step;

/// The place of checkers that have been borne off.
pub const OFF: u8 = 0;
/// The place of checkers that have been hit.
pub const BAR: u8 = 25;
/// How many checkers each side has.
pub const CHECKERS: u8 = 15;

/// How many of one side's checkers are in each place, in that side's own
/// numbering: [`OFF`], points 1 to 24, [`BAR`].
pub type Checkers = [u8; 26];

/// Why a board cannot arise in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    /// One side has more than 15 checkers.
    #[error("a side has {count} checkers, but 15 is the most")]
    TooManyCheckers {
        /// Whether that side is the one on roll.
        mover: bool,
        /// How many it has.
        count: u32,
    },
    /// Both sides stand on this point, in the mover's numbering.
    #[error("both sides have checkers on point {0}")]
    SharedPoint(u8),
    /// Neither side has a checker left.
    #[error("there are no checkers on the board")]
    Empty,
    /// Neither side can ever move.
    #[error("both sides are on the bar against a closed board")]
    BothClosedOut,
}

/// How heavily a game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Win {
    /// The loser has borne off a checker.
    Single = 1,
    /// The loser has borne off nothing.
    Gammon = 2,
    /// A gammon, with a checker still on the bar or in the winner's home board.
    Backgammon = 3,
}

impl Win {
    /// What the cube is multiplied by: 1, 2 or 3.
    pub const fn multiplier(self) -> u32 {
        self as u32
    }
}

/// A valid board. "Mine" is the player on roll, "theirs" the opponent; my point
/// `n` is their point `25 - n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[Checkers; 2]", into = "[Checkers; 2]")]
pub struct Position {
    mine: Side,
    theirs: Side,
}

/// [`Checkers`], padded with zeros so that it can be read a word at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Side(pub [u8; 32]);

/// The points of a home board, as a set of places.
pub(crate) const HOME: u32 = 0b111_1110;

impl Side {
    const START: Self = {
        let mut places = [0; 32];
        (places[6], places[8], places[13], places[24]) = (5, 3, 5, 2);
        Self(places)
    };

    const NACKGAMMON: Self = {
        let mut places = Self::START.0;
        (places[6], places[13], places[23]) = (4, 4, 2);
        Self(places)
    };

    fn new(checkers: &Checkers, mover: bool) -> Result<Self, PositionError> {
        let count = checkers[1..].iter().map(|&n| u32::from(n)).sum();
        if count > u32::from(CHECKERS) {
            return Err(PositionError::TooManyCheckers { mover, count });
        }
        let mut places = [0; 32];
        places[..checkers.len()].copy_from_slice(checkers);
        places[0] = CHECKERS - count as u8;
        Ok(Self(places))
    }

    const fn checkers(&self) -> &Checkers {
        self.0.first_chunk().expect("the padding only adds places")
    }

    #[inline]
    pub fn words(&self) -> [u64; 4] {
        let (words, _) = self.0.as_chunks();
        std::array::from_fn(|index| u64::from_le_bytes(words[index]))
    }

    /// The set of points and bar with `count` checkers or more: bit `n` is place `n`.
    #[inline]
    pub fn with_at_least(&self, count: u8) -> u32 {
        const ONES: u64 = 0x0101_0101_0101_0101;
        // Multiplying by this gathers the top bit of each byte in the top byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let mut set = 0;
        for (index, word) in self.words().into_iter().enumerate() {
            let reached = (word + ONES * u64::from(0x80 - count)) & (ONES * 0x80);
            set |= ((reached.wrapping_mul(GATHER) >> 56) as u32) << (8 * index);
        }
        set & !1
    }

    #[inline]
    pub fn pips(&self) -> u32 {
        let pips: u16 = (0..)
            .zip(self.0)
            .map(|(place, count)| place * u16::from(count))
            .sum();
        pips.into()
    }

    /// The place of the rearmost checker.
    #[inline]
    pub fn rearmost(&self) -> u8 {
        (self.with_at_least(1) | 1).ilog2() as u8
    }

    #[inline]
    pub const fn off(&self) -> u8 {
        self.0[OFF as usize]
    }

    #[inline]
    pub const fn bar(&self) -> u8 {
        self.0[BAR as usize]
    }

    /// What this side would lose if the other bore off its last checker now.
    pub fn loss(&self) -> Win {
        match (self.off(), self.rearmost()) {
            (1.., _) => Win::Single,
            (0, 19..) => Win::Backgammon,
            (0, _) => Win::Gammon,
        }
    }
}

/// A set of one side's places in the other side's numbering.
#[inline]
pub(crate) const fn mirrored(places: u32) -> u32 {
    places.reverse_bits() >> (31 - BAR)
}

impl Position {
    /// The board at the start of a game.
    pub const START: Self = Self {
        mine: Side::START,
        theirs: Side::START,
    };

    /// The start of Nackgammon, in which each side has four checkers at the back.
    pub const NACKGAMMON: Self = Self {
        mine: Side::NACKGAMMON,
        theirs: Side::NACKGAMMON,
    };

    /// Checks a board. The counts at [`OFF`] are ignored: whatever is missing
    /// from 15 has been borne off.
    pub fn new(mine: Checkers, theirs: Checkers) -> Result<Self, PositionError> {
        let (mine, theirs) = (Side::new(&mine, true)?, Side::new(&theirs, false)?);
        let shared = mine.with_at_least(1) & mirrored(theirs.with_at_least(1));
        let closes_out = |a: &Side, b: &Side| a.with_at_least(2) & HOME == HOME && b.bar() > 0;
        if shared != 0 {
            Err(PositionError::SharedPoint(shared.trailing_zeros() as u8))
        } else if mine.off() == CHECKERS && theirs.off() == CHECKERS {
            Err(PositionError::Empty)
        } else if closes_out(&mine, &theirs) && closes_out(&theirs, &mine) {
            Err(PositionError::BothClosedOut)
        } else {
            Ok(Self { mine, theirs })
        }
    }

    /// The checkers of the player on roll.
    pub const fn mine(&self) -> &Checkers {
        self.mine.checkers()
    }

    /// The opponent's checkers, in the opponent's numbering.
    pub const fn theirs(&self) -> &Checkers {
        self.theirs.checkers()
    }

    #[inline]
    pub(crate) const fn sides(&self) -> [&Side; 2] {
        [&self.mine, &self.theirs]
    }

    /// The same board with the other player on roll.
    #[inline]
    pub const fn flipped(&self) -> Self {
        Self {
            mine: self.theirs,
            theirs: self.mine,
        }
    }

    /// The pip count of the player on roll.
    pub fn pips(&self) -> u32 {
        self.mine.pips()
    }

    /// Whether a checker can still be hit or blocked.
    #[inline]
    pub fn has_contact(&self) -> bool {
        !self.is_over() && self.mine.rearmost() + self.theirs.rearmost() > BAR
    }

    /// Whether either side has borne off all of its checkers.
    #[inline]
    pub const fn is_over(&self) -> bool {
        self.mine.off() == CHECKERS || self.theirs.off() == CHECKERS
    }

    /// How "mine" has won, if all of its checkers are off.
    pub fn win(&self) -> Option<Win> {
        (self.mine.off() == CHECKERS).then(|| self.theirs.loss())
    }

    /// Whether the step would land on a lone opposing checker.
    #[inline]
    pub const fn hits(&self, step: Step) -> bool {
        step.to() != OFF && step.to() < BAR && self.theirs.0[(BAR - step.to()) as usize] == 1
    }

    /// The board after one step, still seen by the mover, or `None` if the step
    /// is illegal in itself. What remains of the roll is not considered.
    pub fn step(&self, step: Step) -> Option<Self> {
        let legal = (1..=6).contains(&step.die)
            && step.from <= BAR
            && self.origins(step.die, self.blocked()) >> step.from & 1 == 1;
        legal.then(|| {
            let mut after = *self;
            after.make(step);
            after
        })
    }

    /// Makes a step that is known to be legal.
    #[inline]
    pub(crate) fn make(&mut self, step: Step) {
        if self.hits(step) {
            self.theirs.0[usize::from(BAR - step.to())] = 0;
            self.theirs.0[usize::from(BAR)] += 1;
        }
        self.mine.0[usize::from(step.from)] -= 1;
        self.mine.0[usize::from(step.to())] += 1;
    }
}

impl TryFrom<[Checkers; 2]> for Position {
    type Error = PositionError;

    fn try_from([mine, theirs]: [Checkers; 2]) -> Result<Self, Self::Error> {
        Self::new(mine, theirs)
    }
}

impl From<Position> for [Checkers; 2] {
    fn from(position: Position) -> Self {
        [*position.mine(), *position.theirs()]
    }
}
