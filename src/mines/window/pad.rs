//! The six buttons of the Pocket game. Each activates `win.play` with the name of its play key.

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::help::whats_this::explain;
use shell::i18n::gettext;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "pad.ui")]
    pub struct Pad {
        #[template_child]
        pub(super) cross: TemplateChild<gtk::Grid>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Pad {
        const NAME: &str = "MinesPad";
        type Type = super::Pad;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Pad {
        fn constructed(&self) {
            self.parent_constructed();
            // The arrows point where the cursor goes, in any language.
            self.cross.set_direction(gtk::TextDirection::Ltr);
            let text = gettext(
                "The arrows move the cursor. CHECK reveals its cell. FLAG flags it, and deals a new board once the game is over.",
            );
            explain(&*self.obj(), &text);
        }
    }

    impl WidgetImpl for Pad {}
    impl BoxImpl for Pad {}
}

glib::wrapper! {
    pub struct Pad(ObjectSubclass<imp::Pad>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}
