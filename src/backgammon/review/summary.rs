//! The review's first page: the graph, each side's errors and luck, and the costliest moves.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::performance::Performance;
use backgammon_engine::review::Summary;
use backgammon_engine::rules::PerSide;
use glib::subclass::Signal;
use shell::i18n::{gettext, gettext_f};
use shell::{a11y, locale, toolkit};

use super::graph;
use super::moments::ReviewedMatch;
use crate::model::{study_words, words};
use crate::widgets::{self, Comparison, MoveRow};

const ERRORS_LISTED: usize = 8;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "summary.ui")]
    pub struct SummaryPage {
        pub(super) reviewed: OnceCell<Rc<ReviewedMatch>>,
        /// The moments in the list of errors.
        pub(super) worst: RefCell<Vec<usize>>,
        #[template_child]
        pub(super) chances: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub(super) graph: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub(super) table: TemplateChild<Comparison>,
        #[template_child]
        pub(super) errors: TemplateChild<gtk::ListBox>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for SummaryPage {
        const NAME: &str = "BackgammonReviewSummary";
        type Type = super::SummaryPage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            Comparison::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for SummaryPage {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> = LazyLock::new(|| {
                [Signal::builder("moment-chosen")
                    .param_types([u32::static_type()])
                    .build()]
            });
            &*SIGNALS
        }
    }

    impl WidgetImpl for SummaryPage {}
    impl BinImpl for SummaryPage {}
}

glib::wrapper! {
    /// Emits `moment-chosen`.
    pub struct SummaryPage(ObjectSubclass<imp::SummaryPage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl SummaryPage {
    pub fn set_match(&self, reviewed: Rc<ReviewedMatch>) {
        let (imp, names) = (self.imp(), words::names(&reviewed.play));
        let name = [("name", names[reviewed.near].as_str())];
        let title = match reviewed.play.rules().is_match() {
            true => gettext_f("{name}: chance to win the match", &name),
            false => gettext_f("{name}: chance to win each game", &name),
        };
        imp.chances.set_title(&glib::markup_escape_text(&title));
        a11y::set_name(&*imp.graph, &title);
        imp.graph.set_direction(gtk::TextDirection::Ltr);
        toolkit::watch_appearance(&*imp.graph, gtk::DrawingArea::queue_draw);
        imp.table
            .set_figures(&names, reviewed.near, figures(&reviewed));

        let moments = &reviewed.moments;
        let mut worst: Vec<_> = (0..moments.len())
            .filter(|&at| moments[at].severity().is_some())
            .collect();
        worst.sort_by(|&a, &b| moments[b].loss().total_cmp(&moments[a].loss()));
        worst.truncate(ERRORS_LISTED);
        widgets::set_rows(
            &imp.errors,
            worst.iter().map(|&at| {
                let (moment, side) = (&moments[at], moments[at].entry.side);
                let title = words::captioned(&names[side], &moment.text());
                let detail = format!(
                    "{} · {}",
                    words::game_title(moment.game),
                    moment.judgement().unwrap_or_default()
                );
                MoveRow::new(Some(side), &title, &detail)
                    .marked(moment.severity())
                    .spoken(&[&title, &detail])
            }),
        );
        if !worst.is_empty() {
            imp.errors.set_placeholder(gtk::Widget::NONE);
        }
        imp.worst.replace(worst);
        imp.reviewed.get_or_init(|| reviewed.clone());
        imp.graph
            .set_draw_func(move |area, cr, _, _| graph::draw(area, cr, &reviewed));
    }

    #[template_callback]
    fn graph_clicked(&self, _presses: i32, x: f64) {
        if let Some(reviewed) = self.imp().reviewed.get() {
            self.choose(graph::moment_at(&self.imp().graph, reviewed, x));
        }
    }

    #[template_callback]
    fn error_activated(&self, row: &gtk::ListBoxRow) {
        self.choose(self.imp().worst.borrow()[row.index() as usize]);
    }

    fn choose(&self, moment: usize) {
        self.emit_by_name::<()>("moment-chosen", &[&(moment as u32)]);
    }
}

fn figures(reviewed: &ReviewedMatch) -> Vec<(String, PerSide<String>)> {
    let (summary, both) = (&reviewed.review.summary, &reviewed.performances);
    let rating = |title, figure: fn(&Performance) -> Option<f32>| {
        (
            title,
            PerSide::from_fn(|side| study_words::rating(figure(&both[side]))),
        )
    };
    let grade = |side| {
        both[side]
            .rating()
            .map_or(study_words::NO_FIGURE.into(), study_words::grade)
    };
    let row = |title, figure: fn(&Summary) -> String| {
        (title, PerSide::from_fn(|side| figure(&summary[side])))
    };
    vec![
        rating(gettext("Performance rating"), Performance::rating),
        // Translators: a performance rating in words, such as Expert.
        (gettext("Grade"), PerSide::from_fn(grade)),
        rating(gettext("Checker play"), Performance::checker_rating),
        rating(gettext("Cube decisions"), Performance::cube_rating),
        row(gettext("Doubtful moves"), |side| {
            locale::integer(side.doubtful)
        }),
        row(gettext("Mistakes"), |side| locale::integer(side.mistakes)),
        row(gettext("Blunders"), |side| locale::integer(side.blunders)),
        row(gettext("Luck"), |side| {
            words::left_to_right(&locale::signed_decimal(side.luck.into(), 2))
        }),
    ]
}
