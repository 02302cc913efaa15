//! The names of levels, ways to play and verdicts.

use mines_engine::review::Verdict;
use mines_engine::{Difficulty, Level, Setup, Spec};
use shell::i18n::{gettext, gettext_f, ngettext_f, pgettext};

use crate::model::{self, Way};

pub fn beginner() -> String {
    // Translators: The level of 9 × 9 cells, a little easier than Easy.
    pgettext("level", "Beginner")
}

/// The name of a board that has one.
pub fn level_of(spec: Spec) -> Option<String> {
    let beginner = || (spec == model::beginner()).then(beginner);
    spec.level().map(level).or_else(beginner)
}

pub fn level(level: Level) -> String {
    match level {
        Level::Easy => pgettext("level", "Easy"),
        Level::Normal => pgettext("level", "Normal"),
        Level::Expert => pgettext("level", "Expert"),
        // Translators: A small level, played with six buttons like a handheld game.
        Level::Pocket => pgettext("level", "Pocket"),
    }
}

/// Such as "30 × 16, 99 mines".
pub fn dimensions(spec: Spec) -> String {
    let [columns, rows] = [spec.size().width(), spec.size().height()].map(|side| side.to_string());
    ngettext_f(
        "{columns} × {rows}, {count} mine",
        "{columns} × {rows}, {count} mines",
        spec.mines(),
        &[("columns", &columns), ("rows", &rows)],
    )
}

/// A level's name, or a custom board's dimensions.
pub fn board(spec: Spec) -> String {
    level_of(spec).unwrap_or_else(|| dimensions(spec))
}

/// Such as "Classic" or "No Guessing (Hard)".
pub fn way(way: Way) -> String {
    match way {
        Way::Classic => pgettext("way to play", "Classic"),
        Way::NoGuessing(difficulty) => match difficulty {
            None => pgettext("way to play", "No Guessing"),
            Some(Difficulty::Easy) => pgettext("way to play", "No Guessing (Easy)"),
            Some(Difficulty::Medium) => pgettext("way to play", "No Guessing (Medium)"),
            Some(Difficulty::Hard) => pgettext("way to play", "No Guessing (Hard)"),
        },
        Way::Evil => pgettext("way to play", "No Guessing (Evil)"),
        // Translators: A guess that cannot be avoided is made safe.
        Way::Fair => pgettext("way to play", "Fair"),
        // Translators: A guess that could have been avoided always loses.
        Way::Strict => pgettext("way to play", "Strict"),
    }
}

/// The same, but a difficulty stands alone.
pub fn short_way(chosen: Way) -> String {
    match chosen {
        Way::NoGuessing(Some(Difficulty::Easy)) => pgettext("difficulty", "Easy"),
        Way::NoGuessing(Some(Difficulty::Medium)) => pgettext("difficulty", "Medium"),
        Way::NoGuessing(Some(Difficulty::Hard)) => pgettext("difficulty", "Hard"),
        Way::Evil => pgettext("difficulty", "Evil"),
        _ => way(chosen),
    }
}

/// Such as "Expert · No Guessing".
pub fn category(setup: &Setup) -> String {
    gettext_f(
        // Translators: A level and a way to play, such as "Expert · No Guessing".
        "{level} · {way}",
        &[("level", &board(setup.spec)), ("way", &way(Way::of(setup)))],
    )
}

pub fn captioned(name: &str, value: &str) -> String {
    // Translators: A caption and its value, such as "Efficiency: 85%".
    gettext_f("{name}: {value}", &[("name", name), ("value", value)])
}

pub fn verdict(verdict: Verdict) -> String {
    match verdict {
        // Translators: A guess that was made when no cell was certainly safe.
        Verdict::ForcedGuess => gettext("Forced guess"),
        // Translators: A guess that was made although another cell was far less likely to be a mine.
        Verdict::PoorGuess => gettext("Poor guess"),
        // Translators: A guess that was made although another cell was certainly safe.
        Verdict::NeedlessGuess => gettext("Needless guess"),
        // Translators: Opening a cell that was certainly a mine.
        Verdict::Mistake => gettext("Mistake"),
        Verdict::Safe => unreachable!("a safe move gets no mark"),
    }
}

/// A name such as "AVF", which no language translates.
pub fn format(format: mines_engine::formats::Format) -> String {
    format.id().to_uppercase()
}
