//! GNU Backgammon's Position ID: the checkers in 14 characters.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::NO_PAD;
use base64::engine::{DecodePaddingMode, GeneralPurpose};

use super::{IdError, IdField};
use crate::{Checkers, Position};

const BYTES: usize = 10;

/// Like GNU Backgammon, this ignores the unused bits of the last character.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    NO_PAD
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The ID of a position.
pub fn write(position: &Position) -> String {
    let (mut bits, mut used) = (0u128, 0);
    for &count in position.theirs()[1..].iter().chain(&position.mine()[1..]) {
        bits |= ((1 << count) - 1) << used;
        used += count + 1;
    }
    encode(bits, BYTES)
}

/// The position that an ID stands for, if it is a possible one.
pub fn parse(id: &str) -> Result<Position, IdError> {
    let mut bits = decode(id, BYTES)?;
    let mut read_side = || {
        let mut checkers = Checkers::default();
        for place in &mut checkers[1..] {
            *place = bits.trailing_ones() as u8;
            bits >>= *place + 1;
        }
        checkers
    };
    let (theirs, mine) = (read_side(), read_side());
    let position = Position::new(mine, theirs)?;
    if bits != 0 {
        return Err(IdError::Field(IdField::Board));
    }
    Ok(position)
}

/// The lowest `length` bytes of `bits`, in Base64.
pub(super) fn encode(bits: u128, length: usize) -> String {
    BASE64.encode(&bits.to_le_bytes()[..length])
}

/// The little-endian number that `text` holds in exactly `length` bytes.
pub(super) fn decode(text: &str, length: usize) -> Result<u128, IdError> {
    let bytes = BASE64
        .decode(text.trim())
        .ok()
        .filter(|bytes| bytes.len() == length)
        .ok_or(IdError::Unrecognised)?;
    let append = |bits: u128, &byte: &u8| bits << 8 | u128::from(byte);
    Ok(bytes.iter().rev().fold(0, append))
}
