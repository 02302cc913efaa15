//! What a game does before it opens its window.

use std::time::Duration;

use adw::prelude::*;

use crate::config::RESOURCE_PREFIX;
use crate::{audit, files, i18n, settings, template, toolkit};

/// Under X11 a window's icon is rendered from SVG, which can wait until the game is on screen.
const ICON_DELAY: Duration = Duration::from_millis(400);

/// What a handler of `handle-local-options` returns to let the program run.
const GO_ON: i32 = -1;

/// Sets up the locale, translations and resources. Call it first in `main`.
pub fn init() {
    i18n::init();
    gio::resources_register_include!("parlour.gresource").expect("build.rs made a valid resource");
}

/// Readies `application`, before it is run: icons, the shell's style sheet and
/// `data/<game>/style.css`, the light or dark style, and the text direction.
/// On exit it waits for pending writes.
pub(crate) fn prepare(application: &adw::Application, game: &'static str) {
    // GTK looks for icons under this path.
    application.set_resource_base_path(Some(RESOURCE_PREFIX));
    // After the game's own handler, so only when a window is going to open.
    application.connect_local("handle-local-options", true, |_| {
        // A font map reads the font configuration on a thread, while GTK opens the display.
        // The locale is set already, and must not change under that thread.
        gtk::disable_setlocale();
        pangocairo::FontMap::default();
        Some(GO_ON.into())
    });
    application.connect_startup(move |application| {
        if let Some(id) = application.application_id() {
            glib::timeout_add_local_once(ICON_DELAY, move || {
                gtk::Window::set_default_icon_name(&id)
            });
        }
        // GTK goes by its own catalogue, which may not be installed.
        if i18n::is_right_to_left() {
            gtk::Widget::set_default_direction(gtk::TextDirection::Rtl);
        }
        toolkit::mend_menus();
        #[cfg(feature = "modern")]
        toolkit::mend_bins();
        template::register_types();
        if cfg!(debug_assertions) {
            audit::start();
        }
        follow_color_scheme();
        load_style("shell");
        load_style(game);
    });
    application.connect_shutdown(|_| {
        files::finish_writing();
        gio::Settings::sync();
    });
}

/// An embedded file, by its path under `data/`, such as `backgammon/sounds/dice.wav`.
///
/// # Panics
///
/// If the build had no such file under `data/shell`, `data/mines` or `data/backgammon`.
pub fn resource(path: &str) -> glib::Bytes {
    gio::resources_lookup_data(&resource_path(path), gio::ResourceLookupFlags::NONE)
        .unwrap_or_else(|error| panic!("data/{path} should be embedded: {error}"))
}

pub(crate) fn resource_path(path: &str) -> String {
    format!("{RESOURCE_PREFIX}/{path}")
}

fn load_style(folder: &str) {
    let path = resource_path(&format!("{folder}/style.css"));
    let exists = gio::resources_get_info(&path, gio::ResourceLookupFlags::NONE).is_ok();
    if let Some(display) = gtk::gdk::Display::default().filter(|_| exists) {
        let provider = gtk::CssProvider::new();
        provider.load_from_resource(&path);
        let priority = gtk::STYLE_PROVIDER_PRIORITY_APPLICATION;
        gtk::style_context_add_provider_for_display(&display, &provider, priority);
    }
}

fn follow_color_scheme() {
    let apply = |settings: &gio::Settings, key: &str| {
        adw::StyleManager::default().set_color_scheme(match settings.string(key).as_str() {
            "light" => adw::ColorScheme::ForceLight,
            "dark" => adw::ColorScheme::ForceDark,
            _ => adw::ColorScheme::Default,
        });
    };
    let settings = settings::shell();
    settings.connect_changed(Some(settings::COLOR_SCHEME), apply);
    apply(&settings, settings::COLOR_SCHEME);
}
