//! The settings of Mines, as the engine's types.

use gio::prelude::*;
use mines_engine::control::{Command, Options};
use mines_engine::mouse::Bindings;
use mines_engine::{Difficulty, FirstClick, Level, Mode, Setup, Spec};

pub const APP_ID: &str = "org.parlour.Games.Mines";

/// The value of the `level` key that is not a [`Level`].
pub const CUSTOM_LEVEL: &str = "custom";

thread_local! {
    static SETTINGS: gio::Settings = shell::settings::open(APP_ID);
}

/// The keys of `org.parlour.Games.Mines`.
pub fn get() -> gio::Settings {
    SETTINGS.with(Clone::clone)
}

/// The board of the custom level.
pub fn custom_spec() -> Spec {
    let side = |key| get().int(key) as usize;
    custom_spec_of(side("custom-columns"), side("custom-rows"))
}

/// A board of a checked size, at the custom level's density.
pub fn custom_spec_of(columns: usize, rows: usize) -> Spec {
    Spec::with_density(columns, rows, get().double("custom-density"))
        .expect("the sides should be in range")
}

/// The board of the chosen level.
pub fn spec() -> Spec {
    Level::from_id(&get().string("level")).map_or_else(custom_spec, Level::spec)
}

/// Makes `spec` the chosen level.
pub fn store_spec(spec: Spec) {
    let store = |key, value: glib::Variant| shell::settings::store(&get(), key, value);
    if spec.level().is_none() && spec != custom_spec() {
        let size = spec.size();
        store("custom-columns", i32::from(size.width()).into());
        store("custom-rows", i32::from(size.height()).into());
        store(
            "custom-density",
            (spec.mines() as f64 * 100.0 / size.area() as f64).into(),
        );
    }
    store("level", spec.level().map_or(CUSTOM_LEVEL, Level::id).into());
}

/// A fresh random game on `spec`, in the chosen way to play.
pub fn new_setup(spec: Spec) -> Setup {
    let settings = get();
    let mode = Mode::from_id(&settings.string("mode")).unwrap_or_default();
    let difficulty = match settings.string("difficulty").as_str() {
        "easy" => Some(Difficulty::Easy),
        "medium" => Some(Difficulty::Medium),
        "hard" => Some(Difficulty::Hard),
        _ => None,
    };
    let first_click = match settings.string("first-click").as_str() {
        "safe" => FirstClick::Safe,
        _ => FirstClick::Opening,
    };
    Setup {
        mode,
        difficulty: difficulty.filter(|_| mode == Mode::NoGuessing),
        first_click,
        ..Setup::new(spec, rand::random())
    }
}

pub fn bindings() -> Bindings {
    let command = |key| match get().string(key).as_str() {
        "reveal" => Some(Command::Reveal),
        "autoreveal" => Some(Command::Autoreveal),
        "toggle-mark" => Some(Command::ToggleMark),
        "toggle-flag" => Some(Command::ToggleFlag),
        "toggle-question" => Some(Command::ToggleQuestion),
        _ => None,
    };
    Bindings {
        left: command("left-button"),
        middle: command("middle-button"),
        right: command("right-button"),
    }
}

pub fn options() -> Options {
    Options {
        question_marks: get().boolean("question-marks"),
        reveal_chords_on_numbers: get().boolean("click-chords"),
    }
}
