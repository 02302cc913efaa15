//! The names of levels and ways to play.

use mines_engine::{Level, Mode, Spec};
use shell::i18n::{gettext_f, ngettext_f, pgettext};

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
    spec.level().map_or_else(|| dimensions(spec), level)
}

pub fn mode(mode: Mode) -> String {
    match mode {
        Mode::Classic => pgettext("way to play", "Classic"),
        Mode::NoGuessing => pgettext("way to play", "No Guessing"),
        // Translators: A guess that cannot be avoided is made safe.
        Mode::Fair => pgettext("way to play", "Fair"),
    }
}

/// Such as "Expert · No Guessing".
pub fn category(spec: Spec, way: Mode) -> String {
    // Translators: A level and a way to play, such as "Expert · No Guessing".
    gettext_f(
        "{level} · {way}",
        &[("level", &board(spec)), ("way", &mode(way))],
    )
}
