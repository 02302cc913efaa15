//! Warns when Tab leaves the focus where it was, although another button could take it.

use gtk::gdk::Key;
use gtk::prelude::*;

use super::{LOG_DOMAIN, describe};
use crate::toolkit;

pub fn watch(window: &gtk::Window) {
    let keys = gtk::EventControllerKey::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.connect_key_pressed(|keys, key, _, _| {
        let before = keys.widget().and_then(|window| window.root()?.focus());
        // While GTK shows an activated button as pressed, that takes every key.
        let before = before.filter(|it| !it.has_css_class("keyboard-activating"));
        if let Some(before) = before.filter(|_| matches!(key, Key::Tab | Key::ISO_Left_Tab)) {
            glib::idle_add_local_full(glib::Priority::HIGH, move || {
                if before.is_focus() && has_other_stop(&before) {
                    glib::g_warning!(LOG_DOMAIN, "Tab is stuck at {}", describe(&before));
                }
                glib::ControlFlow::Break
            });
        }
        glib::Propagation::Proceed
    });
    window.add_controller(keys);
}

/// A group of toggles is a single stop, and so is a menu.
fn has_other_stop(focus: &gtk::Widget) -> bool {
    let mut above = std::iter::successors(Some(focus.clone()), gtk::Widget::parent);
    let layer = above.find(|it| it.is::<gtk::Native>() || toolkit::is_dialog(it));
    let can_be_reached = |button: &gtk::Button| {
        let mut above = std::iter::successors(Some(button.clone().upcast()), gtk::Widget::parent);
        button.is_mapped()
            && button.is_sensitive()
            && button.is_focusable()
            && above.all(|it| it.can_focus())
    };
    layer
        .filter(|it| !toolkit::is_about(it))
        .is_some_and(|layer| {
            toolkit::descendants::<gtk::Button>(&layer)
                .filter(|button| button != focus && !button.is::<gtk::ToggleButton>())
                .any(|button| can_be_reached(&button))
        })
}
