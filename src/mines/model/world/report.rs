//! What became of a win or a request, in words.

use records::mines::Placing;
use score_client::Error;
use score_client::protocol::Refusal;
use shell::i18n::{gettext, gettext_f};
use shell::locale;

/// Why nothing can be sent or fetched for now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    #[error("no valid address is set")]
    NoAddress,
    #[error("the identity file cannot be used")]
    NoIdentity,
    #[error(transparent)]
    Request(#[from] Error),
}

/// Where a win stands with the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, glib::Boxed)]
#[boxed_type(name = "MinesWorldReport")]
pub enum Report {
    Sending,
    /// With its rank, unless the answer to the first try was lost.
    Sent(Option<u64>),
    /// It stays in the outbox.
    Waiting(Trouble),
    /// It will never count.
    Refused(Refusal),
    SecondAttempt,
    NotSaved,
}

impl Report {
    /// Where a win stands once the records have it, or have failed to store it.
    pub fn of_win(admission: Result<(), Refusal>, placing: Option<Placing>) -> Self {
        match (admission, placing) {
            (Err(refusal), _) => Self::Refused(refusal),
            (Ok(()), None) => Self::NotSaved,
            // The recording does not show that a Board of the Day was tried before.
            (Ok(()), Some(Placing { rank: None, .. })) => Self::SecondAttempt,
            (Ok(()), Some(_)) => Self::Sending,
        }
    }

    /// What the answer to a submission means for the win.
    pub fn of(answer: Result<u64, Trouble>) -> Self {
        use Refusal::*;
        match answer {
            Ok(rank) => Self::Sent(Some(rank)),
            Err(trouble @ Trouble::Request(Error::Refused(refusal))) => match refusal {
                AlreadyAccepted => Self::Sent(None),
                TooLarge | BadRecording | NotStandard | KnownBoard | Helped | Paused | NotWon
                | WrongBoard | TooSimple | TooFast | FutureDay | AlreadyScored | Unknown => {
                    Self::Refused(refusal)
                }
                BadRequest | BadToken | NotFound | BadMethod | Timeout | RateLimited
                | Unavailable | BadNickname | BadComment | NicknameTaken | NewerVersion => {
                    Self::Waiting(trouble)
                }
            },
            Err(trouble) => Self::Waiting(trouble),
        }
    }

    pub fn sentence(self) -> String {
        match self {
            Self::Sending => gettext("Sending your win…"),
            Self::Sent(None) => gettext("Your win was sent."),
            Self::Sent(Some(rank)) => gettext_f(
                "Your win was sent. World rank: {rank}",
                &[("rank", &locale::integer(rank))],
            ),
            Self::Waiting(trouble) => gettext_f(
                // Translators: {reason} is a whole sentence.
                "{reason} Your win will be sent later.",
                &[("reason", &trouble.sentence())],
            ),
            Self::Refused(refusal) => refused(refusal),
            Self::SecondAttempt => gettext("Not sent: only the day’s first attempt counts."),
            Self::NotSaved => gettext("Not sent: the game could not be saved."),
        }
    }
}

fn refused(refusal: Refusal) -> String {
    match refusal {
        // Translators: "Not sent" is about a win, and the world-wide high scores.
        Refusal::NotStandard => gettext("Not sent: only Easy, Normal and Expert count."),
        Refusal::KnownBoard => gettext("Not sent: only new random boards count."),
        Refusal::Helped => gettext("Not sent: the game was played with help."),
        Refusal::Paused => gettext("Not sent: the game was paused."),
        Refusal::TooSimple => gettext("Not sent: the board’s 3BV is too low."),
        Refusal::TooFast => gettext("Not sent: the game was impossibly fast."),
        Refusal::AlreadyScored => gettext("Not sent: this board has scored before."),
        Refusal::FutureDay => gettext("Not sent: this computer’s date is ahead of the server’s."),
        _ => gettext("Not sent: the server could not verify the game."),
    }
}

impl Trouble {
    pub fn sentence(self) -> String {
        let Self::Request(error) = self else {
            return match self {
                Self::NoAddress => gettext("Enter a valid server address in Preferences."),
                // Translators: The key is a secret file that proves who owns a nickname.
                _ => gettext("The key to your nickname cannot be read or saved."),
            };
        };
        match error {
            Error::Unreachable => gettext("The server cannot be reached."),
            Error::Timeout | Error::Refused(Refusal::Timeout) => {
                gettext("The server is too slow to answer.")
            }
            Error::Insecure => gettext("No secure connection to the server could be made."),
            Error::Refused(Refusal::RateLimited | Refusal::Unavailable) => {
                gettext("The server is busy.")
            }
            Error::Refused(Refusal::NewerVersion) => gettext("The server needs an update."),
            Error::Refused(Refusal::BadNickname) => gettext("Choose a nickname in Preferences."),
            Error::Refused(Refusal::BadComment) => gettext("Change your comment in Preferences."),
            Error::Refused(Refusal::NicknameTaken) => {
                gettext("Your nickname is taken: choose another in Preferences.")
            }
            Error::WrongServer | Error::Refused(_) => {
                gettext("There is no score server at this address.")
            }
        }
    }
}
