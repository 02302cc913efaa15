//! The Game page: rules, mouse and keyboard.

use adw::prelude::*;
use shell::i18n::{gettext, pgettext};
use shell::preferences::{Rows, group};

const BUTTON_KEYS: [&str; 3] = ["left-button", "middle-button", "right-button"];

pub fn groups(rows: &Rows) -> [adw::PreferencesGroup; 3] {
    [rules(rows), mouse(rows), keyboard(rows)]
}

fn rules(rows: &Rows) -> adw::PreferencesGroup {
    let first_click = [
        ("opening", pgettext("first click", "Opens an area")),
        ("safe", pgettext("first click", "Is merely safe")),
    ];
    let unfocused = gettext("Pause when the window loses focus");
    let rows = [
        rows.choice("first-click", &gettext("First click"), "", first_click),
        rows.switch("question-marks", &gettext("Enable the ? mark"), ""),
        rows.switch("pause-unfocused", &unfocused, ""),
    ];
    group(&gettext("Rules"), rows)
}

fn mouse(rows: &Rows) -> adw::PreferencesGroup {
    let titles = [
        gettext("Left button"),
        gettext("Middle button"),
        gettext("Right button"),
    ];
    let buttons = BUTTON_KEYS.iter().zip(titles);
    let buttons = buttons.map(|(key, title)| rows.choice(key, &title, "", button_choices()));
    let group = group(&gettext("Mouse"), buttons);
    group.add(&no_reveal_warning(rows.settings()));
    group.add(&rows.switch(
        "click-chords",
        &gettext("Left click on a number autoreveals"),
        "",
    ));
    group
}

fn button_choices() -> [(&'static str, String); 6] {
    [
        ("reveal", gettext("Reveal")),
        ("autoreveal", gettext("Autoreveal")),
        ("toggle-mark", gettext("Toggle Mark")),
        ("toggle-flag", gettext("Toggle Flag")),
        ("toggle-question", gettext("Toggle ? Mark")),
        ("nothing", pgettext("mouse button", "Nothing")),
    ]
}

/// A row that shows only while no button reveals.
fn no_reveal_warning(settings: &gio::Settings) -> adw::ActionRow {
    let row = adw::ActionRow::builder()
        .use_markup(false)
        .title(gettext("No button reveals cells."))
        .visible(false)
        .build();
    row.add_css_class("warning");
    row.add_prefix(&gtk::Image::from_icon_name("dialog-warning-symbolic"));
    shell::settings::watch(settings, None, &row, |row, settings| {
        let none_reveals = BUTTON_KEYS
            .iter()
            .all(|key| settings.string(key) != "reveal");
        if none_reveals && !row.get_visible() {
            shell::toolkit::announce(row, &row.title());
        }
        row.set_visible(none_reveals);
    });
    row
}

fn keyboard(rows: &Rows) -> adw::PreferencesGroup {
    let enabled = rows.switch(
        "keyboard",
        &gettext("Enable the keyboard"),
        &gettext("For playing; menu shortcuts always work"),
    );
    let lone = rows.switch(
        "lone-modifiers",
        &gettext("Shift and Ctrl play when pressed alone"),
        &gettext("Turn this off if Ctrl silences your screen reader"),
    );
    rows.settings()
        .bind("keyboard", &lone, "sensitive")
        .get()
        .build();
    group(&gettext("Keyboard"), [enabled, lone])
}
