//! A line of the library that ends in a rating: a match, an opponent or a kind of decision.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::Side;
use shell::i18n::{gettext, gettext_f, pgettext};
use shell::{a11y, locale};

use crate::model::library::Entry;
use crate::model::study_words;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "figure_row.ui")]
    pub struct FigureRow {
        #[template_child]
        pub(super) title: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) detail: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) figure: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) grade: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) delete: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for FigureRow {
        const NAME: &str = "BackgammonFigureRow";
        type Type = super::FigureRow;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            shell::template::Functions::bind_template_callbacks(class);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for FigureRow {}
    impl WidgetImpl for FigureRow {}
    impl BinImpl for FigureRow {}
}

glib::wrapper! {
    pub struct FigureRow(ObjectSubclass<imp::FigureRow>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

/// A rating and its grade.
fn graded(rating: Option<f32>) -> [String; 2] {
    match rating {
        Some(rating) => [
            study_words::labelled_rating(rating),
            study_words::grade(rating),
        ],
        None => [study_words::NO_FIGURE.into(), String::new()],
    }
}

impl FigureRow {
    /// A row for a boxed list.
    pub fn boxed(title: &str, detail: &str, rating: Option<f32>) -> gtk::ListBoxRow {
        let line: Self = glib::Object::new();
        let row = gtk::ListBoxRow::builder()
            .child(&line)
            .activatable(false)
            .build();
        a11y::set_name(&row, &line.fill(title, detail, graded(rating)));
        row
    }

    /// Returns what a screen reader calls it. Its button activates `library.delete`.
    pub fn show_match(&self, entry: &Entry) -> String {
        let (near, far) = (entry.near(), entry.near().other());
        let title = gettext_f(
            // Translators: the two players of a match.
            "{first} against {second}",
            &[("first", &entry.name(near)), ("second", &entry.name(far))],
        );
        let detail = [
            Some(study_words::score(entry.score[near], entry.score[far])),
            (entry.length > 0).then(|| study_words::length(entry.length)),
            Some(locale::date(entry.played_at)),
            // Translators: said of a match in which the player had hints or took moves back.
            entry.is_helped.then(|| gettext("With help")),
        ];
        let detail: Vec<_> = detail.into_iter().flatten().collect();
        let figures = match (entry.performances, entry.own_side) {
            (None, _) => graded(None),
            (Some(both), Some(side)) => graded(both[side].rating()),
            (Some(both), None) => {
                let ratings = Side::BOTH.map(|side| study_words::rating(both[side].rating()));
                // Translators: short for "performance rating". Players say PR in most languages.
                [ratings.join(" · "), pgettext("rating", "PR")]
            }
        };
        let delete = &self.imp().delete;
        delete.set_visible(true);
        delete.set_action_target(Some(entry.id.0));
        delete.set_action_name(Some("library.delete"));
        self.fill(&title, &detail.join(" · "), figures)
    }

    fn fill(&self, title: &str, detail: &str, [figure, grade]: [String; 2]) -> String {
        let (imp, texts) = (self.imp(), [title, detail, &figure, &grade]);
        for (label, text) in [&imp.title, &imp.detail, &imp.figure, &imp.grade]
            .into_iter()
            .zip(texts)
        {
            label.set_label(text);
        }
        let spoken = texts
            .into_iter()
            .filter(|it| !it.is_empty() && *it != study_words::NO_FIGURE);
        spoken.collect::<Vec<_>>().join(", ")
    }
}
