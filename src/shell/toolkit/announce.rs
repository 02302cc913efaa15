//! Making a screen reader speak.

use std::cell::RefCell;
use std::time::Duration;

use gtk::prelude::*;

/// Ample time for a program to register with the accessibility bus.
const REGISTRATION_TIME: Duration = Duration::from_millis(500);

thread_local! {
    /// What is to be said once the first window has been introduced.
    static HELD: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Has a screen reader say `text`, without moving the focus.
///
/// It is said once the current event is handled, and so after any move of the
/// focus, which would cut it short.
pub fn announce(widget: &impl IsA<gtk::Widget>, text: &str) {
    let Some(window) = super::window_of(widget) else {
        return;
    };
    // A closed window must go at once: GTK's timer for a scroll past the end outlives its frame clock.
    let (window, text) = (window.downgrade(), text.to_owned());
    HELD.with_borrow_mut(|held| match held {
        Some(held) => held.push(text),
        None => {
            glib::idle_add_local_once(move || {
                window.upgrade().inspect(|window| speak(window, &text));
            });
        }
    });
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

/// Has a screen reader say the `prompt` of the first window, after its title and its focus.
///
/// What a program says before it has registered with the accessibility bus is
/// lost, so announcements wait until then, and the focus is told again.
pub fn introduce(window: &gtk::Window, prompt: impl FnOnce() -> String + 'static) {
    HELD.set(Some(Vec::new()));
    let window = window.downgrade();
    let introduce = move || {
        let (mut held, prompt) = (HELD.take().unwrap_or_default(), prompt());
        held.retain(|text| *text != prompt);
        held.push(prompt);
        if let Some(window) = window.upgrade() {
            refocus(&window);
            held.iter().for_each(|text| announce(&window, text));
        }
    };
    // An idle callback runs after the first paint, however long that takes.
    glib::idle_add_local_once(|| _ = glib::timeout_add_local_once(REGISTRATION_TIME, introduce));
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

/// Gives the focus to the first control at or in `widget`, once that is on the
/// screen. A screen reader hears nothing of a focus that comes sooner.
pub(super) fn focus_when_shown(widget: &gtk::Widget) {
    fn focus(widget: &gtk::Widget) {
        if let Some(root) = widget.root() {
            root.set_focus(gtk::Widget::NONE);
        }
        if widget.is::<super::ToolbarView>() || !widget.child_focus(gtk::DirectionType::TabForward)
        {
            widget.grab_focus();
        }
    }
    if widget.is_mapped() {
        focus(widget);
    } else {
        widget.connect_map(|widget| {
            let widget = widget.clone();
            glib::idle_add_local_full(glib::Priority::HIGH, move || {
                focus(&widget);
                glib::ControlFlow::Break
            });
        });
    }
}

/// Says the title of a dialog whose focus is set by [`focus_when_shown`]. Orca 48
/// misses that focus now and then, and would say nothing of the dialog.
#[cfg(feature = "modern")]
pub(super) fn announce_title(dialog: &adw::Dialog) {
    let dialog = dialog.downgrade();
    glib::timeout_add_local_once(REGISTRATION_TIME, move || {
        if let Some(dialog) = dialog.upgrade() {
            announce(&dialog, &adw::prelude::AdwDialogExt::title(&dialog));
        }
    });
}
