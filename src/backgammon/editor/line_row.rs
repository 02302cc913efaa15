//! A play or a course of the cube, with its figures.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::Win;
use backgammon_engine::analysis::Source;
use backgammon_engine::eval::Chances;
use backgammon_engine::rules::Side;
use shell::i18n::gettext_f;
use shell::{a11y, locale};

use crate::board::CheckerIcon;
use crate::model::{study_words, words};

/// A smaller difference would show as none.
const LEAST_LOSS: f32 = 0.0005;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "line_row.ui")]
    pub struct LineRow {
        #[template_child]
        pub(super) mark: TemplateChild<gtk::CheckButton>,
        #[template_child]
        pub(super) text: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) equity: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) source: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) loss: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) chances: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) own_icon: TemplateChild<CheckerIcon>,
        #[template_child]
        pub(super) own: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) other_icon: TemplateChild<CheckerIcon>,
        #[template_child]
        pub(super) other: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for LineRow {
        const NAME: &str = "BackgammonLineRow";
        type Type = super::LineRow;
        type ParentType = gtk::ListBoxRow;

        fn class_init(class: &mut Self::Class) {
            CheckerIcon::ensure_type();
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for LineRow {}
    impl WidgetImpl for LineRow {}
    impl ListBoxRowImpl for LineRow {}
}

glib::wrapper! {
    pub struct LineRow(ObjectSubclass<imp::LineRow>)
        @extends gtk::ListBoxRow, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Actionable;
}

/// The chances of winning at all, by a gammon or more, and by a backgammon.
pub fn wins(chances: &Chances) -> [f64; 3] {
    [Win::Single, Win::Gammon, Win::Backgammon].map(|win| chances.win_at_least(win).into())
}

impl LineRow {
    /// `best` is the equity of the right choice.
    pub fn new(text: &str, equity: f32, best: f32, source: Option<Source>) -> Self {
        let row: Self = glib::Object::new();
        let loss =
            ((equity - best).abs() >= LEAST_LOSS).then(|| study_words::equity(equity - best));
        let (imp, equity) = (row.imp(), study_words::equity(equity));
        let source = source.map(study_words::source);
        imp.text.set_label(text);
        imp.equity.set_label(&equity);
        imp.source.set_label(source.as_deref().unwrap_or_default());
        imp.loss.set_label(loss.as_deref().unwrap_or_default());
        let spoken = [
            Some(text.to_owned()),
            Some(gettext_f("Equity {equity}", &[("equity", &equity)])),
            // Translators: how far the equity of a move is from that of the best one.
            loss.map(|it| gettext_f("Difference {equity}", &[("equity", &it)])),
            source,
        ];
        a11y::set_name(
            &row,
            &spoken.into_iter().flatten().collect::<Vec<_>>().join(", "),
        );
        row
    }

    /// Adds the chances of `side`, and those of the other.
    pub fn with_chances(self, side: Side, chances: Chances) -> Self {
        let imp = self.imp();
        let spoken = [
            (side, chances, &imp.own_icon, &imp.own),
            (side.other(), chances.flipped(), &imp.other_icon, &imp.other),
        ]
        .map(|(side, chances, icon, label)| {
            let figures = wins(&chances).map(|it| locale::decimal(100.0 * it, 1));
            icon.set_side(side);
            label.set_label(&figures.join("\u{2002}"));
            let [wins, gammons, backgammons] = wins(&chances).map(|it| locale::percent(it, 1));
            let text = gettext_f(
                "Wins {wins}, gammons {gammons}, backgammons {backgammons}",
                &[
                    ("wins", &wins),
                    ("gammons", &gammons),
                    ("backgammons", &backgammons),
                ],
            );
            words::captioned(&words::colour(side), &text)
        });
        imp.chances.set_visible(true);
        a11y::set_description(&self, &spoken.join("\n"));
        self
    }

    /// Adds the check box that chooses the play for a rollout.
    pub fn with_mark(self, is_set: bool, toggled: impl Fn(bool) + 'static) -> Self {
        let (mark, play) = (&self.imp().mark, self.imp().text.text());
        mark.set_visible(true);
        mark.set_active(is_set);
        mark.connect_toggled(move |it| toggled(it.is_active()));
        a11y::set_tooltip(&**mark, &gettext_f("Roll out {play}", &[("play", &play)]));
        self
    }
}
