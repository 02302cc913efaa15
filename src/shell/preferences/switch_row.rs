//! A row with a switch.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;

use crate::{a11y, settings};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "switch_row.ui")]
    #[properties(wrapper_type = super::SwitchRow)]
    pub struct SwitchRow {
        #[property(get, construct_only)]
        key: RefCell<Option<String>>,
        #[property(get, set)]
        active: Cell<bool>,
        #[template_child]
        pub(super) switch: TemplateChild<gtk::Switch>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for SwitchRow {
        const NAME: &str = "ParlourSwitchRow";
        type Type = super::SwitchRow;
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
    impl ObjectImpl for SwitchRow {
        fn constructed(&self) {
            self.parent_constructed();
            let row = self.obj();
            if let Some(key) = row.key() {
                // Not to the row, whose own notification comes after this and would store the value.
                settings::holding(&key)
                    .bind(&key, &*self.switch, "active")
                    .build();
            }
        }
    }

    impl WidgetImpl for SwitchRow {}
    impl ListBoxRowImpl for SwitchRow {}
    impl PreferencesRowImpl for SwitchRow {}
    impl ActionRowImpl for SwitchRow {}
}

glib::wrapper! {
    /// `active` is bound to the boolean `key`, if there is one.
    pub struct SwitchRow(ObjectSubclass<imp::SwitchRow>)
        @extends adw::ActionRow, adw::PreferencesRow, gtk::ListBoxRow, gtk::Widget,
        @implements gtk::Accessible, gtk::Actionable, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl SwitchRow {
    #[template_callback]
    fn name_control(&self) {
        a11y::set_name(&*self.imp().switch, &self.title());
        a11y::set_description(&*self.imp().switch, &self.subtitle().unwrap_or_default());
    }
}
