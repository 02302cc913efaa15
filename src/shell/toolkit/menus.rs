//! Faults of GTK's menus, mended in those that GTK makes itself too.

use gtk::AccessibleRole::{MenuItem, MenuItemCheckbox, MenuItemRadio};
use gtk::gdk::Key;
use gtk::prelude::*;

use crate::note::Note;
use crate::{a11y, signals};

const GUARDED: Note = Note("parlour-guarded");

/// Mends each menu and item as it shows.
pub(crate) fn mend_menus() {
    signals::watch_all::<gtk::Widget>("map", |widget| {
        if widget.is::<gtk::PopoverMenu>() {
            guard(widget);
        } else if widget.is::<gtk::MenuButton>() || widget.is::<gtk::DropDown>() {
            // The focus goes to a button inside, which has no name of its own.
            widget
                .tooltip_text()
                .inspect(|name| a11y::name_menu_button(widget, name));
        } else if cfg!(feature = "modern")
            && [MenuItem, MenuItemCheckbox, MenuItemRadio].contains(&widget.accessible_role())
        {
            name(widget);
        }
    });
}

/// GTK 4.22 has an item labelled by a label that screen readers cannot see, which leaves it nameless.
fn name(item: &gtk::Widget) {
    if let Some(label) = super::children(item).find_map(|it| it.downcast::<gtk::Label>().ok()) {
        a11y::set_name(item, &label.text());
    }
}

/// When the focused item is greyed out, nothing has the focus, and Enter trips an assertion of GTK's.
fn guard(menu: &gtk::Widget) {
    if GUARDED.get(menu).is_some() {
        return;
    }
    GUARDED.set(menu, "");
    let keys = gtk::EventControllerKey::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.connect_key_pressed(|keys, key, _, _| {
        let focus = keys.widget().and_then(|menu| menu.root()?.focus());
        let activating = [
            Key::Return,
            Key::KP_Enter,
            Key::ISO_Enter,
            Key::space,
            Key::KP_Space,
        ];
        (focus.is_none() && activating.contains(&key)).into()
    });
    menu.add_controller(keys);
}
