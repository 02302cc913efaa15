//! Configure Shortcuts: rebinding every command and play key.

use adw::prelude::*;

use super::capture::ask_for_key;
use super::overview::list;
use super::{Command, Keymap, Shortcut};
use crate::i18n::{gettext, gettext_f};
use crate::toolkit::{self, Alert};
use crate::{SecondaryWindow, a11y};

pub fn window(parent: &gtk::Window, keymap: &Keymap) -> SecondaryWindow {
    let window = SecondaryWindow::new(parent, &gettext("Configure Shortcuts"), 520, 640);
    window.set_body(&list(keymap, |command| Some(row(keymap, command))));

    let reset = gtk::Button::with_mnemonic(&gettext("_Reset All"));
    let keymap = keymap.clone();
    reset.connect_clicked(move |button| {
        let answer = Alert::new(&gettext("Give every command its default keys?"), "")
            .cancel()
            .destructive("reset", &gettext("_Reset All"))
            .choose(button);
        let keymap = keymap.clone();
        glib::spawn_future_local(async move {
            if answer.await == "reset" {
                keymap.reset_all();
            }
        });
    });
    window.header_bar().pack_start(&reset);
    window
}

/// Activating the row replaces the command's keys; its buttons add one or reset them.
fn row(keymap: &Keymap, command: &Command) -> adw::ActionRow {
    let (action, title) = (command.action, command.title());
    let row = adw::ActionRow::builder().activatable(true).build();
    row.set_use_markup(false);
    row.set_title(&title);
    let edit = Edit {
        keymap: keymap.clone(),
        action,
        row: row.downgrade(),
    };

    let arguments = [("command", title.as_str())];
    let reset = gettext_f("Reset the keys for “{command}”", &arguments);
    let reset = row_button(&row, "edit-undo-symbolic", &reset);
    let add = gettext_f("Add a key for “{command}”", &arguments);
    let add = row_button(&row, "list-add-symbolic", &add);

    let hint = gtk::Image::builder().icon_name("document-edit-symbolic");
    row.add_suffix(
        &hint
            .accessible_role(gtk::AccessibleRole::Presentation)
            .build(),
    );

    let (on_row, on_add) = (edit.clone(), edit.clone());
    row.connect_activated(move |_| on_row.ask(Vec::new()));
    add.connect_clicked(move |_| on_add.ask(on_add.keymap.keys(action)));
    reset.connect_clicked(move |_| edit.assign(edit.keymap.default_keys(action)));

    keymap.watch(&reset, move |reset, keymap| {
        reset.set_visible(keymap.keys(action) != keymap.default_keys(action));
    });
    keymap.watch(&row, move |row, keymap| {
        let keys = keys_or_none(keymap, action);
        row.set_subtitle(&keys);
        a11y::set_description(row, &keys);
    });
    row
}

fn row_button(row: &adw::ActionRow, icon_name: &str, name: &str) -> gtk::Button {
    let button = a11y::icon_button(icon_name, name);
    button.set_valign(gtk::Align::Center);
    button.add_css_class("flat");
    row.add_suffix(&button);
    button
}

fn keys_or_none(keymap: &Keymap, action: &str) -> String {
    let keys = Some(keymap.describe(action)).filter(|keys| !keys.is_empty());
    keys.unwrap_or_else(|| gettext("No Shortcut"))
}

/// The editing of one command.
#[derive(Clone)]
struct Edit {
    keymap: Keymap,
    action: &'static str,
    row: glib::WeakRef<adw::ActionRow>,
}

impl Edit {
    /// Asks for a key, which the command then has besides `kept`.
    fn ask(&self, kept: Vec<Shortcut>) {
        let Some(row) = self.row.upgrade() else {
            return;
        };
        let edit = self.clone();
        ask_for_key(row.upcast_ref(), &row.title(), move |key| {
            edit.assign(match key {
                Some(key) if kept.contains(&key) => kept.clone(),
                Some(key) => [&kept[..], &[key]].concat(),
                None => Vec::new(),
            });
        });
    }

    /// Gives the command `keys`, once the player has settled every conflict.
    fn assign(&self, keys: Vec<Shortcut>) {
        let (edit, Some(row)) = (self.clone(), self.row.upgrade()) else {
            return;
        };
        glib::spawn_future_local(async move {
            for &key in &keys {
                if let Some(rival) = edit.keymap.rival(edit.action, key)
                    && conflict(key, rival).choose(&row).await == Alert::CANCEL
                {
                    return;
                }
            }
            row.grab_focus();
            edit.keymap.rebind(edit.action, keys);
            toolkit::announce(&row, &keys_or_none(&edit.keymap, edit.action));
        });
    }
}

fn conflict(key: Shortcut, rival: &Command) -> Alert {
    let body = gettext_f(
        "{key} is already used for “{command}”, which would lose it.",
        &[("key", &key.label()), ("command", &rival.title())],
    );
    Alert::new(&gettext("Reassign the key?"), &body)
        .cancel()
        .suggested("reassign", &gettext("_Reassign"))
}
