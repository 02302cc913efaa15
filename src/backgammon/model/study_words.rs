//! The player's words for ratings, kinds of position and the figures of an analysis.

use backgammon_engine::Win;
use backgammon_engine::analysis::{CubeAnalysis, Source};
use backgammon_engine::eval::Chances;
use backgammon_engine::performance::Grade;
use backgammon_engine::quiz::Kind;
use shell::i18n::{gettext, gettext_f, ngettext, ngettext_f, pgettext};
use shell::locale;

use super::words;

/// What stands for a figure that there is nothing to make from.
pub const NO_FIGURE: &str = "–";

pub fn rating(rating: Option<f32>) -> String {
    rating.map_or_else(|| NO_FIGURE.into(), |it| locale::decimal(it.into(), 1))
}

/// A rating with its label.
pub fn labelled_rating(value: f32) -> String {
    // Translators: short for "performance rating". Players say PR in most languages.
    gettext_f("PR {rating}", &[("rating", &rating(Some(value)))])
}

pub fn grade(rating: f32) -> String {
    match Grade::of(rating) {
        Grade::WorldChampion => pgettext("grade of play", "World champion"),
        Grade::WorldClass => pgettext("grade of play", "World class"),
        Grade::Expert => pgettext("grade of play", "Expert"),
        Grade::Advanced => pgettext("grade of play", "Advanced"),
        Grade::Intermediate => pgettext("grade of play", "Intermediate"),
        Grade::Casual => pgettext("grade of play", "Casual"),
        Grade::Beginner => pgettext("grade of play", "Beginner"),
        // Translators: the lowest grade, below Beginner.
        Grade::Distracted => pgettext("grade of play", "Distracted"),
    }
}

/// The title of the errors of one kind, or of all.
pub fn kind(kind: Option<Kind>) -> String {
    match kind {
        None => gettext("All Errors"),
        Some(Kind::Opening) => pgettext("kind of position", "Opening"),
        Some(Kind::MiddleGame) => pgettext("kind of position", "Middle Game"),
        Some(Kind::Attack) => pgettext("kind of position", "Attack"),
        // Translators: one side waits for a shot on a point in the other's half.
        Some(Kind::HoldingGame) => pgettext("kind of position", "Holding Game"),
        // Translators: one side is far behind, and holds two points in the other's home board.
        Some(Kind::BackGame) => pgettext("kind of position", "Back Game"),
        Some(Kind::BearOff) => pgettext("kind of position", "Bearing Off"),
        Some(Kind::Race) => pgettext("kind of position", "Race"),
        Some(Kind::Double) => pgettext("kind of position", "Doubling"),
        Some(Kind::Take) => pgettext("kind of position", "Taking and Passing"),
    }
}

pub fn matches(count: usize) -> String {
    ngettext("{count} match", "{count} matches", count)
}

/// What is played for, where 0 is single games.
pub fn length(points: u32) -> String {
    match points {
        0 => gettext("Single games"),
        length => ngettext("Match to {count} point", "Match to {count} points", length),
    }
}

/// A score that runs as the text does, so that each number is on the side of its player's name.
pub fn score(first: u32, second: u32) -> String {
    words::in_reading_order(&format!(
        "{}–{}",
        locale::integer(first),
        locale::integer(second)
    ))
}

pub fn equity(value: f32) -> String {
    words::left_to_right(&locale::signed_decimal(value.into(), 3))
}

/// The share of games that a side wins and loses by a gammon, to so many decimal places.
pub fn gammons(chances: &Chances, places: u8) -> String {
    let [won, lost] = [*chances, chances.flipped()]
        .map(|it| locale::percent(it.win_at_least(Win::Gammon).into(), places));
    gettext_f(
        // Translators: the percentages of games that end in a gammon. Keep it short.
        "Gammons {won} won, {lost} lost",
        &[("won", &won), ("lost", &lost)],
    )
}

pub fn source(source: Source) -> String {
    match source {
        Source::Search(plies) => {
            // Translators: how many rolls the computer has looked ahead, from 0 to 3.
            gettext_f("{depth}-ply", &[("depth", &locale::integer(plies as u8))])
        }
        Source::Rollout { games, error } => ngettext_f(
            // Translators: how many games a rollout played, and how far off its result may be.
            "{count} game, ±{error}",
            "{count} games, ±{error}",
            games,
            &[("error", &locale::decimal(error.into(), 3))],
        ),
    }
}

/// What both sides should do with the cube.
pub fn cube_verdict(cube: &CubeAnalysis) -> String {
    match (cube.should_double(), cube.should_take()) {
        (true, true) => pgettext("cube", "Double, take"),
        (true, false) => pgettext("cube", "Double, pass"),
        (false, true) => pgettext("cube", "No double, take"),
        // Translators: playing on for a gammon is better than doubling, and a double would be passed.
        (false, false) => pgettext("cube", "Too good to double, pass"),
    }
}
