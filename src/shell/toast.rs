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

/// Shows `text` in the window that holds `widget`. The same text again does not
/// queue up behind itself.
pub fn show(widget: &impl IsA<gtk::Widget>, text: &str) {
    thread_local! {
        static LAST: glib::WeakRef<adw::Toast> = glib::WeakRef::new();
    }
    let last = LAST.with(glib::WeakRef::upgrade);
    if let Some(last) = last.filter(|last| text_of(last).is_some_and(|shown| shown == text)) {
        last.dismiss();
    }
    let toast = new(text);
    LAST.with(|last| last.set(Some(&toast)));
    toast.connect_dismissed(|toast| {
        if LAST.with(glib::WeakRef::upgrade).as_ref() == Some(toast) {
            LAST.with(|last| last.set(None));
        }
    });
    add(widget, toast);
}

/// Shows and speaks `toast` in the main or secondary window that holds `widget`.
pub fn add(widget: &impl IsA<gtk::Widget>, toast: adw::Toast) {
    let Some(overlay) = widget.root().and_then(|root| overlay_under(root.upcast())) else {
        return;
    };
    if let Some(text) = text_of(&toast) {
        toolkit::announce(&overlay, &text);
    }
    fit(&toast, overlay.width());
    // News must not wait behind a toast that stays until it is dismissed.
    toast.set_priority(adw::ToastPriority::High);
    overlay.add_toast(toast);
}

/// libadwaita 1.2 gives a toast the height of its natural width, however little room there is.
fn fit(toast: &adw::Toast, width: i32) {
    const MARGINS: i32 = 100;
    const BUTTON_CHARS: i32 = 4;
    const FEWEST_CHARS: i32 = 10;
    let Some(label) = toast.custom_title().and_downcast::<gtk::Label>() else {
        return;
    };
    if width > 0 {
        let metrics = label.pango_context().metrics(None, None);
        let char_width = metrics
            .approximate_char_width()
            .max(metrics.approximate_digit_width());
        let button = toast.button_label();
        let button = button.map_or(0, |text| text.chars().count() as i32 + BUTTON_CHARS);
        let room = (width - MARGINS) * gtk::pango::SCALE / char_width.max(1);
        label.set_max_width_chars((room - button).max(FEWEST_CHARS));
    }
}

fn text_of(toast: &adw::Toast) -> Option<glib::GString> {
    Some(toast.custom_title().and_downcast::<gtk::Label>()?.text())
}

fn overlay_under(widget: gtk::Widget) -> Option<adw::ToastOverlay> {
    match widget.downcast() {
        Ok(overlay) => Some(overlay),
        Err(widget) => toolkit::children(&widget).find_map(overlay_under),
    }
}
