//! The library's second page: the player's rating in all, over time, and by opponent.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::i18n::{gettext, gettext_f, ngettext};
use shell::{a11y, locale, toolkit};

use super::figure_row::FigureRow;
use super::trend;
use crate::model::library::Overview;
use crate::model::study_words;
use crate::widgets::{self, ShortList};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "ratings.ui")]
    pub struct RatingsPage {
        /// What has come while the page was out of sight.
        pub(super) news: RefCell<Option<Overview>>,
        #[template_child]
        pub(super) states: TemplateChild<gtk::Stack>,
        #[template_child]
        pub(super) totals: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub(super) trend: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub(super) graph: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub(super) opponents: TemplateChild<ShortList>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for RatingsPage {
        const NAME: &str = "BackgammonRatingsPage";
        type Type = super::RatingsPage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            ShortList::ensure_type();
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for RatingsPage {
        fn constructed(&self) {
            self.parent_constructed();
            self.graph.set_direction(gtk::TextDirection::Ltr);
            toolkit::watch_appearance(&*self.graph, gtk::DrawingArea::queue_draw);
        }
    }

    impl WidgetImpl for RatingsPage {
        fn map(&self) {
            self.parent_map();
            self.obj().catch_up();
        }
    }

    impl BinImpl for RatingsPage {}
}

glib::wrapper! {
    /// Activates `library.search` with the name of an opponent.
    pub struct RatingsPage(ObjectSubclass<imp::RatingsPage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl RatingsPage {
    pub fn set_overview(&self, overview: Overview) {
        self.imp().news.replace(Some(overview));
        if self.is_mapped() {
            self.catch_up();
        }
    }

    fn catch_up(&self) {
        let (imp, Some(overview)) = (self.imp(), self.imp().news.take()) else {
            return;
        };
        let (
            span,
            Overview {
                own,
                points,
                rivalries,
                ..
            },
        ) = (overview.span(), overview);
        let (Some(first), Some(last)) = (points.first(), points.last()) else {
            return imp.states.set_visible_child_name("empty");
        };
        imp.states.set_visible_child_name("rated");
        let decisions = |count: u32| ngettext("{count} decision", "{count} decisions", count);
        widgets::set_rows(
            &imp.totals,
            [
                FigureRow::boxed(
                    &gettext("Overall"),
                    &study_words::matches(points.len()),
                    own.rating(),
                ),
                FigureRow::boxed(
                    &gettext("Checker play"),
                    &decisions(own.checkers.decisions),
                    own.checker_rating(),
                ),
                FigureRow::boxed(
                    &gettext("Cube decisions"),
                    &decisions(own.cube.decisions),
                    own.cube_rating(),
                ),
            ],
        );

        let [from, to] = [first, last].map(|it| study_words::rating(Some(it.trend)));
        let spoken = gettext_f(
            "Your rating went from {first} to {last}.",
            &[("first", &from), ("last", &to)],
        );
        a11y::set_name(&*imp.graph, &spoken);
        imp.trend.set_visible(points.len() > 1);
        imp.trend.set_description(Some(&ngettext(
            "The line is your rating over the last {count} match.",
            "The line is your rating over the last {count} matches.",
            span,
        )));
        imp.graph
            .set_draw_func(move |area, cr, _, _| trend::draw(area, cr, &points));

        imp.opponents.set_items(rivalries, |it| {
            let [won, lost] = [it.won, it.lost].map(locale::integer);
            let results = gettext_f(
                // Translators: numbers of matches.
                "Won: {won}, lost: {lost}",
                &[("won", &won), ("lost", &lost)],
            );
            let detail = format!("{} · {results}", study_words::matches(it.matches));
            let row = FigureRow::boxed(&it.name, &detail, it.own.rating());
            row.set_activatable(true);
            row.set_action_target(Some(&it.name));
            row.set_action_name(Some("library.search"));
            row
        });
    }
}
