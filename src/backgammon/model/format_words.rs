//! The player's words for what is wrong with a file, an identifier or a position.

use backgammon_engine::PositionError;
use backgammon_engine::formats::transcript::{MAX_UNPACKED_BYTES, ReadError, Transcript};
use backgammon_engine::formats::{FileError, IdError, IdField, MAX_FILE_BYTES, Problem};
use backgammon_engine::rules::SetupError;
use shell::i18n::{gettext, gettext_f, ngettext};

use super::look::Numbering;
use super::words;

/// So many games that were left out are listed.
const MOST_LISTED: usize = 5;

pub fn read_error(error: &ReadError) -> String {
    match error {
        ReadError::File(error) => file_error(error),
        ReadError::Damaged => gettext("The eXtreme Gammon file is damaged or cut short."),
        ReadError::UnpacksTooLarge => gettext_f(
            "The file unpacks to more than {size}.",
            &[("size", &size(MAX_UNPACKED_BYTES))],
        ),
    }
}

/// A paragraph for each game that could not be followed, if there is one.
pub fn left_out(transcript: &Transcript) -> Option<String> {
    let listed = transcript.left_out().take(MOST_LISTED).map(|remark| {
        let (number, cause) = (remark.game.to_string(), file_error(&remark.error));
        gettext_f(
            // Translators: {cause} is a whole sentence.
            "Game {number} cannot be followed. {cause}",
            &[("number", &number), ("cause", &cause)],
        )
    });
    let mut paragraphs: Vec<String> = listed.collect();
    if let more @ 1.. = transcript.left_out().count() - paragraphs.len() {
        paragraphs.push(ngettext(
            "{count} more game was left out.",
            "{count} more games were left out.",
            more as u32,
        ));
    }
    (!paragraphs.is_empty()).then(|| paragraphs.join("\n\n"))
}

fn size(bytes: usize) -> glib::GString {
    glib::format_size_full(bytes as u64, glib::FormatSizeFlags::IEC_UNITS)
}

/// The cause, after the line if there is one.
pub fn file_error(error: &FileError) -> String {
    let cause = problem(&error.problem);
    match error.line {
        Some(line) => gettext_f(
            "Line {line}: {cause}",
            &[("line", &line.to_string()), ("cause", &cause)],
        ),
        None => cause,
    }
}

/// The reader has cut it short already.
fn quoted(text: &str) -> String {
    shell::text::confined(text, usize::MAX)
}

fn problem(problem: &Problem) -> String {
    // Files count the points from 24 down, whatever the screen does.
    let numbering = Numbering::Down;
    match problem {
        Problem::TooLarge => gettext_f(
            "The file is larger than {size}.",
            &[("size", &size(MAX_FILE_BYTES))],
        ),
        Problem::Foreign | Problem::Sgf => {
            gettext("This is neither a saved game nor a backgammon match file.")
        }
        Problem::NewerVersion(_) => gettext("The game was saved by a newer version of Backgammon."),
        Problem::Truncated => gettext("The file ends too early."),
        Problem::Variation(name) => gettext_f(
            "Only backgammon and Nackgammon can be played, not “{name}”.",
            &[("name", &quoted(name))],
        ),
        Problem::Beaver => id_error(&IdError::Beaver),
        Problem::Unreadable(text) => {
            gettext_f("“{text}” cannot be understood.", &[("text", &quoted(text))])
        }
        Problem::NoScoreLine => gettext("The players’ names and scores are missing."),
        Problem::Play { play, error } => {
            let (play, reason) = (
                words::left_to_right(&quoted(play)),
                words::notation_error(*error, numbering),
            );
            gettext_f(
                // Translators: {reason} is a whole sentence.
                "“{play}” is not a legal play. {reason}",
                &[("play", &play), ("reason", &reason)],
            )
        }
        Problem::Rule(error) => words::rule_error(*error, numbering),
        Problem::OpeningDoubles => gettext("A game cannot open with doubles."),
        Problem::CubeValue(value) => gettext_f(
            "This double would turn the cube to {value}.",
            &[("value", &value.to_string())],
        ),
        Problem::Result => gettext("The result does not agree with the game."),
        Problem::Score(white, black) => {
            let score = words::in_reading_order(&format!("{white}–{black}"));
            gettext_f(
                "The earlier games make the score {score}.",
                &[("score", &score)],
            )
        }
        Problem::Start(error) => id_error(error),
    }
}

pub fn id_error(error: &IdError) -> String {
    match *error {
        IdError::Unrecognised => gettext("That is neither a GNU Backgammon ID nor an XGID."),
        IdError::Field(IdField::Board) => gettext("The board in that ID is not valid."),
        IdError::Field(IdField::Cube) => gettext("The cube in that ID is not valid."),
        IdError::Field(IdField::Turn | IdField::Dice) => {
            gettext("The turn or the dice in that ID are not valid.")
        }
        IdError::Field(IdField::Score) => gettext("The score in that ID is not valid."),
        // Translators: a beaver is an immediate redouble by the player who takes.
        IdError::Beaver => gettext("Beavers and raccoons are not part of this game."),
        IdError::Position(error) => position_error(error),
        IdError::Setup(error) => setup_error(error),
    }
}

pub fn position_error(error: PositionError) -> String {
    match error {
        PositionError::TooManyCheckers { count, .. } => ngettext(
            "One side has {count} checker, but 15 is the most.",
            "One side has {count} checkers, but 15 is the most.",
            count,
        ),
        PositionError::SharedPoint(_) => gettext("Both sides cannot stand on the same point."),
        PositionError::Empty => gettext("There are no checkers on the board."),
        PositionError::BothClosedOut => {
            gettext("Nobody could move: both sides are on the bar against a closed board.")
        }
    }
}

pub fn setup_error(error: SetupError) -> String {
    match error {
        SetupError::GameOver => {
            gettext("One side has no checkers left, so the game would be over.")
        }
        SetupError::MatchOver => gettext("The match is over."),
        SetupError::TooLong => gettext("The score is too high."),
        SetupError::CubeValue => gettext("The cube cannot go beyond 512."),
        SetupError::NotCrawford => {
            gettext("In a Crawford game, one side must need exactly one point.")
        }
        SetupError::Dice => gettext("The unused dice are not part of the roll."),
        SetupError::Offer => gettext("That double or resignation cannot have been offered."),
    }
}
