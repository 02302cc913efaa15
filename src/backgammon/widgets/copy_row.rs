//! A value, and a button that copies it.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::pango;
use shell::i18n::gettext;
use shell::{a11y, toast};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "copy_row.ui")]
    pub struct CopyRow {
        #[template_child]
        pub(super) title: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) value: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) button: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for CopyRow {
        const NAME: &str = "BackgammonCopyRow";
        type Type = super::CopyRow;
        type ParentType = gtk::ListBoxRow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action("row.copy", None, |row, _, _| {
                row.clipboard().set_text(&row.imp().value.text());
                toast::show(row, &gettext("Copied"));
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for CopyRow {}
    impl WidgetImpl for CopyRow {}
    impl ListBoxRowImpl for CopyRow {}
}

glib::wrapper! {
    pub struct CopyRow(ObjectSubclass<imp::CopyRow>)
        @extends gtk::ListBoxRow, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Actionable;
}

impl CopyRow {
    /// The value is set in the text style `class`.
    pub fn new(title: &str, value: &str, class: &str) -> Self {
        let row: Self = glib::Object::new();
        let (imp, unbroken) = (row.imp(), pango::AttrList::new());
        unbroken.insert(pango::AttrInt::new_insert_hyphens(false));
        imp.title.set_label(title);
        imp.value.set_label(value);
        imp.value.add_css_class(class);
        imp.value.set_attributes(Some(&unbroken));
        a11y::set_name(&row, title);
        a11y::set_description(&*imp.button, &format!("{title} {value}"));
        row
    }
}
