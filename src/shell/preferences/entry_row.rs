//! A row with a line of text.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;

use crate::{a11y, settings};

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::EntryRow)]
    pub struct EntryRow {
        #[property(get, construct_only)]
        key: RefCell<Option<String>>,
        /// The most characters that it takes, or 0 for any number.
        #[property(get, set)]
        limit: Cell<i32>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for EntryRow {
        const NAME: &str = "ParlourEntryRow";
        type Type = super::EntryRow;
        type ParentType = adw::EntryRow;
    }

    #[glib::derived_properties]
    impl ObjectImpl for EntryRow {
        fn constructed(&self) {
            self.parent_constructed();
            let row = self.obj();
            row.set_use_markup(false);
            row.bind_property("limit", &row.text_field(), "max-length")
                .build();
            row.connect_title_notify(|row| a11y::set_name(&row.text_field(), &row.title()));
            if let Some(key) = row.key() {
                settings::holding(&key)
                    .bind(&key, &row.text_field(), "text")
                    .build();
            }
        }
    }

    impl WidgetImpl for EntryRow {}
    impl ListBoxRowImpl for EntryRow {}
    impl PreferencesRowImpl for EntryRow {}
    impl EntryRowImpl for EntryRow {}
}

glib::wrapper! {
    /// `text` is bound to the string `key`, if there is one.
    pub struct EntryRow(ObjectSubclass<imp::EntryRow>)
        @extends adw::EntryRow, adw::PreferencesRow, gtk::ListBoxRow, gtk::Widget,
        @implements gtk::Accessible, gtk::Actionable, gtk::Buildable, gtk::ConstraintTarget, gtk::Editable;
}

impl EntryRow {
    fn text_field(&self) -> gtk::Text {
        self.delegate()
            .and_downcast()
            .expect("an entry row edits a text")
    }
}
