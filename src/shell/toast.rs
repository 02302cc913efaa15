//! Toasts whose text stays text, and wraps in a narrow window.

use adw::prelude::*;

use crate::toolkit;

/// A toast that shows `text` as it is. Give it a button if it needs one, then
/// [`add`] it.
pub fn new(text: &str) -> adw::Toast {
    let label = gtk::Label::builder()
        .label(text)
        .wrap(true)
        .wrap_mode(gtk::pango::WrapMode::WordChar)
        .xalign(0.0)
        .margin_top(4)
        .margin_bottom(4)
        .build();
    adw::Toast::builder().custom_title(&label).build()
}

/// Shows `text` in the window that holds `widget`.
pub fn show(widget: &impl IsA<gtk::Widget>, text: &str) {
    add(widget, new(text));
}

/// Shows and speaks `toast` in the main or secondary window that holds `widget`.
pub fn add(widget: &impl IsA<gtk::Widget>, toast: adw::Toast) {
    let Some(overlay) = widget.root().and_then(|root| overlay_under(root.upcast())) else {
        return;
    };
    if let Some(label) = toast.custom_title().and_downcast::<gtk::Label>() {
        toolkit::announce(&overlay, &label.text());
    }
    overlay.add_toast(toast);
}

fn overlay_under(widget: gtk::Widget) -> Option<adw::ToastOverlay> {
    match widget.downcast() {
        Ok(overlay) => Some(overlay),
        Err(widget) => toolkit::children(&widget).find_map(overlay_under),
    }
}
