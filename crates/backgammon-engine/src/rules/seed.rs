//! Dice from a secret seed, which anyone can check once the seed is known.
//!
//! Throw number `n` of a game, counted from 1, is read from the SHA-256 digest of
//! the text `SEED:n`, so `sha256sum` is all that a doubter needs. It depends on
//! nothing else: not on the position, the level or who is on roll.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Action, Game, PerSide, Phase};
use crate::Dice;

/// Bytes from this value up would favour the low faces.
const FAIR_BYTES: u8 = 252;
const HEX_DIGITS: usize = 64;

/// 256 secret bits, shown as 64 hexadecimal digits.
///
/// Keep one for a match, and roll each game from [`Seed::for_game`]. The seed is
/// no part of a [`Match`](super::Match), so the computer player never sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Seed(String);

impl Seed {
    /// A seed from the system's random bytes.
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(hex(&bytes))
    }

    /// The seed that a word or number stands for, as given on a command line.
    pub fn from_phrase(phrase: &str) -> Self {
        Self::from_bytes(digest(phrase))
    }

    /// The seed of one game, counted from 0. Knowing it tells nothing about this
    /// seed or about the other games.
    pub fn for_game(&self, index: usize) -> Self {
        Self::from_phrase(&format!("{self}:game:{index}"))
    }

    /// The SHA-256 digest of the seed's digits, which can be shown beforehand.
    pub fn fingerprint(&self) -> String {
        hex(&digest(&self.0))
    }

    /// Throw `number`, counted from 1: the first two bytes of the digest that are
    /// below 252, each modulo 6, plus 1.
    pub fn throw(&self, number: usize) -> Dice {
        let first = digest(format!("{self}:{number}"));
        let mut faces = std::iter::successors(Some(first), |previous| Some(digest(previous)))
            .flatten()
            .filter(|&byte| byte < FAIR_BYTES)
            .map(|byte| byte % 6 + 1);
        let mut face = || faces.next().expect("the digests never run out");
        Dice::new(face(), face()).expect("faces are from 1 to 6")
    }

    /// The action that makes the next throw of `game`, whose seed this is.
    pub fn next_roll(&self, game: &Game) -> Action {
        Action::throw(self.throw(throws(game).count() + 1), game.phase())
    }

    /// Whether every throw of `game` came from this seed.
    pub fn explains(&self, game: &Game) -> bool {
        throws(game).zip(1..).all(|(dice, n)| dice == self.throw(n))
    }
}

impl Action {
    /// The opening roll, with White's die first, or an ordinary roll: whichever
    /// `phase` calls for.
    pub fn throw(dice: Dice, phase: Phase) -> Self {
        match phase {
            Phase::Opening => Self::OpeningRoll(PerSide::new(dice.first(), dice.second())),
            _ => Self::Roll(dice),
        }
    }
}

fn throws(game: &Game) -> impl Iterator<Item = Dice> {
    let history = game.history().iter();
    history.filter_map(|entry| entry.event.thrown())
}

fn digest(data: impl AsRef<[u8]>) -> [u8; 32] {
    Sha256::digest(data).into()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl TryFrom<String> for Seed {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        if digits.len() == HEX_DIGITS && digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            Ok(Self(digits.to_ascii_lowercase()))
        } else {
            Err("a seed must be 64 hexadecimal digits")
        }
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        seed.0
    }
}
