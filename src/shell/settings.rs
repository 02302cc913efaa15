//! Opening GSettings, installed or not, and reading values that may be damaged.
//!
//! GSettings itself answers with the default when a stored value has the wrong
//! type or is outside the schema's `<range>` or `<choices>`, so give every key
//! one where it can have one. [`color`] does the same for colours.

use std::cell::LazyCell;

use gio::prelude::*;
use gtk::gdk;

use crate::config::{LOCALEDIR, PACKAGE};
use crate::embedded;

/// The key of [`shell`] that holds "system", "light" or "dark".
pub const COLOR_SCHEME: &str = "color-scheme";

thread_local! {
    static EMBEDDED: LazyCell<Option<gio::SettingsSchemaSource>> = LazyCell::new(|| {
        gio::SettingsSchemaSource::from_directory(embedded::schema_folder()?, None, true).ok()
    });
    static GAME: gio::Settings = open(&application_id());
    static SHELL: gio::Settings = {
        let id = application_id();
        let path = format!("/{}/shell/", id.replace('.', "/"));
        let schema = schema("org.parlour.Games.Shell");
        gio::Settings::new_full(&schema, gio::SettingsBackend::NONE, Some(&path))
    };
}

/// The settings of the schema `id`, from a `data/*.gschema.xml`.
pub fn open(id: &str) -> gio::Settings {
    gio::Settings::new_full(&schema(id), gio::SettingsBackend::NONE, None)
}

fn application_id() -> glib::GString {
    gio::Application::default()
        .and_then(|application| application.application_id())
        .expect("the application exists before its settings are read")
}

/// The running game's own settings, whose schema has the application's id.
pub fn game() -> gio::Settings {
    GAME.with(Clone::clone)
}

/// Whichever of [`game`] and [`shell`] has `key`.
pub fn holding(key: &str) -> gio::Settings {
    let is_the_games = game().settings_schema().is_some_and(|it| it.has_key(key));
    if is_the_games { game() } else { shell() }
}

/// What the shell keeps for the running game: window size, light or dark,
/// menubar and shortcuts.
pub fn shell() -> gio::Settings {
    SHELL.with(Clone::clone)
}

/// Ends the program if the schema is not installed and no folder at all can be written.
fn schema(id: &str) -> gio::SettingsSchema {
    let installed = || gio::SettingsSchemaSource::default()?.lookup(id, true);
    let embedded = || EMBEDDED.with(|source| source.as_ref()?.lookup(id, false));
    // What is installed beside a Cargo build belongs to some other version.
    let found = match LOCALEDIR {
        Some(_) => installed().or_else(embedded),
        None => embedded().or_else(installed),
    };
    found.unwrap_or_else(|| {
        eprintln!("The settings schema {id} is not installed and could not be unpacked.");
        std::process::exit(1)
    })
}

/// A string key as `parse` reads it, or else its default as `parse` reads that.
fn parsed<T>(settings: &gio::Settings, key: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
    parse(&settings.string(key)).or_else(|| parse(settings.default_value(key)?.str()?))
}

/// A string key as a colour. `None` if the default, too, is none, such as "".
pub fn color(settings: &gio::Settings, key: &str) -> Option<gdk::RGBA> {
    parsed(settings, key, |text| gdk::RGBA::parse(text).ok())
}

/// Stores a value, unless it is already in effect. A key that an administrator
/// has locked stays as it is.
pub fn store(settings: &gio::Settings, key: &str, value: impl Into<glib::Variant>) {
    let value = value.into();
    if settings.value(key) != value && settings.set_value(key, &value).is_err() {
        glib::g_message!(PACKAGE, "The setting {key} cannot be changed");
    }
}

/// Like [`store`], where `None` stands for the default.
pub fn store_or_reset(settings: &gio::Settings, key: &str, value: Option<glib::Variant>) {
    match value {
        Some(value) => store(settings, key, value),
        // Resetting a key that is not set would still tell everyone that it changed.
        None if settings.user_value(key).is_some() => settings.reset(key),
        None => {}
    }
}

/// Whether the schema allows `key` this value.
pub fn allows(settings: &gio::Settings, key: &str, value: &glib::Variant) -> bool {
    let key = settings.settings_schema().map(|schema| schema.key(key));
    key.is_some_and(|key| value.is_type(&key.value_type()) && key.range_check(value))
}

/// Calls `changed` now, and whenever `key` changes (any key, for `None`), for
/// as long as `owner` lives. The watch keeps `settings` alive.
pub fn watch<O: IsA<glib::Object>>(
    settings: &gio::Settings,
    key: Option<&str>,
    owner: &O,
    changed: impl Fn(&O, &gio::Settings) + 'static,
) {
    let changed = std::rc::Rc::new(changed);
    let (weak, later) = (owner.downgrade(), changed.clone());
    let handler = settings.connect_changed(key, move |settings, _| {
        if let Some(owner) = weak.upgrade() {
            later(&owner, settings);
        }
    });
    changed(owner, settings);
    let settings = settings.clone();
    owner.add_weak_ref_notify_local(move || settings.disconnect(handler));
}
