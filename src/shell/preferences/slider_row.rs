//! A row with a slider and a number field.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;

use crate::{a11y, settings};

/// Over a range of a thousand nobody could slide to 20, so the slider ends here until the
/// field goes beyond that.
const SLIDER_END: f64 = 100.0;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "slider_row.ui")]
    #[properties(wrapper_type = super::SliderRow)]
    pub struct SliderRow {
        #[property(get, construct_only)]
        key: RefCell<Option<String>>,
        #[template_child]
        pub(super) field: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub(super) scale: TemplateChild<gtk::Scale>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for SliderRow {
        const NAME: &str = "ParlourSliderRow";
        type Type = super::SliderRow;
        type ParentType = adw::PreferencesRow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for SliderRow {
        fn constructed(&self) {
            self.parent_constructed();
            let row = self.obj();
            row.key()
                .inspect(|key| row.bind(&settings::holding(key), key));
        }
    }

    impl WidgetImpl for SliderRow {}
    impl ListBoxRowImpl for SliderRow {}
    impl PreferencesRowImpl for SliderRow {}
}

glib::wrapper! {
    /// Shows a number `key` within its `<range>`.
    pub struct SliderRow(ObjectSubclass<imp::SliderRow>)
        @extends adw::PreferencesRow, gtk::ListBoxRow, gtk::Widget,
        @implements gtk::Accessible, gtk::Actionable, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl SliderRow {
    pub(crate) fn bind(&self, settings: &gio::Settings, key: &str) {
        let (field, scale) = (&self.imp().field, &self.imp().scale);
        let number = field.adjustment();
        super::bind_number(settings, key, &number);
        field.set_digits(settings.value(key).is::<f64>().into());
        // Leaving the field untouched must not round a value that has more digits than it shows.
        field.connect_input(|field| {
            let shown = format!("{:.*}", field.digits() as usize, field.value());
            (field.text().replace(',', ".") == shown).then(|| Ok(field.value()))
        });

        let upper = number.upper();
        let end = if upper > 2.0 * SLIDER_END {
            SLIDER_END
        } else {
            upper
        };
        scale.set_range(number.lower(), end);
        scale.set_increments(1.0, 10.0);
        number
            .bind_property("value", &scale.adjustment(), "value")
            .transform_to(move |binding, value: f64| {
                if value > end {
                    binding.target()?.set_property("upper", upper);
                }
                Some(value)
            })
            .bidirectional()
            .sync_create()
            .build();
    }

    #[template_callback]
    fn name_controls(&self) {
        a11y::set_name(&*self.imp().field, &self.title());
        a11y::set_name(&*self.imp().scale, &self.title());
    }
}
