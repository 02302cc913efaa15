//! The two text files with which a player can change the game: keys, and messages.

pub mod keys;
pub mod messages;

use std::fmt;

use backgammon_engine::formats::text;
use shell::files;
use shell::i18n::{gettext, gettext_f};

/// The largest key or message file that is read.
const MAX_BYTES: u64 = 1 << 20;
/// How many characters of a file are quoted in a complaint.
const QUOTE_LENGTH: usize = 30;

/// What is wrong with a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    NotNumberAndCharacter,
    NoSuchCommand(String),
    CommandTwice(usize),
    KeyTwice(char),
    NotNameAndText,
    NoSuchMessage(String),
    NoSuchPlaceholder(String),
    TooLong,
}

/// Why a file cannot be used. It displays in the player's language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineError {
    pub line: usize,
    pub fault: Fault,
}

impl fmt::Display for LineError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let quoted = |text: &str| text.chars().take(QUOTE_LENGTH).collect::<String>();
        let cause = match &self.fault {
            Fault::NotNumberAndCharacter => {
                gettext("Expected a number, a comma and a character, like “3,d”.")
            }
            Fault::NoSuchCommand(number) => gettext_f(
                "No command has the number {number}.",
                &[("number", &quoted(number))],
            ),
            Fault::CommandTwice(number) => gettext_f(
                "Command {number} has a key already.",
                &[("number", &number.to_string())],
            ),
            Fault::KeyTwice(key) => gettext_f(
                "The key “{key}” is in use already.",
                &[("key", &key.to_string())],
            ),
            Fault::NotNameAndText => gettext("Expected a name, a colon and a text."),
            Fault::NoSuchMessage(name) => {
                gettext_f("No message is called “{name}”.", &[("name", &quoted(name))])
            }
            Fault::NoSuchPlaceholder(name) => {
                gettext_f("“{name}” cannot be filled in.", &[("name", &quoted(name))])
            }
            Fault::TooLong => gettext("The text is longer than 300 characters."),
        };
        f.write_str(&gettext_f(
            "Line {line}: {cause}",
            &[("line", &self.line.to_string()), ("cause", &cause)],
        ))
    }
}

/// Reads a whole file.
pub type Parse<T> = fn(&[u8]) -> Result<T, LineError>;

/// Why a file was not used, for an alert.
#[derive(Clone, Debug, glib::Boxed)]
#[boxed_type(name = "BackgammonFileRefusal")]
pub struct Refusal {
    pub heading: String,
    pub cause: String,
}

/// What `parse` makes of `file`.
pub async fn load<T>(file: &gio::File, parse: Parse<T>) -> Result<T, Refusal> {
    let refuse = |cause| Refusal {
        heading: gettext_f(
            "Could Not Use “{file}”",
            &[("file", &files::confined_name(&files::display_name(file)))],
        ),
        cause,
    };
    let bytes = files::read(file, MAX_BYTES)
        .await
        .map_err(|error| refuse(error.to_string()))?;
    parse(&bytes).map_err(|error| refuse(error.to_string()))
}

/// Hands `read` each line that is neither blank nor a comment, without its indentation.
fn for_each_line(
    bytes: &[u8],
    mut read: impl FnMut(&str) -> Result<(), Fault>,
) -> Result<(), LineError> {
    text::decode(bytes)
        .lines()
        .map(str::trim_start)
        .zip(1..)
        .filter(|(text, _)| !text.is_empty() && !text.starts_with(['#', ';']))
        .try_for_each(|(text, line)| read(text).map_err(|fault| LineError { line, fault }))
}
