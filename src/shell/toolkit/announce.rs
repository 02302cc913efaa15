//! Making a screen reader speak.

use gtk::prelude::*;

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
