//! The preferences, typed. The schema's choices and ranges keep bad values out.

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Duration;

use backgammon_engine::analysis::Severity;
use backgammon_engine::player::{Skill, Style};
use backgammon_engine::rules::{Rules, Variant};
use gio::prelude::*;
use shell::i18n::pgettext;

use super::clicks::AutoMove;
use super::look::{Look, Numbering, Quadrant, Theme};
use super::{MatchState, Opponent};

thread_local! {
static THEME_FOR_THIS_RUN: Cell<Option<Theme>> = const { Cell::new(None) };
}

/// The keys of `org.parlour.Games.Backgammon`.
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
    /// Has the player's next choice of a theme end [`Self::use_theme`]. Call it before any view watches.
    pub fn follow_theme(&self) {
        self.connect_changed(Some("theme"), |_, _| THEME_FOR_THIS_RUN.set(None));
    }

    /// Shows `theme` in place of the stored one, until the player picks another or quits.
    pub fn use_theme(&self, theme: Theme) {
        THEME_FOR_THIS_RUN.set(Some(theme));
    }

    pub fn look(&self) -> Look {
        let stored_theme = Theme::from_id(&self.string("theme"));
        Look {
            theme: THEME_FOR_THIS_RUN
                .get()
                .or(stored_theme)
                .unwrap_or_default(),
            quadrant: match self.string("quadrant").as_str() {
                "bottom-left" => Quadrant::BottomLeft,
                "top-left" => Quadrant::TopLeft,
                "top-right" => Quadrant::TopRight,
                _ => Quadrant::BottomRight,
            },
            numbering: match self.string("numbering").as_str() {
                "up" => Numbering::Up,
                _ => Numbering::Down,
            },
        }
    }

    /// The time that one step of a move is given, whether or not it is animated.
    pub fn pace(&self) -> Duration {
        Duration::from_millis(match self.string("animation").as_str() {
            "instant" => 0,
            "fast" => 160,
            "slow" => 750,
            _ => 340,
        })
    }

    fn chosen(&self, key: &str, choices: &[(&str, String)]) -> usize {
        let value = self.string(key);
        choices
            .iter()
            .position(|(id, _)| *id == value)
            .unwrap_or_default()
    }

    pub fn skill(&self) -> Skill {
        Skill::ALL[self.chosen("level", &levels())]
    }

    pub fn level_title(&self) -> String {
        levels()[self.chosen("level", &levels())].1.clone()
    }

    pub fn style(&self) -> Style {
        Style::ALL[self.chosen("style", &styles())]
    }

    /// Turns to the next style, and returns its title.
    pub fn next_style(&self) -> String {
        let styles = styles();
        let (id, title) = &styles[(self.chosen("style", &styles) + 1) % styles.len()];
        shell::settings::store(self, "style", *id);
        title.clone()
    }

    /// The rules of a new match, and the optional rules of a new game.
    pub fn rules(&self) -> Rules {
        Rules {
            jacoby: self.boolean("jacoby"),
            automatic_doubles: self.boolean("automatic-doubles"),
            ..Rules::match_to(self.int("match-length").unsigned_abs())
        }
    }

    pub fn variant(&self) -> Variant {
        Variant {
            cubeless: !self.boolean("cube"),
            nackgammon: self.boolean("nackgammon"),
        }
    }

    /// The mildest error that the tutor warns of.
    pub fn tutor_threshold(&self) -> Severity {
        match self.string("tutor-threshold").as_str() {
            "doubtful" => Severity::Doubtful,
            "blunder" => Severity::Blunder,
            _ => Severity::Mistake,
        }
    }

    pub fn opponent(&self) -> Opponent {
        if self.string("opponent") == "person" {
            Opponent::Person
        } else {
            Opponent::Computer
        }
    }

    pub fn dice_are_typed(&self) -> bool {
        self.string("dice") == "typed"
    }

    pub fn auto_move(&self) -> AutoMove {
        match self.int("auto-move") {
            1 => AutoMove::LastDie,
            2 => AutoMove::BearingOff,
            3 => AutoMove::Doubles,
            4 => AutoMove::Always,
            _ => AutoMove::Off,
        }
    }

    /// The file or folder that `key` names, if it names one.
    pub fn path(&self, key: &str) -> Option<PathBuf> {
        Some(self.string(key))
            .filter(|path| !path.is_empty())
            .map(PathBuf::from)
    }

    /// A new match as the preferences have it.
    pub fn new_match(&self) -> MatchState {
        let mut state = MatchState::new(self.rules(), self.opponent());
        state.change_rules(self.rules(), self.variant());
        state
    }
}

/// The levels' names in the settings and for the player, in the order of [`Skill::ALL`].
pub fn levels() -> [(&'static str, String); 6] {
    [
        ("beginner", pgettext("computer level", "Beginner")),
        ("casual", pgettext("computer level", "Casual")),
        ("intermediate", pgettext("computer level", "Intermediate")),
        ("advanced", pgettext("computer level", "Advanced")),
        ("expert", pgettext("computer level", "Expert")),
        ("master", pgettext("computer level", "Master")),
    ]
}

/// The styles' names in the settings and for the player, in the order of [`Style::ALL`].
pub fn styles() -> [(&'static str, String); 3] {
    [
        ("conservative", pgettext("computer style", "Conservative")),
        ("aggressive", pgettext("computer style", "Aggressive")),
        ("out-for-blood", pgettext("computer style", "Out For Blood")),
    ]
}
