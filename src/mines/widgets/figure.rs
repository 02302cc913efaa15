//! A value with its caption, which a screen reader reads as one.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;

/// Stands for a figure that does not exist, such as a speed over no time.
pub const NO_VALUE: &str = "–";

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "figure.ui")]
    #[properties(wrapper_type = super::Figure)]
    pub struct Figure {
        #[property(get, set)]
        caption: RefCell<String>,
        #[property(get, set)]
        value: RefCell<String>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Figure {
        const NAME: &str = "MinesFigure";
        type Type = super::Figure;
        type ParentType = gtk::FlowBoxChild;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Figure {}
    impl WidgetImpl for Figure {}
    impl FlowBoxChildImpl for Figure {}
}

glib::wrapper! {
    pub struct Figure(ObjectSubclass<imp::Figure>)
        @extends gtk::FlowBoxChild, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl Figure {
    /// Gives the figures under `parent` their values, in the order of the template.
    pub fn set_all(parent: &impl IsA<gtk::Widget>, values: impl IntoIterator<Item = String>) {
        let figures = shell::toolkit::descendants::<Self>(parent).zip(values);
        figures
            .filter(|(figure, value)| figure.value() != *value)
            .for_each(|(figure, value)| figure.set_value(value));
    }

    #[template_callback]
    fn update_name(&self) {
        shell::a11y::set_name(
            self,
            &crate::words::captioned(&self.caption(), &self.value()),
        );
    }
}
