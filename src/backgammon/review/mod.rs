//! Looking back on a match: how it was played, and how the dice fell.

mod dice;
mod graph;
mod moments;
mod moves;
mod overview;

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::atomic::Ordering;

use adw::prelude::*;
use backgammon_engine::analysis::Depth;
use backgammon_engine::review::Review;
use shell::i18n::gettext;
use shell::task::Task;
use shell::{SecondaryWindow, a11y};

pub use self::dice::open as open_dice;
use self::moments::Story;
use self::moves::Moves;
use crate::session::Session;

const SIZE: (i32, i32) = (980, 740);
const NARROW_WIDTH: i32 = 700;

/// Analyses the match of `session` in a new window; closing it stops the work.
pub fn open(parent: &impl IsA<gtk::Widget>, session: &Session) {
    let window = SecondaryWindow::new(parent, &gettext("Review"), SIZE.0, SIZE.1);
    let bar = gtk::ProgressBar::builder()
        .halign(gtk::Align::Center)
        .width_request(240)
        .build();
    a11y::set_name(&bar, &gettext("Analysing…"));
    window.set_body(
        &adw::StatusPage::builder()
            .title(gettext("Analysing…"))
            .child(&bar)
            .build(),
    );

    let (progress, fractions) = async_channel::bounded(1);
    glib::spawn_future_local(async move {
        while let Ok(fraction) = fractions.recv().await {
            bar.set_fraction(fraction);
        }
    });
    let (play, near) = (session.past(), session.near());
    let task = Task::spawn(
        move |cancelled| {
            let review = Review::of(&play, Depth::TwoPly, |done, total| {
                // A full channel only means that the bar has yet to catch up.
                let _ = progress.try_send(done as f64 / total as f64);
                if cancelled.load(Ordering::Relaxed) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            review.map(|review| Story::new(play, near, review))
        },
        glib::clone!(
            #[weak]
            window,
            move |story| {
                if let Some(story) = story {
                    show(&window, &Rc::new(story));
                }
            }
        ),
    );
    let task = RefCell::new(Some(task));
    window.connect_unrealize(move |_| drop(task.take()));
    window.present();
}

fn show(window: &SecondaryWindow, story: &Rc<Story>) {
    let (pages, moves) = (gtk::Stack::new(), Moves::new(story.clone()));
    let jump = glib::clone!(
        #[weak]
        pages,
        #[weak]
        moves,
        move |index| {
            pages.set_visible_child(&moves);
            moves.jump_to(index);
        }
    );
    pages.set_hhomogeneous(false);
    pages.add_titled(
        &overview::page(story, Rc::new(jump)),
        None,
        &gettext("Summary"),
    );
    pages.add_titled(&moves, None, &gettext("Moves"));
    window
        .header_bar()
        .set_title_widget(Some(&gtk::StackSwitcher::builder().stack(&pages).build()));
    window.set_body(&shell::toolkit::breakpoint(
        &pages,
        NARROW_WIDTH,
        move |narrow| moves.set_narrow(narrow),
    ));
}
