//! The versions of the game and of what it runs on, for About and bug reports.

use std::env;
use std::path::Path;

use gtk::prelude::*;

use crate::config::VERSION;
use crate::i18n::{gettext, gettext_f};

/// A line for each of the game, GTK, libadwaita, the desktop and the system.
pub async fn describe(game: &str) -> String {
    let gtk = [
        gtk::major_version(),
        gtk::minor_version(),
        gtk::micro_version(),
    ];
    let adw = [
        adw::major_version(),
        adw::minor_version(),
        adw::micro_version(),
    ];
    let desktop = desktop().await;
    let dotted = |parts: [u32; 3]| parts.map(|part| part.to_string()).join(".");
    [
        format!("{game} {VERSION}"),
        format!("GTK {}", dotted(gtk)),
        format!("libadwaita {}", dotted(adw)),
        gettext_f("Desktop: {name}", &[("name", &desktop)]),
        gettext_f("System: {name}", &[("name", &system())]),
    ]
    .join("\n")
}

/// Such as "KDE 6 (Wayland)".
async fn desktop() -> String {
    let name = env::var("XDG_CURRENT_DESKTOP").unwrap_or_else(|_| unknown());
    let version = match env::var("KDE_SESSION_VERSION") {
        Ok(version) => Some(version),
        Err(_) => gnome_version().await,
    };
    let version = version.map(|v| format!(" {v}")).unwrap_or_default();
    let display = gtk::gdk::Display::default().map_or("", |display| display.type_().name());
    let backend = display.trim_start_matches("Gdk");
    format!("{name}{version} ({})", backend.trim_end_matches("Display"))
}

/// GNOME tells its version on the bus, which a sandbox hides.
async fn gnome_version() -> Option<String> {
    const TIMEOUT_MS: i32 = 200;
    let reply = gio::Application::default()?.dbus_connection()?.call_future(
        Some("org.gnome.Shell"),
        "/org/gnome/Shell",
        "org.freedesktop.DBus.Properties",
        "Get",
        Some(&("org.gnome.Shell", "ShellVersion").to_variant()),
        None,
        gio::DBusCallFlags::NO_AUTO_START,
        TIMEOUT_MS,
    );
    let (version,): (glib::Variant,) = reply.await.ok()?.get()?;
    version.get()
}

fn system() -> String {
    let name = glib::os_info("PRETTY_NAME").map_or_else(unknown, String::from);
    let is_flatpak = Path::new("/.flatpak-info").exists();
    let sandbox = if is_flatpak { ", Flatpak" } else { "" };
    format!("{name} ({}{sandbox})", env::consts::ARCH)
}

fn unknown() -> String {
    // Translators: stands for the name of a desktop or an operating system.
    gettext("unknown")
}
