//! The line below a board that says how the game stands.

use std::cell::{Cell, RefCell};

use gtk::prelude::*;
use gtk::subclass::prelude::*;

use crate::help::whats_this;
use crate::i18n::gettext;

mod imp {
    use super::*;

    #[derive(Debug, Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "status_line.ui")]
    #[properties(wrapper_type = super::StatusLine)]
    pub struct StatusLine {
        /// Plain text. To have it spoken too, see [`crate::toolkit::announce`].
        #[property(get, set)]
        text: RefCell<String>,
        /// Whether the text is in the middle of the line, or else at its start.
        #[property(get, set = Self::set_centred, construct, default = true)]
        centred: Cell<bool>,
        #[template_child]
        label: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for StatusLine {
        const NAME: &str = "ParlourStatusLine";
        type Type = super::StatusLine;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for StatusLine {
        fn constructed(&self) {
            self.parent_constructed();
            let text = gettext("The status line says how the game stands and what to do next.");
            whats_this::explain(&*self.obj(), &text);
        }
    }

    impl WidgetImpl for StatusLine {}
    impl BoxImpl for StatusLine {}

    impl StatusLine {
        fn set_centred(&self, centred: bool) {
            use gtk::Justification::{Center, Left};
            self.centred.set(centred);
            self.label.set_xalign(if centred { 0.5 } else { 0.0 });
            self.label.set_justify(if centred { Center } else { Left });
        }
    }
}

glib::wrapper! {
    /// A wrapping label in a group named "Status".
    pub struct StatusLine(ObjectSubclass<imp::StatusLine>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Default for StatusLine {
    fn default() -> Self {
        glib::Object::new()
    }
}
