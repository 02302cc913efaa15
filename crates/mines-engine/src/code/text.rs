//! Bytes as text that survives being read aloud, retyped or wrapped.

use super::CodeError;

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const GROUP: usize = 5;

/// The shortest code has this many digits.
const MIN_DIGITS: usize = 15;

/// Twice the code that lists the largest board.
const MAX_LENGTH: usize = 500_000;

pub(super) fn write(mut bytes: Vec<u8>) -> String {
    bytes.extend(checksum(&bytes).to_be_bytes());
    let mut text = String::new();
    for (index, bit) in (0..bytes.len() * 8).step_by(5).enumerate() {
        if index > 0 && index % GROUP == 0 {
            text.push('-');
        }
        let pair =
            u16::from_be_bytes([bytes[bit / 8], bytes.get(bit / 8 + 1).copied().unwrap_or(0)]);
        text.push(ALPHABET[usize::from(pair >> (11 - bit % 8)) % 32].into());
    }
    text
}

pub(super) fn read(text: &str) -> Result<Vec<u8>, CodeError> {
    if text.len() > MAX_LENGTH {
        return Err(CodeError::NotACode);
    }
    let digits: Option<Vec<u16>> = text.chars().filter(|&c| !is_filler(c)).map(digit).collect();
    let digits = digits
        .filter(|digits| digits.len() >= MIN_DIGITS)
        .ok_or(CodeError::NotACode)?;
    let mut bytes = Vec::new();
    let (mut held, mut bits) = (0, 0);
    for digit in digits {
        (held, bits) = (held << 5 | digit, bits + 5);
        if bits >= 8 {
            bits -= 8;
            bytes.push((held >> bits) as u8);
            held &= (1 << bits) - 1;
        }
    }
    let sum = bytes.split_off(bytes.len() - 2);
    if held == 0 && sum == checksum(&bytes).to_be_bytes() {
        Ok(bytes)
    } else {
        Err(CodeError::Damaged)
    }
}

/// Spaces, dashes and quotes, as chat programs and editors leave them.
fn is_filler(c: char) -> bool {
    c.is_whitespace() || "-‐‑–—\"'`“”‘’.\u{feff}\u{200b}".contains(c)
}

fn digit(c: char) -> Option<u16> {
    let meant = match c.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    ALPHABET
        .iter()
        .position(|&known| char::from(known) == meant)
        .map(|value| value as u16)
}

/// CRC-16/CCITT-FALSE, which catches every mistyped digit and swapped pair.
fn checksum(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0xffff, |sum, &byte| {
        (0..8).fold(sum ^ u16::from(byte) << 8, |sum, _| {
            if sum & 0x8000 == 0 {
                sum << 1
            } else {
                sum << 1 ^ 0x1021
            }
        })
    })
}
