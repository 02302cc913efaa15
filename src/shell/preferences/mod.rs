//! The preferences window, and rows for it that are bound to settings.
//!
//! ```ignore
//! preferences::present(parent, |window| {
//!     let rows = window.rows(&settings);
//!     let sound = rows.switch("sound", &gettext("Sound"), "");
//!     window.add_page(&gettext("Game"), "input-gaming-symbolic", [group("", [sound])]);
//! });
//! ```

mod rows;
mod window;

use adw::prelude::*;

pub use rows::Rows;
pub use window::PreferencesWindow;

use crate::SecondaryWindow;

/// Opens the preferences, which `fill` adds the pages to, or raises them if
/// they are open.
pub fn present(
    parent: &impl IsA<gtk::Widget>,
    fill: impl FnOnce(&PreferencesWindow),
) -> PreferencesWindow {
    let window = SecondaryWindow::present_unique("preferences", || {
        let window = PreferencesWindow::new(parent.as_ref());
        fill(&window);
        window.upcast()
    });
    window.downcast().expect("only we use this name")
}

/// Rows under a plain-text `title`, which may be empty.
pub fn group<R: IsA<gtk::Widget>>(
    title: &str,
    rows: impl IntoIterator<Item = R>,
) -> adw::PreferencesGroup {
    let group = adw::PreferencesGroup::new();
    group.set_title(&glib::markup_escape_text(title));
    rows.into_iter().for_each(|row| group.add(&row));
    group
}
