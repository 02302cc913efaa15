//! The review of a game, as a list of sentences that lead to their moments.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::subclass::Signal;
use shell::a11y;

use crate::model::hints::{Finding, Moment};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "summary.ui")]
    pub struct Summary {
        pub(super) moments: RefCell<Vec<Option<Moment>>>,
        pub(super) chosen: Cell<i32>,
        #[template_child]
        pub(super) list: TemplateChild<gtk::ListBox>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Summary {
        const NAME: &str = "MinesReviewSummary";
        type Type = super::Summary;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Summary {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> =
                LazyLock::new(|| [Signal::builder("chosen").build()]);
            &*SIGNALS
        }
    }

    impl WidgetImpl for Summary {
        fn focus(&self, direction: gtk::DirectionType) -> bool {
            shell::toolkit::focus_in_bin(&*self.obj(), direction)
        }

        fn grab_focus(&self) -> bool {
            let row = self.list.row_at_index(self.chosen.get());
            row.is_some_and(|row| row.grab_focus())
        }
    }

    impl BinImpl for Summary {}
}

glib::wrapper! {
    /// Emits `chosen` when a sentence is activated.
    pub struct Summary(ObjectSubclass<imp::Summary>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl Summary {
    /// Shows the findings, once.
    pub fn set_findings(&self, findings: Vec<Finding>) {
        for finding in findings {
            let row = adw::ActionRow::builder().use_markup(false).build();
            row.set_title(&finding.title);
            row.set_subtitle(&finding.text);
            a11y::set_description(&row, &finding.text);
            if finding.moment.is_some() {
                row.set_activatable(true);
                let arrow = gtk::Image::builder().icon_name("go-next-symbolic");
                row.add_suffix(
                    &arrow
                        .accessible_role(gtk::AccessibleRole::Presentation)
                        .build(),
                );
            }
            self.imp().list.append(&row);
            self.imp().moments.borrow_mut().push(finding.moment);
        }
    }

    /// The moment of the sentence that was activated last.
    pub fn chosen(&self) -> Option<Moment> {
        *(self.imp().moments.borrow()).get(self.imp().chosen.get() as usize)?
    }

    #[template_callback]
    fn choose(&self, row: &gtk::ListBoxRow) {
        self.imp().chosen.set(row.index());
        self.emit_by_name::<()>("chosen", &[]);
    }
}
