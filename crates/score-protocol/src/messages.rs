//! The JSON bodies of requests and answers.

use serde::{Deserialize, Serialize};

use crate::Refusal;

/// A win, offered to the server. It claims no time: the server replays it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    /// The name to list it under.
    pub nickname: String,
    /// Shown beside the name.
    #[serde(default)]
    pub comment: String,
    /// The engine's encoding of the game; Base64 in JSON.
    #[serde(with = "in_base64")]
    pub recording: Vec<u8>,
}

/// The answer to a submission that now stands in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Accepted {
    /// Names the score and its replay.
    pub id: i64,
    /// Its place, from 1.
    pub rank: u64,
    /// The time that the replay took.
    pub time_ms: u32,
}

/// A line of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// Names the score and its replay.
    pub id: i64,
    /// Its place, from 1.
    pub rank: u64,
    /// Who won.
    pub nickname: String,
    /// What they had to say.
    pub comment: String,
    /// The time that the replay took.
    pub time_ms: u32,
    /// The board's 3BV.
    pub bbbv: u32,
    /// When the server accepted it, in seconds since 1970.
    pub accepted_at: i64,
}

/// A page of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    /// Its lines, fastest first.
    pub scores: Vec<Score>,
    /// Its number, from 1.
    pub page: u32,
    /// The most lines that a page has.
    pub per_page: u32,
    /// The lines of all pages together.
    pub total: u64,
    /// The best line of the nickname that was asked about, on whatever page.
    pub own: Option<Score>,
}

impl Page {
    /// The number of the page that holds `rank`.
    pub fn holding(&self, rank: u64) -> u32 {
        let number = rank.div_ceil(self.per_page.max(1).into()).max(1);
        number.try_into().unwrap_or(u32::MAX)
    }

    /// The number of the last page. An empty table has one.
    pub fn last(&self) -> u32 {
        self.holding(self.total)
    }
}

/// The answer to a player who deleted their scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deleted {
    /// How many there were.
    pub deleted: u64,
}

/// The body of every answer that is not a success.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// The reason, for programs.
    pub code: Refusal,
    /// The reason, in English.
    pub error: String,
}

impl Failure {
    /// A refusal with more to say than its own sentence.
    pub fn new(code: Refusal, detail: impl std::fmt::Display) -> Self {
        let error = format!("{code}: {detail}");
        Self { code, error }
    }
}

impl From<Refusal> for Failure {
    fn from(code: Refusal) -> Self {
        let error = code.to_string();
        Self { code, error }
    }
}

mod in_base64 {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        BASE64_STANDARD
            .decode(String::deserialize(deserializer)?)
            .map_err(|_| D::Error::custom("the recording is not Base64"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_from_a_later_server_still_reads() {
        let failure: Failure =
            serde_json::from_str(r#"{"code": "moon_phase", "error": "no", "more": 1}"#).unwrap();
        assert_eq!(failure.code, Refusal::Unknown);
    }

    #[test]
    fn the_largest_submission_fits_the_body_limit() {
        let submission = Submission {
            nickname: "💣".repeat(crate::text::MAX_NICKNAME_CHARS),
            comment: "💣".repeat(crate::text::MAX_COMMENT_CHARS),
            recording: vec![0xFF; crate::MAX_RECORDING_BYTES],
        };
        let body = serde_json::to_vec(&submission).unwrap();
        assert!(body.len() <= crate::MAX_BODY_BYTES);
        assert!(serde_json::from_slice::<Submission>(&body).unwrap() == submission);
    }
}
