//! Colours and motion that follow the desktop, for widgets that draw themselves.

use adw::prelude::*;
use gtk::gdk;

/// The desktop's accent colour, as a background for white. Without one, blue.
pub fn accent_color() -> gdk::RGBA {
    #[cfg(feature = "modern")]
    return adw::StyleManager::default().accent_color_rgba();
    #[cfg(not(feature = "modern"))]
    gdk::RGBA::new(0.208, 0.518, 0.894, 1.0)
}

/// The colour of text in `widget`.
pub fn foreground_color(widget: &impl IsA<gtk::Widget>) -> gdk::RGBA {
    #[cfg(feature = "modern")]
    return widget.color();
    #[cfg(not(feature = "modern"))]
    widget.style_context().color()
}

/// Calls `changed` whenever dark, high contrast or the accent colour changes,
/// for as long as `owner` lives. `adw::StyleManager::default()` has the first two.
pub fn watch_appearance<O: IsA<glib::Object>>(owner: &O, changed: impl Fn(&O) + 'static) {
    let manager = adw::StyleManager::default();
    let weak = owner.downgrade();
    let handler = manager.connect_notify_local(None, move |_, property| {
        if matches!(property.name(), "dark" | "high-contrast" | "accent-color")
            && let Some(owner) = weak.upgrade()
        {
            changed(&owner);
        }
    });
    crate::signals::end_with(owner, &manager, handler);
}

/// Whether things may move: the desktop can turn animations off, or ask for reduced motion.
pub fn is_animated() -> bool {
    // New in GTK 4.22, and so asked for by name.
    const REDUCED_MOTION: &str = "gtk-interface-reduced-motion";
    let is_reduced = |settings: &gtk::Settings| {
        settings.has_property(REDUCED_MOTION)
            && glib::EnumValue::from_value(&settings.property_value(REDUCED_MOTION))
                .is_some_and(|(_, value)| value.nick() == "reduce")
    };
    gtk::Settings::default().is_some_and(|it| it.is_gtk_enable_animations() && !is_reduced(&it))
}
