//! Everything that is sent, each as one line of JSON.

use backgammon_engine::rules::{Action, Rules, Seed};
use serde::{Deserialize, Serialize};

use crate::Fault;

/// The longest chat message. Longer text is cut.
pub const MAX_CHAT_CHARS: usize = 500;
pub(crate) const MAX_NAME_CHARS: usize = 40;

/// 256 random bits or a SHA-256 digest, as 64 hexadecimal digits.
pub(crate) type Nonce = Seed;

pub(crate) fn random_nonce() -> Nonce {
    Nonce::from_bytes(rand::random())
}

/// What is exchanged when a connection opens.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Handshake {
    Challenge(Nonce),
    Join {
        /// The same on every connection of one guest.
        id: Nonce,
        nonce: Nonce,
        proof: Nonce,
        name: String,
    },
    Welcome {
        proof: Nonce,
        name: String,
        rules: Rules,
    },
    WrongCode,
    Busy,
}

/// What is sent on an open connection.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Frame {
    /// How many messages the sender has received, on all connections together.
    Resume(usize),
    Ping,
    /// The sender is leaving, for this reason if it is not the player's wish.
    Bye(Option<Fault>),
    #[serde(untagged)]
    Message(Message),
}

/// A frame that is counted, and sent again if a connection lost it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Message {
    /// The leader acts.
    Act(Action),
    /// The other side asks the leader to let it act.
    Ask(Wish),
    /// The leader lets the other side's wish take effect now.
    Grant,
    /// The leader starts a roll with the digest of its secret.
    Commit(Nonce),
    /// The other side's share of the roll.
    Share(Nonce),
    /// The leader's secret.
    Reveal(Nonce),
    Chat(String),
}

/// What a player wants to do, in the game of this number, counted from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wish {
    pub game: usize,
    pub deed: Deed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Deed {
    Roll,
    #[serde(untagged)]
    Act(Action),
}

/// At most `limit` characters of `text`, on one line.
pub(crate) fn one_line(text: &str, limit: usize) -> String {
    let is_break = |c: char| c.is_control() || c.is_whitespace();
    let flat = text.chars().map(|c| if is_break(c) { ' ' } else { c });
    flat.take(limit).collect::<String>().trim().to_owned()
}
