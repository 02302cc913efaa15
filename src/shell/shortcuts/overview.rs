//! Keyboard Shortcuts: the keys as they are bound now.
//!
//! GTK's own shortcuts window does not fit a narrow screen, and is deprecated.

use adw::prelude::*;

use super::{Command, Keymap};
use crate::i18n::gettext;
use crate::{SecondaryWindow, a11y};

pub fn window(parent: &gtk::Window, keymap: &Keymap) -> SecondaryWindow {
    let window = SecondaryWindow::new(parent, &gettext("Keyboard Shortcuts"), 520, 640);
    keymap.watch(&window, |window, keymap| {
        window.set_body(&list(keymap, |command| row(keymap, command)));
    });
    window
}

/// A scrolling page of the commands that `row` makes a row for, in their groups.
pub(super) fn list(
    keymap: &Keymap,
    row: impl Fn(&Command) -> Option<adw::ActionRow>,
) -> adw::PreferencesPage {
    let page = adw::PreferencesPage::new();
    for group in keymap.groups() {
        let rows: Vec<_> = group.commands.iter().filter_map(&row).collect();
        if !rows.is_empty() {
            page.add(&crate::preferences::group(&group.title, rows));
        }
    }
    page
}

fn row(keymap: &Keymap, command: &Command) -> Option<adw::ActionRow> {
    let keys = Some(keymap.keys(command.action)).filter(|keys| !keys.is_empty())?;
    let row = adw::ActionRow::new();
    row.set_use_markup(false);
    row.set_title(&command.title());
    a11y::set_description(&row, &keymap.describe(command.action));

    let caps = gtk::Box::new(gtk::Orientation::Horizontal, 6);
    caps.set_valign(gtk::Align::Center);
    for key in keys {
        let cap = gtk::Label::builder().label(key.label());
        let cap = cap.ellipsize(gtk::pango::EllipsizeMode::Middle);
        caps.append(&cap.css_classes(["keycap-label"]).build());
    }
    row.add_suffix(&caps);
    Some(row)
}
