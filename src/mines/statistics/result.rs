//! The figures below a finished board, and the way to its replay.

use std::cell::{OnceCell, RefCell};

use gtk::prelude::*;
use mines_engine::playback::Figures;
use shell::a11y;
use shell::help::whats_this;
use shell::i18n::{gettext, plain_label};
use shell::task::Task;

use super::FiguresRow;
use crate::session::Session;

/// A bar that shows while the game of `session` is over.
pub fn bar(session: &Session) -> gtk::Box {
    let bar = gtk::Box::builder()
        .css_classes(["result-bar"])
        .halign(gtk::Align::Center)
        .visible(false)
        .build();
    // Built at the first result, which keeps it out of the time to start.
    let row = OnceCell::new();
    let counting = RefCell::new(None);
    session.watch(&bar, move |bar, session, _| {
        if !session.status().is_over() {
            counting.take();
            return bar.set_visible(false);
        }
        let row: FiguresRow = row.get_or_init(|| fill(bar)).clone();
        let recording = session.recording().clone();
        let counted = glib::clone!(
            #[weak]
            bar,
            move |figures| {
                row.show(&figures);
                bar.set_visible(true);
            }
        );
        counting.replace(Some(Task::spawn(move |_| Figures::of(&recording), counted)));
    });
    bar
}

fn fill(bar: &gtk::Box) -> FiguresRow {
    let row = FiguresRow::default();
    row.put_on_one_line();
    let watch = a11y::icon_button(
        "media-playback-start-symbolic",
        &plain_label(&gettext("_Watch Replay")),
    );
    watch.set_action_name(Some("win.watch-replay"));
    watch.add_css_class("circular");
    watch.set_valign(gtk::Align::Center);
    watch.set_focus_on_click(false);
    bar.append(row.widget());
    bar.append(&watch);
    let explanation = gettext(
        "The figures of this game. 3BV is the fewest clicks that clear the board without flags; efficiency compares it with your clicks.",
    );
    whats_this::explain(bar, &explanation);
    row
}
