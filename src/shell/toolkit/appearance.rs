//! Colours that follow the desktop, for widgets that draw themselves.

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

/// Device pixels to a logical pixel where `widget` is shown, which may be fractional.
pub fn scale(widget: &impl IsA<gtk::Widget>) -> f64 {
    #[cfg(feature = "modern")]
    if let Some(surface) = widget.native().and_then(|native| native.surface()) {
        return surface.scale();
    }
    widget.scale_factor().into()
}
