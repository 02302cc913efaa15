//! Remembering the size of the main window.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;

use crate::settings;

/// A drag of the window's edge is stored now and then, not at every pixel.
const STORE_DELAY: Duration = Duration::from_millis(500);

/// Gives `window` its stored size, or else `default`, and stores later changes.
pub fn remember(window: &gtk::Window, default: (i32, i32)) {
    let settings = settings::shell();
    let (width, height) = match (settings.int("window-width"), settings.int("window-height")) {
        (0, _) | (_, 0) => default,
        stored => stored,
    };
    window.set_default_size(width, height);
    window.set_maximized(settings.boolean("window-maximized"));

    let pending = Rc::new(Cell::new(false));
    for property in ["default-width", "default-height", "maximized"] {
        let pending = pending.clone();
        window.connect_notify_local(Some(property), move |window, _| {
            if !pending.replace(true) {
                let (window, pending) = (window.clone(), pending.clone());
                glib::timeout_add_local_once(STORE_DELAY, move || store(&window, &pending));
            }
        });
    }
    window.connect_unmap(move |window| store(window, &pending));
}

fn store(window: &gtk::Window, pending: &Cell<bool>) {
    if pending.replace(false) {
        let settings = settings::shell();
        settings::store(&settings, "window-width", window.default_width());
        settings::store(&settings, "window-height", window.default_height());
        settings::store(&settings, "window-maximized", window.is_maximized());
    }
}
