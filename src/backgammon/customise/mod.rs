//! The two text files with which a player can change the game: keys, and messages.

pub mod keys;
pub mod messages;

use std::fmt;

use backgammon_engine::formats::text;
use gtk::prelude::*;
use shell::i18n::{gettext, gettext_f};
use shell::{files, toolkit};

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

/// What `parse` makes of `file`. If that is nothing, the player is told why, in the front window.
pub async fn load<T>(file: &gio::File, parse: Parse<T>) -> Option<T> {
    let bytes = files::read(file, MAX_BYTES).await;
    let bytes = bytes.map_err(|error| error.to_string());
    let parsed = bytes.and_then(|bytes| parse(&bytes).map_err(|error| error.to_string()));
    let complain = |cause: &String| {
        let name = files::display_name(file);
        let heading = gettext_f("Could not use “{file}”", &[("file", &name)]);
        let windows = gtk::Window::list_toplevels().into_iter();
        let windows = windows.filter_map(|window| window.downcast::<gtk::Window>().ok());
        let front = windows
            .filter(|window| window.is_visible())
            .max_by_key(|window| (window.is_active(), window.transient_for().is_some()));
        front.inspect(|front| toolkit::show_error(front, &heading, cause));
    };
    parsed.inspect_err(complain).ok()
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
