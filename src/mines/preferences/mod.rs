//! The pages of the preferences window.

mod appearance;
mod colors;
mod custom;
mod game;

use score_client::protocol::text::{MAX_COMMENT_CHARS, MAX_NICKNAME_CHARS};
use shell::i18n::{gettext, pgettext};
use shell::preferences::{PreferencesWindow, Rows, group};

use crate::window::Window;
use crate::{settings, world};

const SCORES_ICON: &str = "starred-symbolic";
const CUSTOM_ICON: &str = "view-grid-symbolic";

/// Adds `win.preferences`, and `win.score-preferences` and `win.custom-game`, which open one page.
pub fn attach(window: &Window) {
    window.add_command("preferences", |window| drop(open(window)));
    window.add_command("score-preferences", |window| {
        open(window).show_page(SCORES_ICON)
    });
    window.add_command("custom-game", |window| open(window).show_page(CUSTOM_ICON));
}

fn open(parent: &Window) -> PreferencesWindow {
    shell::preferences::present(parent, |window| {
        let rows = window.rows(&settings::get());
        // Translators: These four name pages of the preferences, with little room.
        let title = pgettext("preferences", "Game");
        window.add_page(&title, "input-gaming-symbolic", game::groups(&rows));
        let title = pgettext("preferences", "Appearance");
        let groups = appearance::groups(window, &rows);
        window.add_page(&title, "applications-graphics-symbolic", groups);
        let title = pgettext("preferences", "Scores");
        window.add_page(&title, SCORES_ICON, score_groups(&rows));
        let title = pgettext("preferences", "Custom");
        window.add_page(&title, CUSTOM_ICON, custom::groups(&rows));
    })
}

fn score_groups(rows: &Rows) -> [adw::PreferencesGroup; 2] {
    let name = [
        rows.entry("nickname", &gettext("Nickname"), MAX_NICKNAME_CHARS),
        rows.entry("comment", &gettext("Comment"), MAX_COMMENT_CHARS),
    ];
    [
        group(&gettext("High Scores"), name),
        world::preferences(rows),
    ]
}
