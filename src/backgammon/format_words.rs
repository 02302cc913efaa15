//! The player's words for what is wrong with a file, an identifier or a position.

use backgammon_engine::PositionError;
use backgammon_engine::formats::{FileError, IdError, IdField, MAX_FILE_BYTES, Problem};
use backgammon_engine::rules::SetupError;
use shell::i18n::{gettext, gettext_f, ngettext};

use crate::board::Numbering;
use crate::words;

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

fn problem(problem: &Problem) -> String {
    // Files count the points from 24 down, whatever the screen does.
    let numbering = Numbering::Down;
    match problem {
        Problem::TooLarge => {
            let size =
                glib::format_size_full(MAX_FILE_BYTES as u64, glib::FormatSizeFlags::IEC_UNITS);
            gettext_f("The file is larger than {size}.", &[("size", &size)])
        }
        Problem::Foreign => gettext("This is neither a saved game nor a .mat match file."),
        Problem::Sgf => {
            gettext("SGF files cannot be read. Export the match as a Jellyfish .mat file instead.")
        }
        Problem::NewerVersion(_) => gettext("The game was saved by a newer version of Backgammon."),
        Problem::Truncated => gettext("The file ends too early."),
        Problem::Variation(name) => gettext_f(
            "Only standard backgammon can be played, not “{name}”.",
            &[("name", name)],
        ),
        Problem::Beaver => id_error(&IdError::Beaver),
        Problem::Unreadable(text) => gettext_f("“{text}” cannot be understood.", &[("text", text)]),
        Problem::NoScoreLine => gettext("The players’ names and scores are missing."),
        Problem::Play { play, error } => {
            let (play, reason) = (
                words::left_to_right(play),
                words::notation_error(*error, numbering),
            );
            // Translators: {reason} is a whole sentence.
            gettext_f(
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
            let score = words::left_to_right(&format!("{white}–{black}"));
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
        SetupError::MatchOver => gettext("The tournament is over."),
        SetupError::TooLong => gettext("The score is too high."),
        SetupError::CubeValue => gettext("The cube cannot go beyond 512."),
        SetupError::NotCrawford => {
            gettext("In a Crawford game, one side must need exactly one point.")
        }
        SetupError::Dice => gettext("The unused dice are not part of the roll."),
        SetupError::Offer => gettext("That double or resignation cannot have been offered."),
    }
}
