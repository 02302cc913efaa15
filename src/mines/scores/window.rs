//! The High Scores window, with its two pages.

use adw::prelude::*;
use mines_engine::Setup;
use shell::SecondaryWindow;
use shell::i18n::{gettext, pgettext};

use super::local::LocalPage;
use crate::world::WorldPage;

const WIDTH: i32 = 480;
const HEIGHT: i32 = 620;

thread_local! {
    static OPEN_PAGE: glib::WeakRef<LocalPage> = glib::WeakRef::new();
}

/// Opens or raises the window, at the table of the game with this `setup`.
pub fn present(parent: &impl IsA<gtk::Widget>, setup: Setup) {
    SecondaryWindow::present_unique("high-scores", || build(parent.as_ref(), setup));
    if let Some(page) = OPEN_PAGE.with(glib::WeakRef::upgrade) {
        page.choose(setup.spec, setup.mode);
    }
}

/// Brings the window up to date after a change to the records, if it is open.
pub fn refresh() {
    if let Some(page) = OPEN_PAGE.with(glib::WeakRef::upgrade) {
        page.reload();
    }
}

fn build(parent: &gtk::Widget, setup: Setup) -> SecondaryWindow {
    let local = LocalPage::default();
    OPEN_PAGE.with(|page| page.set(Some(&local)));

    let pages = gtk::Stack::new();
    // Translators: The scores made on this computer, as opposed to "World".
    pages.add_titled(&local, None, &pgettext("high scores", "Local"));
    pages.add_titled(
        &WorldPage::new(setup),
        None,
        &pgettext("high scores", "World"),
    );

    let window = SecondaryWindow::new(parent, &gettext("High Scores"), WIDTH, HEIGHT);
    let switcher = gtk::StackSwitcher::builder().stack(&pages).build();
    window.header_bar().set_title_widget(Some(&switcher));
    window.set_body(&pages);
    window
}
