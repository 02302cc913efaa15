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
mod picture;

use adw::prelude::*;
use gtk::gdk::ToplevelState;

pub(crate) use about::show_about;
pub use alert::{Alert, show_error};
pub use announce::announce;
pub(crate) use announce::introduce_focus;
pub use appearance::{accent_color, foreground_color, scale, watch_appearance};
pub use breakpoint::breakpoint;
pub use choosers::{color_button, file_filter, open_file, save_file, select_folder};
pub use picture::{is_in_software, picture_node, texture};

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

/// `content` below a header bar and any other `bars`.
pub fn toolbar_view(bars: &[&gtk::Widget], content: &impl IsA<gtk::Widget>) -> gtk::Widget {
    content.set_vexpand(true);
    #[cfg(feature = "modern")]
    let view = {
        let view = adw::ToolbarView::builder().content(content).build();
        bars.iter().for_each(|bar| view.add_top_bar(*bar));
        view
    };
    #[cfg(not(feature = "modern"))]
    let view = {
        let view = gtk::Box::new(gtk::Orientation::Vertical, 0);
        bars.iter().for_each(|bar| view.append(*bar));
        view.append(content);
        view
    };
    view.upcast()
}

/// Whether a dialog inside `window` covers its content. Before libadwaita 1.5,
/// every dialog is a window of its own.
pub(crate) fn has_dialog(window: &gtk::Window) -> bool {
    window.has_property("visible-dialog")
        && window
            .property::<Option<glib::Object>>("visible-dialog")
            .is_some()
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
