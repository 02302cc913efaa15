//! The rows that set what a position is played for.

use std::cell::Cell;
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::PerSide;
use glib::subclass::Signal;
use shell::a11y;
use shell::i18n::gettext;
use shell::preferences::{NumberRow, SwitchRow};

use super::draft::Terms;

/// The most that can be set here. An ID may bring more.
const MOST_POINTS: u32 = 99;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "terms.ui")]
    pub struct TermsForm {
        /// `None` while the rows are being set.
        pub(super) shown: Cell<Option<Terms>>,
        #[template_child]
        pub(super) length: TemplateChild<NumberRow>,
        #[template_child]
        pub(super) white: TemplateChild<NumberRow>,
        #[template_child]
        pub(super) black: TemplateChild<NumberRow>,
        #[template_child]
        pub(super) crawford: TemplateChild<SwitchRow>,
        #[template_child]
        pub(super) jacoby: TemplateChild<SwitchRow>,
        #[template_child]
        pub(super) cube: TemplateChild<SwitchRow>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for TermsForm {
        const NAME: &str = "BackgammonTermsForm";
        type Type = super::TermsForm;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for TermsForm {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> =
                LazyLock::new(|| [Signal::builder("changed").build()]);
            &*SIGNALS
        }
    }

    impl WidgetImpl for TermsForm {}
    impl BinImpl for TermsForm {}
}

glib::wrapper! {
    /// Emits `changed` when the player changes a row.
    pub struct TermsForm(ObjectSubclass<imp::TermsForm>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl TermsForm {
    pub fn show(&self, terms: Terms) {
        let (imp, rules) = (self.imp(), terms.rules);
        imp.shown.take();
        let best_score = rules.length.checked_sub(1).unwrap_or(MOST_POINTS);
        for (row, value, most) in [
            (&imp.length, rules.length, MOST_POINTS),
            (&imp.white, terms.score.white, best_score),
            (&imp.black, terms.score.black, best_score),
        ] {
            row.field().adjustment().set_upper(most.max(value).into());
            row.field().adjustment().set_value(value.into());
        }
        let note = (!rules.is_match()).then(|| gettext("Single games"));
        a11y::set_subtitle(&*imp.length, &note.unwrap_or_default());
        for (row, is_on, applies) in [
            (&imp.crawford, terms.is_crawford, terms.may_be_crawford()),
            (&imp.jacoby, rules.jacoby, !rules.is_match()),
            (&imp.cube, terms.has_cube, true),
        ] {
            // Setting a row from its own notification would start that notification over.
            if row.active() != is_on {
                row.set_active(is_on);
            }
            row.set_sensitive(applies);
        }
        imp.shown.set(Some(terms));
    }

    /// What the rows say.
    pub fn terms(&self) -> Option<Terms> {
        let (imp, mut rules) = (self.imp(), self.imp().shown.get()?.rules);
        let number = |row: &NumberRow| row.field().value() as u32;
        (rules.length, rules.jacoby) = (number(&imp.length), imp.jacoby.active());
        Some(Terms {
            rules,
            score: PerSide::new(number(&imp.white), number(&imp.black)),
            is_crawford: imp.crawford.active(),
            has_cube: imp.cube.active(),
        })
    }

    #[template_callback]
    fn changed(&self) {
        if self.terms() != self.imp().shown.get() {
            self.emit_by_name::<()>("changed", &[]);
        }
    }
}
