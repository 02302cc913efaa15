//! The preferences, typed. The schema's choices and ranges keep bad values out.

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Duration;

use backgammon_engine::player::{Level, Style};
use backgammon_engine::rules::Rules;
use gtk::prelude::*;
use shell::i18n::pgettext;

use crate::APP_ID;
use crate::board::{Look, Numbering, Quadrant, Theme};
use crate::session::clicks::AutoMove;
use crate::session::{Opponent, Session};

thread_local! {
    static STORE: gio::Settings = {
        let store = shell::settings::open(APP_ID);
        store.connect_changed(Some("theme"), |_, _| THEME_FOR_THIS_RUN.set(None));
        store
    };
    static THEME_FOR_THIS_RUN: Cell<Option<Theme>> = const { Cell::new(None) };
}

pub fn store() -> gio::Settings {
    STORE.with(Clone::clone)
}

/// Shows `theme` in place of the stored one, until the player picks another or quits.
pub fn use_theme(theme: Theme) {
    THEME_FOR_THIS_RUN.set(Some(theme));
}

pub fn look() -> Look {
    let store = store();
    let stored_theme = Theme::from_id(&store.string("theme"));
    Look {
        theme: THEME_FOR_THIS_RUN
            .get()
            .or(stored_theme)
            .unwrap_or_default(),
        quadrant: match store.string("quadrant").as_str() {
            "bottom-left" => Quadrant::BottomLeft,
            "top-left" => Quadrant::TopLeft,
            "top-right" => Quadrant::TopRight,
            _ => Quadrant::BottomRight,
        },
        numbering: match store.string("numbering").as_str() {
            "up" => Numbering::Up,
            _ => Numbering::Down,
        },
    }
}

/// The time that one step of a move is given, whether or not it is animated.
pub fn pace() -> Duration {
    Duration::from_millis(match store().string("animation").as_str() {
        "instant" => 0,
        "fast" => 160,
        "slow" => 750,
        _ => 340,
    })
}

/// How long a checker is in the air: not at all when the desktop asks for reduced motion.
pub fn move_time() -> Duration {
    let animated = gtk::Settings::default().is_some_and(|gtk| gtk.is_gtk_enable_animations());
    if animated { pace() } else { Duration::ZERO }
}

/// The levels' names in the settings and for the player, in the order of [`Level::ALL`].
pub fn levels() -> [(&'static str, String); 5] {
    [
        ("beginner", pgettext("computer level", "Beginner")),
        ("casual", pgettext("computer level", "Casual")),
        ("intermediate", pgettext("computer level", "Intermediate")),
        ("advanced", pgettext("computer level", "Advanced")),
        ("expert", pgettext("computer level", "Expert")),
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

fn chosen(key: &str, choices: &[(&str, String)]) -> usize {
    let value = store().string(key);
    choices
        .iter()
        .position(|(id, _)| *id == value)
        .unwrap_or_default()
}

pub fn level() -> Level {
    Level::ALL[chosen("level", &levels())]
}

pub fn level_title() -> String {
    levels()[chosen("level", &levels())].1.clone()
}

pub fn style() -> Style {
    Style::ALL[chosen("style", &styles())]
}

/// Turns to the next style, and returns its title.
pub fn next_style() -> String {
    let styles = styles();
    let (id, title) = &styles[(chosen("style", &styles) + 1) % styles.len()];
    shell::settings::store(&store(), "style", *id);
    title.clone()
}

/// The rules of a new match, and the optional rules of a new game.
pub fn rules() -> Rules {
    let store = store();
    Rules {
        jacoby: store.boolean("jacoby"),
        automatic_doubles: store.boolean("automatic-doubles"),
        ..Rules::match_to(store.int("match-length").unsigned_abs())
    }
}

pub fn opponent() -> Opponent {
    if store().string("opponent") == "person" {
        Opponent::Person
    } else {
        Opponent::Computer
    }
}

pub fn dice_are_typed() -> bool {
    store().string("dice") == "typed"
}

pub fn auto_move() -> AutoMove {
    match store().int("auto-move") {
        1 => AutoMove::LastDie,
        2 => AutoMove::BearingOff,
        3 => AutoMove::Doubles,
        _ => AutoMove::Off,
    }
}

/// The file or folder that `key` names, if it names one.
pub fn path(key: &str) -> Option<PathBuf> {
    Some(store().string(key))
        .filter(|path| !path.is_empty())
        .map(PathBuf::from)
}

impl Session {
    /// A new match as the preferences have it.
    pub fn from_settings() -> Self {
        Self::new(rules(), opponent())
    }
}
