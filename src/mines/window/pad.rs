//! The six buttons of the Pocket game.

use gtk::prelude::*;
use shell::a11y;
use shell::help::whats_this::explain;
use shell::i18n::{gettext, pgettext};

/// Each button activates `win.play` with the name of its play key.
pub fn build() -> gtk::Box {
    let cross = gtk::Grid::builder()
        .row_spacing(2)
        .column_spacing(2)
        .build();
    for (key, name, column, row) in [
        ("up", gettext("Move Up"), 1, 0),
        ("left", gettext("Move Left"), 0, 1),
        ("right", gettext("Move Right"), 2, 1),
        ("down", gettext("Move Down"), 1, 2),
    ] {
        let button = a11y::icon_button("mines-arrow-symbolic", &name);
        button.add_css_class(key);
        cross.attach(&wired(button, key), column, row, 1, 1);
    }

    // Translators: A round button of the Pocket game, which reveals a cell. Keep it short.
    let check = gtk::Button::with_label(&pgettext("pocket button", "CHECK"));
    check.add_css_class("suggested-action");
    // Translators: A round button of the Pocket game, which places a flag. Keep it short.
    let flag = gtk::Button::with_label(&pgettext("pocket button", "FLAG"));
    let moves = gtk::Box::builder()
        .spacing(10)
        .valign(gtk::Align::Center)
        .hexpand(true)
        .halign(gtk::Align::End)
        .build();
    for (button, key) in [(flag, "mark"), (check, "reveal")] {
        button.add_css_class("round");
        moves.append(&wired(button, key));
    }

    let pad = a11y::group(gtk::Orientation::Horizontal, &gettext("Pocket buttons"));
    pad.add_css_class("pad");
    pad.set_halign(gtk::Align::Center);
    pad.set_spacing(24);
    pad.append(&cross);
    pad.append(&moves);
    // The arrows point where the cursor goes, in any language.
    cross.set_direction(gtk::TextDirection::Ltr);
    explain(
        &pad,
        &gettext(
            "The arrows move the cursor. CHECK reveals its cell. FLAG flags it, and deals a new board once the game is over.",
        ),
    );
    pad
}

fn wired(button: gtk::Button, key: &str) -> gtk::Button {
    button.set_detailed_action_name(&format!("win.play::{key}"));
    button.set_focus_on_click(false);
    button
}
