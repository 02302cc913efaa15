//! Looking back on a match: how it was played, and how the dice fell.

pub mod dice;
mod graph;
mod moments;
mod moves;
mod summary;

use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::atomic::Ordering;

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::analysis::Depth;
use backgammon_engine::review::Review;
use backgammon_engine::rules::{Match, Side};
use shell::task::{self, Job};
use shell::{SecondaryWindow, SecondaryWindowImpl};

use crate::model::Session;
use crate::widgets;
use moments::ReviewedMatch;
use moves::MovesPage;
use summary::SummaryPage;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "window.ui")]
    pub struct ReviewWindow {
        pub(super) analysis: Job,
        #[template_child]
        pub(super) header_bar: TemplateChild<adw::HeaderBar>,
        #[template_child]
        pub(super) states: TemplateChild<gtk::Stack>,
        #[template_child]
        pub(super) progress: TemplateChild<gtk::ProgressBar>,
        #[template_child]
        pub(super) pages: TemplateChild<adw::ViewStack>,
        #[template_child]
        pub(super) summary: TemplateChild<SummaryPage>,
        #[template_child]
        pub(super) moves: TemplateChild<MovesPage>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ReviewWindow {
        const NAME: &str = "BackgammonReview";
        type Type = super::ReviewWindow;
        type ParentType = SecondaryWindow;

        fn class_init(class: &mut Self::Class) {
            MovesPage::ensure_type();
            SummaryPage::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ReviewWindow {}

    impl WidgetImpl for ReviewWindow {
        fn unmap(&self) {
            self.analysis.cancel();
            self.parent_unmap();
        }
    }

    impl WindowImpl for ReviewWindow {}
    impl AdwWindowImpl for ReviewWindow {}
    impl SecondaryWindowImpl for ReviewWindow {}
}

glib::wrapper! {
    pub struct ReviewWindow(ObjectSubclass<imp::ReviewWindow>)
        @extends SecondaryWindow, adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

/// Shows a match in a new window. Without its review, that is made first; closing stops the work.
pub fn present(
    parent: &impl IsA<gtk::Widget>,
    session: &Session,
    play: Match,
    near: Side,
    review: Option<Review>,
) {
    let window: ReviewWindow = glib::Object::new();
    window.imp().moves.set_table(session);
    let (progress, shown_in) = (widgets::progress_of(&window.imp().progress), window.clone());
    let reviewed = task::run_cancellable(move |cancelled| {
        let go_on = |done, total| {
            progress(done as f64 / total as f64);
            match cancelled.load(Ordering::Relaxed) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        let review = review.or_else(|| Review::of(&play, Depth::TwoPly, go_on))?;
        Some(ReviewedMatch::new(play, near, review))
    });
    window.imp().analysis.start(async move {
        if let Some(reviewed) = reviewed.await {
            shown_in.show_review(reviewed.into());
        }
    });
    window.upcast::<SecondaryWindow>().present_above(parent);
}

#[gtk::template_callbacks]
impl ReviewWindow {
    fn show_review(&self, reviewed: Rc<ReviewedMatch>) {
        let imp = self.imp();
        imp.summary.set_match(reviewed.clone());
        imp.moves.set_match(reviewed);
        imp.states.set_visible_child_name("done");
        let tabs = adw::ViewSwitcher::builder()
            .stack(&imp.pages)
            .policy(adw::ViewSwitcherPolicy::Wide);
        imp.header_bar.set_title_widget(Some(&tabs.build()));
    }

    #[template_callback]
    fn show_moment(&self, index: u32) {
        self.imp().pages.set_visible_child(&*self.imp().moves);
        self.imp().moves.jump_to(index as usize);
    }
}
