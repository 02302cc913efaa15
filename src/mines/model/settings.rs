//! The settings of Mines, as the engine's types.

use gio::prelude::*;
use mines_engine::control::{Command, Options};
use mines_engine::mouse::Bindings;
use mines_engine::{FirstClick, Level, Setup, Spec};
use shell::screen_reader;

use super::Way;

/// The value of the `level` key for the player's own board.
pub const CUSTOM_LEVEL: &str = "custom";

/// The value of the `level` key for [`beginner`]. To the engine that is a custom board.
const BEGINNER_LEVEL: &str = "beginner";

/// The 9 × 9 board that most players know as the first level.
pub fn beginner() -> Spec {
    Spec::custom(9, 9, 10).expect("the board is in range")
}

/// The value of the `level` key that stands for `spec`.
pub fn level_id(spec: Spec) -> &'static str {
    match spec.level() {
        Some(level) => level.id(),
        None if spec == beginner() => BEGINNER_LEVEL,
        None => CUSTOM_LEVEL,
    }
}

/// The keys of `org.parlour.Games.Mines`.
#[derive(Clone, Debug)]
pub struct Settings(pub gio::Settings);

impl Default for Settings {
    /// Those of the running application.
    fn default() -> Self {
        Self(shell::settings::game())
    }
}

impl std::ops::Deref for Settings {
    type Target = gio::Settings;

    fn deref(&self) -> &gio::Settings {
        &self.0
    }
}

impl Settings {
    /// The player's nickname and comment.
    pub fn signature(&self) -> [String; 2] {
        ["nickname", "comment"].map(|key| self.string(key).trim().to_owned())
    }

    /// Whether Shift and Ctrl may play by themselves. They serve a screen reader while one runs.
    pub fn allows_lone_modifiers(&self) -> bool {
        self.boolean("lone-modifiers")
            && (!screen_reader::is_on() || self.boolean("lone-modifiers-with-reader"))
    }

    /// The board of the custom level.
    pub fn custom_spec(&self) -> Spec {
        let side = |key: &str| self.int(key) as usize;
        self.custom_spec_of(side("custom-columns"), side("custom-rows"))
    }

    /// A board of a checked size, at the custom level's density.
    pub fn custom_spec_of(&self, columns: usize, rows: usize) -> Spec {
        Spec::with_density(columns, rows, self.double("custom-density"))
            .expect("the sides should be in range")
    }

    /// The board of the chosen level.
    pub fn spec(&self) -> Spec {
        match self.string("level").as_str() {
            BEGINNER_LEVEL => beginner(),
            id => Level::from_id(id).map_or_else(|| self.custom_spec(), Level::spec),
        }
    }

    /// Makes `spec` the chosen level.
    pub fn store_spec(&self, spec: Spec) {
        let store = |key, value: glib::Variant| shell::settings::store(self, key, value);
        if level_id(spec) == CUSTOM_LEVEL && spec != self.custom_spec() {
            let size = spec.size();
            store("custom-columns", i32::from(size.width()).into());
            store("custom-rows", i32::from(size.height()).into());
            store(
                "custom-density",
                (spec.mines() as f64 * 100.0 / size.area() as f64).into(),
            );
        }
        store("level", level_id(spec).into());
    }

    /// A fresh random game on `spec`, in the chosen way to play.
    pub fn new_setup(&self, spec: Spec) -> Setup {
        let first_click = match self.string("first-click").as_str() {
            "safe" => FirstClick::Safe,
            _ => FirstClick::Opening,
        };
        Way::chosen(&self.string("mode"), &self.string("difficulty")).apply(Setup {
            first_click,
            ..Setup::new(spec, rand::random())
        })
    }

    pub fn bindings(&self) -> Bindings {
        let command = |key| match self.string(key).as_str() {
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

    pub fn options(&self) -> Options {
        Options {
            question_marks: self.boolean("question-marks"),
            reveal_chords_on_numbers: self.boolean("click-chords"),
        }
    }
}
