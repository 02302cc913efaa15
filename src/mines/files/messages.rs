//! What went wrong with a file, in the player's language.

use mines_engine::Size;
use mines_engine::formats::{Damage, Format, MAX_FILE_BYTES, ReadError};
use shell::files::FileError;
use shell::i18n::{gettext, gettext_f};
use shell::locale::integer;

use crate::words;

pub fn misnamed(real: Format) -> String {
    gettext_f(
        // Translators: {format} is a file format, such as AVF.
        "The file is misnamed. It was read as {format}.",
        &[("format", &words::format(real))],
    )
}

pub fn unreadable(error: &ReadError) -> String {
    match *error {
        ReadError::Empty => gettext("The file is empty."),
        ReadError::TooLarge => FileError::TooLarge {
            limit: MAX_FILE_BYTES as u64,
        }
        .to_string(),
        ReadError::Foreign => gettext("The file is not a minesweeper board or replay."),
        ReadError::Damaged { format, damage } => damaged(format, damage),
    }
}

fn damaged(format: Format, damage: Damage) -> String {
    let format = words::format(format);
    let format = [("format", format.as_str())];
    match damage {
        Damage::Misnamed => gettext_f(
            // Translators: {format} is a file format, such as AVF.
            "The file is named as {format}, but holds something else.",
            &format,
        ),
        Damage::Cut(_) => gettext("The file is cut short."),
        // Translators: {format} is a file format, such as AVF.
        Damage::Version => gettext_f("This version of {format} is not supported.", &format),
        Damage::Rules(_) => gettext("The game was played by rules that Mines does not have."),
        Damage::Size { width, height } => gettext_f(
            "The board is {columns} × {rows}, but each side must be from 1 to {limit}.",
            &[
                ("columns", &integer(width)),
                ("rows", &integer(height)),
                ("limit", &integer(Size::MAX_SIDE)),
            ],
        ),
        Damage::NoSafeCell => gettext("The board has no safe cell."),
        Damage::MineOutside | Damage::MineCount => {
            gettext("The file is damaged: its mines do not fit its board.")
        }
        Damage::CellSize | Damage::Event(_) => {
            gettext("The file is damaged: its moves cannot be read.")
        }
        Damage::TooManyEvents | Damage::TooLong => gettext("The replay is too long."),
        Damage::Ragged {
            line,
            found,
            expected,
        } => gettext_f(
            "The rows differ in length: {found} on line {line}, but {expected} in the first row.",
            &[
                ("line", &integer(line)),
                ("found", &integer(found)),
                ("expected", &integer(expected)),
            ],
        ),
        Damage::Character { line, found } => gettext_f(
            "Line {line} has “{character}”. Only “*” for a mine and “.” for a safe cell are allowed.",
            &[("line", &integer(line)), ("character", &visible(found))],
        ),
    }
}

fn visible(character: char) -> String {
    if character.is_control() {
        character.escape_unicode().to_string()
    } else {
        character.to_string()
    }
}
