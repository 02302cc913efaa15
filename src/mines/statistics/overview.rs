//! The page with the totals and the charts.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use records::mines::StoredGame;
use shell::i18n::gettext_f;
use shell::locale::{integer, percent};
use shell::task::{self, Job};
use shell::{a11y, toolkit};

use super::charts::{self, Chart};
use super::digest::Digest;
use super::measure::Measure;
use crate::widgets::{Figure, NO_VALUE};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "overview.ui")]
    #[properties(wrapper_type = super::Overview)]
    pub struct Overview {
        #[property(get, set)]
        narrow: Cell<bool>,
        pub(super) stored: RefCell<Arc<[StoredGame]>>,
        pub(super) adding_up: Job,
        pub(super) digest: RefCell<Rc<Digest>>,
        #[template_child]
        pub(super) measure: TemplateChild<gtk::DropDown>,
        /// Whether games with help, and on known boards, count.
        #[template_child]
        pub(super) count_unranked: TemplateChild<gtk::CheckButton>,
        #[template_child]
        pub(super) charts: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) progress: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub(super) spread: TemplateChild<gtk::DrawingArea>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Overview {
        const NAME: &str = "MinesOverview";
        type Type = super::Overview;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            Figure::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
            shell::template::Functions::bind_template_callbacks(class);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Overview {
        fn constructed(&self) {
            self.parent_constructed();
            for chart in [&self.progress, &self.spread] {
                toolkit::watch_appearance(&**chart, gtk::DrawingArea::queue_draw);
            }
        }
    }

    impl WidgetImpl for Overview {}
    impl BinImpl for Overview {}
}

glib::wrapper! {
    pub struct Overview(ObjectSubclass<imp::Overview>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl Overview {
    pub fn set_games(&self, games: Arc<[StoredGame]>) {
        let unranked = games.iter().filter(|game| !game.summary.ranked).count();
        // Without a ranked game there is nothing else to count, and no choice to offer.
        self.imp()
            .count_unranked
            .set_visible(0 < unranked && unranked < games.len());
        self.imp().stored.replace(games);
        self.add_up();
    }

    #[template_callback]
    fn add_up(&self) {
        let (imp, overview) = (self.imp(), self.clone());
        let counts_all = imp.count_unranked.is_active() || !imp.count_unranked.get_visible();
        let games = imp.stored.borrow().clone();
        let digest = task::run(move || {
            Digest::of(
                games
                    .iter()
                    .map(|it| &it.summary)
                    .filter(|it| it.ranked || counts_all),
            )
        });
        imp.adding_up
            .start(async move { overview.show_digest(Rc::new(digest.await)) });
    }

    fn show_digest(&self, digest: Rc<Digest>) {
        let rate = |rate: Option<f64>| rate.map_or(NO_VALUE.into(), |rate| percent(rate, 1));
        let best = |measure| in_words(measure, digest.series(measure).best());
        let values = [
            integer(digest.games),
            rate(digest.win_rate),
            rate(digest.recent_win_rate),
            integer(digest.streak),
            integer(digest.best_streak),
            best(Measure::Time),
            in_words(Measure::Time, digest.series(Measure::Time).median()),
            best(Measure::FlaglessTime),
            best(Measure::Speed),
            best(Measure::Efficiency),
        ];
        Figure::set_all(self, values);
        self.imp().measure.set_visible(digest.win_rate > Some(0.0));
        self.imp().digest.replace(digest);
        self.show_charts();
    }

    #[template_callback]
    fn show_charts(&self) {
        let imp = self.imp();
        let (digest, measure) = (
            imp.digest.borrow(),
            Measure::ALL[imp.measure.selected() as usize],
        );
        let series = digest.series(measure);
        imp.charts.set_visible(!series.values.is_empty());
        let trend = [series.progress.first(), series.progress.last()].map(|win| Some(win?.trend));
        let range = [series.values.first(), series.values.last()].map(|it| it.copied());
        let charts: [(_, Chart, _); 2] = [
            (&imp.progress, charts::progress, trend),
            (&imp.spread, charts::spread, range),
        ];
        for (area, chart, ends) in charts {
            let (digest, [first, last]) = (digest.clone(), ends.map(|it| in_words(measure, it)));
            area.set_draw_func(move |area, cr, _, _| {
                charts::draw(chart, area, cr, digest.series(measure))
            });
            let span = gettext_f(
                // Translators: Sums up a chart for a screen reader.
                "From {first} to {last}",
                &[("first", &first), ("last", &last)],
            );
            a11y::set_description(&**area, &span);
        }
    }
}

fn in_words(measure: Measure, value: Option<u64>) -> String {
    value.map_or(NO_VALUE.into(), |value| measure.in_words(value))
}
