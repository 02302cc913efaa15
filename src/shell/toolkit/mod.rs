//! The one place that knows which versions of GTK and libadwaita we build for.
//!
//! The floor is GTK 4.8 with libadwaita 1.2. The `modern` feature swaps in the
//! widgets of GTK 4.18 and libadwaita 1.7, behind the same functions.

mod about;
mod alert;
mod announce;
mod appearance;
mod breakpoint;
mod choosers;
mod dialog;
mod lists;
mod menus;
mod passage;
mod picture;
mod pixels;
mod toolbar_view;

use adw::prelude::*;
use gtk::gdk::ToplevelState;

pub(crate) use about::{is_about, show_about};
pub use alert::{Alert, confirm, show_error};
pub use announce::announce;
pub(crate) use announce::introduce;
pub use appearance::{accent_color, foreground_color, is_animated, watch_appearance};
#[cfg(feature = "modern")]
pub(crate) use breakpoint::mend_bins;
pub(crate) use breakpoint::{Shape, wrap as wrap_in_breakpoint};
pub use choosers::{color_button, file_filter, open_file, open_files, save_file, select_folder};
pub use dialog::{
    Dialog, DialogImpl, close_with_dialogs, focus_behind_dialogs, uncover, watch_covers,
};
pub(crate) use dialog::{has_dialog, is_dialog};
pub use lists::{Rows, list_factory, name_list_item};
pub(crate) use menus::mend_menus;
pub use passage::focus_in_bin;
pub(crate) use passage::{Passage, focus_within};
pub use picture::{is_in_software, picture_node, texture};
pub use pixels::{follow_scale, on_device_pixel, scale};
pub use toolbar_view::ToolbarView;

#[allow(deprecated)]
pub use crate::deprecated::{breakpoint, toolbar_view};

/// The narrowest that a window's content gets: 360 px less a window frame.
pub const MIN_WIDTH: i32 = 340;
/// The lowest that a window's content gets.
pub const MIN_HEIGHT: i32 = 240;

/// The states of a window that nobody sees. Wayland never says "minimised".
#[cfg(feature = "modern")]
pub const OUT_OF_SIGHT: ToplevelState = ToplevelState::MINIMIZED.union(ToplevelState::SUSPENDED);
/// The state of a window that nobody sees.
#[cfg(not(feature = "modern"))]
pub const OUT_OF_SIGHT: ToplevelState = ToplevelState::MINIMIZED;

/// The window that holds `widget`, which may be the widget itself.
pub fn window_of(widget: &impl IsA<gtk::Widget>) -> Option<gtk::Window> {
    widget.root().and_downcast()
}

/// The window at the bottom of those that `widget` lies above.
pub fn main_window_of(widget: &impl IsA<gtk::Widget>) -> Option<gtk::Window> {
    std::iter::successors(window_of(widget), gtk::Window::transient_for).last()
}

/// Keeps `window` above `parent`, and closes it with that.
pub(crate) fn tie(window: &impl IsA<gtk::Window>, parent: Option<&gtk::Window>) {
    let window = window.as_ref();
    window.set_transient_for(parent);
    window.set_destroy_with_parent(true);
    // A future may hold a closed window past its parent's end, and GTK 4.8 would
    // then reach for the freed parent.
    window.connect_unrealize(|window| window.set_transient_for(gtk::Window::NONE));
}

/// The text on the clipboard; empty if it holds none.
pub async fn clipboard_text(widget: &impl IsA<gtk::Widget>) -> glib::GString {
    let text = widget.clipboard().read_text_future().await;
    text.ok().flatten().unwrap_or_default()
}

/// The direct children of `widget`.
pub fn children(widget: &impl IsA<gtk::Widget>) -> impl Iterator<Item = gtk::Widget> {
    std::iter::successors(widget.first_child(), gtk::Widget::next_sibling)
}

/// All widgets of a type at or under `widget`, each before its own children.
pub fn descendants<T: IsA<gtk::Widget>>(widget: &impl IsA<gtk::Widget>) -> std::vec::IntoIter<T> {
    fn collect<T: IsA<gtk::Widget>>(widget: &gtk::Widget, found: &mut Vec<T>) {
        found.extend(widget.downcast_ref().cloned());
        children(widget).for_each(|child| collect(&child, found));
    }
    let mut found = Vec::new();
    collect(widget.as_ref(), &mut found);
    found.into_iter()
}

/// Gives the focus to a row, or to its first control. A list can only scroll to a row
/// that has been laid out, so this waits for that.
pub fn focus_when_placed(row: &impl IsA<gtk::Widget>) {
    row.as_ref().add_tick_callback(|row, _| {
        let is_placed = row.height() > 0;
        if is_placed && !row.grab_focus() {
            row.child_focus(gtk::DirectionType::TabForward);
        }
        (!is_placed).into()
    });
}

/// Keeps `scroller` at its end as its content grows.
pub fn follow_end(scroller: &gtk::ScrolledWindow) {
    // Later, because the viewport does not follow a change made while it is being laid out.
    scroller.vadjustment().connect_changed(|position| {
        let position = position.clone();
        glib::idle_add_local_once(move || position.set_value(position.upper()));
    });
}

/// Whether the desktop is KDE, where a menubar, and OK and Cancel, are the custom.
pub(crate) fn is_kde() -> bool {
    let desktops = std::env::var("XDG_CURRENT_DESKTOP").unwrap_or_default();
    desktops
        .split(':')
        .any(|name| name.eq_ignore_ascii_case("KDE"))
}

/// Shows `popover` at a point of `parent`, and lets go of it when it closes.
pub fn pop_up_once(popover: &gtk::Popover, parent: &gtk::Widget, x: f64, y: f64) {
    popover.set_parent(parent);
    popover.set_pointing_to(Some(&gtk::gdk::Rectangle::new(x as i32, y as i32, 1, 1)));
    popover.connect_closed(|popover| {
        // A menu closes before it activates the chosen item, through its parent.
        let popover = popover.clone();
        glib::idle_add_local_once(move || popover.unparent());
    });
    popover.popup();
}

/// Opens a web address or a `file:` URI in the desktop's program for it.
pub fn open_uri(parent: &impl IsA<gtk::Widget>, uri: &str) {
    let window = window_of(parent);
    #[cfg(feature = "modern")]
    let opened = if uri.starts_with("file:") {
        gtk::FileLauncher::new(Some(&gio::File::for_uri(uri))).launch_future(window.as_ref())
    } else {
        gtk::UriLauncher::new(uri).launch_future(window.as_ref())
    };
    #[cfg(not(feature = "modern"))]
    let opened = gtk::show_uri_full_future(window.as_ref(), uri, gtk::gdk::CURRENT_TIME);
    glib::spawn_future_local(async move {
        if let (Err(error), Some(window)) = (opened.await, window) {
            crate::toast::show(&window, error.message());
        }
    });
}

/// Gives `widget` a style class, or takes it away.
pub fn set_css_class(widget: &impl IsA<gtk::Widget>, class: &str, has_it: bool) {
    match has_it {
        true => widget.add_css_class(class),
        false => widget.remove_css_class(class),
    }
}

/// Has `widget` and all in it run from left to right, in every language.
pub fn keep_left_to_right(widget: &impl IsA<gtk::Widget>) {
    descendants::<gtk::Widget>(widget).for_each(|it| it.set_direction(gtk::TextDirection::Ltr));
}
