//! Whether the desktop has a screen reader switched on.

use std::cell::OnceCell;

use gio::prelude::*;

thread_local! {
    static STATUS: OnceCell<gio::DBusProxy> = const { OnceCell::new() };
}

/// Starts to follow the desktop's answer. Where there is none, no screen reader is on.
pub fn follow() {
    glib::spawn_future_local(async {
        let status = gio::DBusProxy::for_bus_future(
            gio::BusType::Session,
            gio::DBusProxyFlags::DO_NOT_AUTO_START,
            None,
            "org.a11y.Bus",
            "/org/a11y/bus",
            "org.a11y.Status",
        );
        if let Ok(status) = status.await {
            STATUS.with(|slot| _ = slot.set(status));
        }
    });
}

/// The latest answer, after [`follow`].
pub fn is_on() -> bool {
    let answer = STATUS.with(|slot| slot.get()?.cached_property("ScreenReaderEnabled")?.get());
    answer.unwrap_or_default()
}
