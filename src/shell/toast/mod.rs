//! Toasts that cover nothing, and whose text stays text and wraps.

mod offer;
mod shelf;

use std::cell::Cell;
use std::rc::Rc;

use adw::prelude::*;

use crate::{Dialog, toolkit};
pub use offer::Offer;
pub use shelf::Shelf;

/// `content`, with a [`Shelf`] below it unless it has its own.
pub(crate) fn with_shelf(content: &impl IsA<gtk::Widget>) -> gtk::Widget {
    if toolkit::descendants::<Shelf>(content).next().is_some() {
        return content.as_ref().clone();
    }
    let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
    content.set_vexpand(true);
    column.append(content);
    column.append(&Shelf::default());
    column.upcast()
}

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
    let title = gtk::Box::default();
    title.append(&label);
    adw::Toast::builder().custom_title(&title).build()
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

/// Shows `text` until the player dismisses it: in the dialog in front, or else in `window`.
pub fn show_notice(window: &impl IsA<gtk::Widget>, text: &str) {
    let toast = new(text);
    toast.set_timeout(0);
    let Some(dialog) = Dialog::all_open().pop() else {
        return add(window, toast);
    };
    // A dialog that closes must not take an unread notice with it.
    let (unread, window) = (
        Rc::new(Cell::new(Some(text.to_owned()))),
        window.as_ref().downgrade(),
    );
    let read = unread.clone();
    toast.connect_dismissed(move |_| _ = read.take());
    dialog.connect_local("closed", false, move |_| {
        if let Some((text, window)) = unread.take().zip(window.upgrade()) {
            show_notice(&window, &text);
        }
        None
    });
    add(&dialog, toast);
}

/// Shows and speaks `toast` in the dialog or window that holds `widget`.
pub fn add(widget: &impl IsA<gtk::Widget>, toast: adw::Toast) {
    let holder = widget
        .ancestor(Dialog::static_type())
        .or(widget.root().and_upcast());
    let Some(shelf) = holder.and_then(|it| toolkit::descendants::<Shelf>(&it).next()) else {
        return;
    };
    if let Some(text) = text_of(&toast) {
        toolkit::announce(&shelf, &text);
    }
    // News must not wait behind a toast that stays until it is dismissed.
    toast.set_priority(adw::ToastPriority::High);
    shelf.add(toast);
}

fn text_of(toast: &adw::Toast) -> Option<glib::GString> {
    let label = toast.custom_title()?.first_child();
    Some(label.and_downcast::<gtk::Label>()?.text())
}
