//! Lists which texts are shown together, for the tests of the translations.
//!
//! `PARLOUR_LABEL_LOG` names the file. A line is a kind and its texts, parted by tabs:
//!
//! | Kind | Texts |
//! |---|---|
//! | `menu` | The items of one menu |
//! | `keys` | The labels with an access key in one window or dialog |
//! | `buttons` | The names of its buttons |
//! | `cut` | One label that ends in an ellipsis for want of room |

use std::cell::RefCell;
use std::fs::File;
use std::io::Write;

use gtk::prelude::*;

use crate::{signals, toolkit};

thread_local! {
    static LOG: RefCell<Option<File>> = const { RefCell::new(None) };
}

pub fn start() {
    let Some(path) = std::env::var_os("PARLOUR_LABEL_LOG") else {
        return;
    };
    let file = File::options().create(true).append(true).open(path);
    LOG.set(Some(file.expect("the log opens")));
    signals::watch_all::<gtk::Widget>("map", |widget| {
        let popover = widget.downcast_ref().and_then(gtk::PopoverMenu::menu_model);
        let bar = widget.downcast_ref::<gtk::PopoverMenuBar>();
        if let Some(menu) = popover.or_else(|| bar?.menu_model()) {
            note("menu", items(&menu));
        }
    });
}

/// The labels of a menu and its sections. Submenus are noted on the way.
fn items(menu: &gio::MenuModel) -> Vec<String> {
    let labels = (0..menu.n_items()).flat_map(|index| {
        if let Some(section) = menu.item_link(index, gio::MENU_LINK_SECTION) {
            return items(&section);
        }
        if let Some(submenu) = menu.item_link(index, gio::MENU_LINK_SUBMENU) {
            note("menu", items(&submenu));
        }
        let label = menu.item_attribute_value(index, gio::MENU_ATTRIBUTE_LABEL, None);
        Vec::from_iter(label.and_then(|it| it.get()))
    });
    labels.collect()
}

/// Notes what a window shows, and each of its dialogs apart.
pub fn note_window(window: &gtk::Widget) {
    if LOG.with_borrow(Option::is_none) {
        return;
    }
    let shown = shown_in(window);
    let labels = || {
        shown
            .iter()
            .filter_map(|it| it.downcast_ref::<gtk::Label>())
    };
    let keyed = labels().filter(|it| it.uses_underline());
    note("keys", keyed.map(|it| it.label().into()).collect());
    let buttons = shown.iter().filter(|it| it.is::<gtk::Button>());
    note("buttons", buttons.filter_map(name).collect());
    for label in labels().filter(|it| it.layout().is_ellipsized()) {
        note("cut", vec![label.text().into()]);
    }
}

fn shown_in(top: &gtk::Widget) -> Vec<gtk::Widget> {
    let mut shown = Vec::new();
    for child in toolkit::children(top).filter(|it| it.is_mapped() && !toolkit::is_about(it)) {
        if toolkit::is_dialog(&child) || child.is::<gtk::Popover>() {
            if !child.is::<gtk::PopoverMenu>() {
                note_window(&child);
            }
        } else {
            shown.extend(shown_in(&child));
            shown.push(child);
        }
    }
    shown
}

fn name(button: &gtk::Widget) -> Option<String> {
    let label = toolkit::descendants::<gtk::Label>(button).find(WidgetExt::is_mapped);
    let name = label.map(|it| it.label()).or(button.tooltip_text());
    name.map(String::from)
}

fn note(kind: &str, texts: Vec<String>) {
    let line = format!("{kind}\t{}", texts.join("\t")).replace('\n', " ") + "\n";
    LOG.with_borrow_mut(|log| {
        if let Some(file) = log {
            let written = file.write_all(line.as_bytes());
            written.expect("the log can be written");
        }
    });
}
