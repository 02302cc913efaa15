//! A row with a drop-down list.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;

use crate::{a11y, settings};

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::ChoiceRow)]
    pub struct ChoiceRow {
        #[property(get, construct_only)]
        key: RefCell<Option<String>>,
        #[property(get, construct_only)]
        labels: RefCell<Option<gtk::StringList>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ChoiceRow {
        const NAME: &str = "ParlourChoiceRow";
        type Type = super::ChoiceRow;
        type ParentType = adw::ComboRow;
    }

    #[glib::derived_properties]
    impl ObjectImpl for ChoiceRow {
        fn constructed(&self) {
            self.parent_constructed();
            let row = self.obj();
            row.set_use_markup(false);
            row.set_model(row.labels().as_ref());
            if let Some(key) = row.key() {
                let settings = settings::holding(&key);
                let mut values = crate::preferences::range(&settings, &key);
                if let [Some(first), Some(last)] = values
                    .iter()
                    .map(glib::Variant::get::<i32>)
                    .collect::<Vec<_>>()[..]
                {
                    values = (first..=last).map(Into::into).collect();
                }
                row.bind(&settings, &key, values);
            }
        }
    }

    impl WidgetImpl for ChoiceRow {}
    impl ListBoxRowImpl for ChoiceRow {}
    impl PreferencesRowImpl for ChoiceRow {}
    impl ActionRowImpl for ChoiceRow {}
    impl ComboRowImpl for ChoiceRow {}
}

glib::wrapper! {
    /// Has one of its `labels` for each value that the schema allows `key`, in the same order.
    pub struct ChoiceRow(ObjectSubclass<imp::ChoiceRow>)
        @extends adw::ComboRow, adw::ActionRow, adw::PreferencesRow, gtk::ListBoxRow, gtk::Widget,
        @implements gtk::Accessible, gtk::Actionable, gtk::Buildable, gtk::ConstraintTarget;
}

impl ChoiceRow {
    pub(crate) fn bind(&self, settings: &gio::Settings, key: &str, values: Vec<glib::Variant>) {
        debug_assert_eq!(
            self.model().map(|labels| labels.n_items() as usize),
            Some(values.len()),
            "{key}"
        );
        let (known, name) = (values.clone(), key.to_owned());
        let position = move |settings: &gio::Settings| {
            let find = |value| known.iter().position(|known| *known == value);
            find(settings.value(&name)).or_else(|| find(settings.default_value(&name)?))
        };
        let stored = position.clone();
        settings::watch(settings, Some(key), self, move |row, settings| {
            row.set_selected(position(settings).unwrap_or_default() as u32);
            // GTK 4.8 tells a screen reader nothing of the chosen item.
            if let Some(chosen) = row.selected_item().and_downcast::<gtk::StringObject>() {
                a11y::set_description(row, &chosen.string());
            }
        });
        let (settings, key) = (settings.clone(), key.to_owned());
        self.connect_selected_notify(move |row| {
            let selected = row.selected() as usize;
            if let Some(value) = values.get(selected)
                && stored(&settings) != Some(selected)
            {
                settings::store(&settings, &key, value.clone());
            }
        });
    }
}
