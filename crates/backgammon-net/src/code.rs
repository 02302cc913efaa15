//! The short secret that lets a guest in.

use std::fmt;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::message::Nonce;

/// Crockford's Base32, which leaves out the letters that look like digits.
const ALPHABET: &[u8] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 6;

/// Six characters, shown as `K7Q-M2X`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct JoinCode(String);

impl JoinCode {
    pub(crate) fn random() -> Self {
        let pick = |_| ALPHABET.choose(&mut rand::rng()).copied().map(char::from);
        Self((0..LENGTH).filter_map(pick).collect())
    }

    /// Reads a code in any case, with or without spaces and dashes, and with O for 0
    /// and I or L for 1.
    pub fn parse(text: &str) -> Option<Self> {
        let code = (text.to_ascii_uppercase())
            .replace(|c: char| c.is_whitespace() || "-–".contains(c), "")
            .replace('O', "0")
            .replace(['I', 'L'], "1");
        let is_valid = code.len() == LENGTH && code.bytes().all(|c| ALPHABET.contains(&c));
        is_valid.then_some(Self(code))
    }

    /// Shows that `role` knows the code, on the one connection that has these nonces.
    pub(crate) fn proof(&self, role: &str, host: &Nonce, guest: &Nonce) -> Nonce {
        Nonce::from_phrase(&format!("{role}:{}:{host}:{guest}", self.0))
    }
}

impl TryFrom<String> for JoinCode {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("not a join code")
    }
}

impl From<JoinCode> for String {
    fn from(code: JoinCode) -> Self {
        code.0
    }
}

impl fmt::Display for JoinCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, second) = self.0.split_at(LENGTH / 2);
        write!(f, "{first}-{second}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_as_people_type_it() {
        assert_eq!(JoinCode::parse(" k7q mOl ").unwrap().to_string(), "K7Q-M01");
        for text in ["", "K7Q-M2", "K7Q-M2XX", "K7Q-M2U", "K7Q-Mé"] {
            assert_eq!(JoinCode::parse(text), None, "{text}");
        }
        let code = JoinCode::random();
        assert_eq!(JoinCode::parse(&code.to_string()), Some(code));
    }
}
