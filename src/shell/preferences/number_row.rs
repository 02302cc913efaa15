//! A row with a number field.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;

use crate::{a11y, settings};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "number_row.ui")]
    #[properties(wrapper_type = super::NumberRow)]
    pub struct NumberRow {
        #[property(get, construct_only)]
        key: RefCell<Option<String>>,
        #[property(get, construct_only)]
        adjustment: RefCell<Option<gtk::Adjustment>>,
        #[template_child]
        pub(super) field: TemplateChild<gtk::SpinButton>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for NumberRow {
        const NAME: &str = "ParlourNumberRow";
        type Type = super::NumberRow;
        type ParentType = adw::ActionRow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for NumberRow {
        fn constructed(&self) {
            self.parent_constructed();
            let row = self.obj();
            row.adjustment()
                .inspect(|own| self.field.set_adjustment(own));
            row.key()
                .inspect(|key| row.bind(&settings::holding(key), key));
        }
    }

    impl WidgetImpl for NumberRow {}
    impl ListBoxRowImpl for NumberRow {}
    impl PreferencesRowImpl for NumberRow {}
    impl ActionRowImpl for NumberRow {}
}

glib::wrapper! {
    /// Shows a whole-number `key` within its `<range>`, or else an `adjustment`.
    pub struct NumberRow(ObjectSubclass<imp::NumberRow>)
        @extends adw::ActionRow, adw::PreferencesRow, gtk::ListBoxRow, gtk::Widget,
        @implements gtk::Accessible, gtk::Actionable, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl NumberRow {
    /// The field itself.
    pub fn field(&self) -> &gtk::SpinButton {
        &self.imp().field
    }

    pub(crate) fn bind(&self, settings: &gio::Settings, key: &str) {
        super::bind_number(settings, key, &self.field().adjustment());
    }

    #[template_callback]
    fn name_control(&self) {
        a11y::set_name(self.field(), &self.title());
    }
}
