//! Making a screen reader speak.

use std::time::Duration;

use gtk::prelude::*;

/// Ample time for a program to register with the accessibility bus.
const REGISTRATION_TIME: Duration = Duration::from_millis(500);

/// Has a screen reader say `text`, without moving the focus.
///
/// It is said once the current event is handled, and so after any move of the
/// focus, which would cut it short.
pub fn announce(widget: &impl IsA<gtk::Widget>, text: &str) {
    let Some(window) = super::window_of(widget) else {
        return;
    };
    let text = text.to_owned();
    glib::idle_add_local_once(move || speak(&window, &text));
}

#[cfg(feature = "modern")]
fn speak(window: &gtk::Window, text: &str) {
    window.announce(text, gtk::AccessibleAnnouncementPriority::Medium);
}

/// Announcements came with GTK 4.14. Before that, Orca does say each new
/// description of the focused widget. The event carries the text, so the
/// widget can have its own description back at once.
#[cfg(not(feature = "modern"))]
fn speak(window: &gtk::Window, text: &str) {
    if let Some(focus) = GtkWindowExt::focus(window) {
        focus.update_property(&[gtk::accessible::Property::Description(text)]);
        match crate::a11y::description(&focus) {
            Some(own) => crate::a11y::set_description(&focus, &own),
            None => focus.reset_property(gtk::AccessibleProperty::Description),
        }
    }
}

/// Has a screen reader say what has the focus when the first window opens.
///
/// GTK 4.8 tells of that focus before it has registered with the accessibility
/// bus, so nobody hears of it, nor of any announcement until the focus moves.
pub fn introduce_focus(window: &gtk::Window) {
    if cfg!(feature = "modern") {
        return;
    }
    let window = window.downgrade();
    // An idle callback runs after the first paint, however long that takes.
    glib::idle_add_local_once(move || {
        glib::timeout_add_local_once(REGISTRATION_TIME, move || {
            window.upgrade().as_ref().and_then(refocus);
        });
    });
}

/// Leaves alone a player who is already typing, clicking or in a menu.
fn refocus(window: &gtk::Window) -> Option<bool> {
    let focus = GtkWindowExt::focus(window)?;
    let pointer = WidgetExt::display(window).default_seat()?.pointer()?;
    let pointer = window.surface()?.device_position(&pointer);
    let is_busy = focus.is::<gtk::Editable>()
        || focus.ancestor(gtk::Popover::static_type()).is_some()
        || pointer.is_some_and(|(_, _, held)| held.intersects(crate::shortcuts::BUTTONS));
    (!is_busy).then(|| {
        GtkWindowExt::set_focus(window, gtk::Widget::NONE);
        focus.grab_focus()
    })
}
