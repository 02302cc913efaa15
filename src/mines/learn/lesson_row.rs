//! A lesson in the contents.

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::i18n::{gettext, pgettext};
use shell::{a11y, locale};

use crate::model::learn::Lesson;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "lesson_row.ui")]
    pub struct LessonRow {
        #[template_child]
        pub(super) number: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) next: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) done: TemplateChild<gtk::Image>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for LessonRow {
        const NAME: &str = "MinesLessonRow";
        type Type = super::LessonRow;
        type ParentType = adw::ActionRow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for LessonRow {}
    impl WidgetImpl for LessonRow {}
    impl ListBoxRowImpl for LessonRow {}
    impl PreferencesRowImpl for LessonRow {}
    impl ActionRowImpl for LessonRow {}
}

glib::wrapper! {
    pub struct LessonRow(ObjectSubclass<imp::LessonRow>)
        @extends adw::ActionRow, adw::PreferencesRow, gtk::ListBoxRow, gtk::Widget,
        @implements gtk::Accessible, gtk::Actionable, gtk::Buildable, gtk::ConstraintTarget;
}

impl LessonRow {
    pub fn new((index, lesson): (u32, &Lesson)) -> Self {
        let row: Self = glib::Object::new();
        row.set_title(&gettext(lesson.title));
        row.imp().number.set_label(&locale::integer(index + 1));
        row.set_action_target_value(Some(&index.to_variant()));
        row.set_action_name(Some("learn.lesson"));
        row
    }

    pub fn show(&self, is_done: bool, is_next: bool) {
        self.imp().done.set_visible(is_done);
        self.imp().next.set_visible(is_next);
        if is_done {
            self.reset_relation(gtk::AccessibleRelation::DescribedBy);
            a11y::set_description(self, &pgettext("lesson", "Done"));
        }
    }
}
