//! Shortens the toolkit's start. Fonts and the icon theme load on other cores while
//! libadwaita reads its style sheet, so that the first frame need not wait for them.

use std::thread;

use gtk::prelude::*;
use gtk::{gdk, pango};

/// Loading the fonts takes most of the time, so any text would do.
const SAMPLE: &str = "0123456789 ?:.,· abcdefghiklmnoprstuvwy BCDEGMNPRST";

/// Carries a GObject to another thread.
struct Carried<T>(T);

// SAFETY: each use below says why its object may cross.
unsafe impl<T> Send for Carried<T> {}

impl<T> Carried<T> {
    fn into_inner(self) -> T {
        self.0
    }
}

/// A font map reads the font configuration on a thread of its own. Made before
/// GTK is initialised, it does so while GTK opens the display.
pub fn font_configuration() {
    // The locale is set already, and must not change under that thread.
    gtk::disable_setlocale();
    pangocairo::FontMap::default();
}

/// Runs `start`, which initialises libadwaita, with the loading going on beside it.
pub fn beside(start: impl FnOnce()) {
    let Some(display) = gtk::init().ok().and_then(|()| gdk::Display::default()) else {
        return start();
    };
    let settings = settings_without_theme(&display);
    let icons = gtk::IconTheme::for_display(&display);
    let watch = icons.connect_resource_path_notify(load_icons);

    // Nothing else knows this context or its font map until the thread has ended.
    let context = gtk::Label::new(None).create_pango_context();
    context.set_font_map(Some(&pangocairo::FontMap::new()));
    let context = Carried(context);
    let fonts = thread::spawn(move || Carried(load_fonts(&context.into_inner())));

    start();
    icons.disconnect(watch);
    let theme = settings.gtk_theme_name().unwrap_or_default();
    if !theme.to_lowercase().ends_with("empty") {
        // This libadwaita wants GTK's theme after all.
        settings.notify("gtk-theme-name");
    }
    if let Ok(Carried(Some(fonts))) = fonts.join() {
        pangocairo::FontMap::set_default(Some(&fonts));
    }
}

/// GTK parses its own theme when its settings are first asked for, only for
/// libadwaita to replace it. For that moment an empty sheet stands in.
fn settings_without_theme(display: &gdk::Display) -> gtk::Settings {
    const BLANK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/blank-theme.gresource"));
    let blank = gio::Resource::from_data(&glib::Bytes::from_static(BLANK))
        .expect("build.rs made a valid resource");
    // Of two resources the later one counts, and GTK's are registered by the first look-up.
    gio::resources_get_info("/", gio::ResourceLookupFlags::NONE).ok();
    gio::resources_register(&blank);
    let settings = gtk::Settings::for_display(display);
    gio::resources_unregister(&blank);
    settings
}

/// GTK forgets the theme whenever a path is added, and libadwaita's is the last.
fn load_icons(icons: &gtk::IconTheme) {
    let paths = icons.resource_path();
    if paths.iter().any(|path| path.contains("/Adwaita/")) {
        // GTK allows look-ups in an icon theme from any thread, and guards them with a lock.
        let icons = Carried(icons.clone());
        thread::spawn(move || icons.into_inner().has_icon("open-menu-symbolic"));
    }
}

/// The context's font map, once it has drawn some text.
fn load_fonts(context: &pango::Context) -> Option<pangocairo::FontMap> {
    let surface = cairo::ImageSurface::create(cairo::Format::ARgb32, 800, 40).ok()?;
    let cr = cairo::Context::new(surface).ok()?;
    let layout = pango::Layout::new(context);
    layout.set_text(SAMPLE);
    let mut font = context.font_description()?;
    for weight in [pango::Weight::Normal, pango::Weight::Bold] {
        font.set_weight(weight);
        layout.set_font_description(Some(&font));
        pangocairo::functions::show_layout(&cr, &layout);
    }
    context.font_map().and_downcast()
}
