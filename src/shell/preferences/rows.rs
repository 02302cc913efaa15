//! Rows that show a setting and change it at once.

use adw::prelude::*;

use super::PreferencesWindow;
use crate::i18n::{gettext, pgettext};
use crate::{a11y, settings};

/// Where the slider of a much longer range ends at first.
const SLIDER_END: f64 = 100.0;

/// Makes rows for the keys of one schema. Titles and subtitles are plain text,
/// and a subtitle may be empty.
#[derive(Debug)]
pub struct Rows {
    window: PreferencesWindow,
    settings: gio::Settings,
}

impl Rows {
    pub(super) fn new(window: &PreferencesWindow, settings: &gio::Settings) -> Self {
        let (window, settings) = (window.clone(), settings.clone());
        Self { window, settings }
    }

    /// The settings that the rows are bound to.
    pub fn settings(&self) -> &gio::Settings {
        &self.settings
    }

    /// A row for `key` that the caller adds its own control to.
    pub fn custom(&self, key: &str, title: &str, subtitle: &str) -> adw::ActionRow {
        self.titled(adw::ActionRow::new(), key, title, subtitle)
    }

    /// A switch for a boolean key.
    pub fn switch(&self, key: &str, title: &str, subtitle: &str) -> gtk::Widget {
        let switch = gtk::Switch::builder().valign(gtk::Align::Center).build();
        self.settings.bind(key, &switch, "active").build();
        let row = self.custom(key, title, subtitle);
        row.add_suffix(&switch);
        row.set_activatable_widget(Some(&switch));
        // One Tab stop is enough, and the switch is what tells its state.
        row.set_focusable(false);
        a11y::set_name(&switch, title);
        a11y::set_description(&switch, subtitle);
        row.upcast()
    }

    /// A drop-down list of values, strings or numbers, each with its label.
    pub fn choice<V: Into<glib::Variant>>(
        &self,
        key: &str,
        title: &str,
        subtitle: &str,
        choices: impl IntoIterator<Item = (V, String)>,
    ) -> gtk::Widget {
        let choices = choices.into_iter().map(|(v, label)| (v.into(), label));
        let (values, labels): (Vec<glib::Variant>, Vec<String>) = choices.unzip();
        let row = self.titled(adw::ComboRow::new(), key, title, subtitle);
        row.set_model(Some(&labels.into_iter().collect::<gtk::StringList>()));

        let (known, name) = (values.clone(), key.to_owned());
        let position = move |settings: &gio::Settings| {
            let find = |value| known.iter().position(|known| *known == value);
            let position = find(settings.value(&name));
            position.or_else(|| find(settings.default_value(&name)?))
        };
        let stored = position.clone();
        settings::watch(&self.settings, Some(key), &row, move |row, settings| {
            row.set_selected(position(settings).unwrap_or_default() as u32);
            // GTK 4.8 tells a screen reader nothing of the chosen item.
            if let Some(chosen) = row.selected_item().and_downcast::<gtk::StringObject>() {
                a11y::set_description(row, &chosen.string());
            }
        });
        let (settings, key) = (self.settings.clone(), key.to_owned());
        row.connect_selected_notify(move |row| {
            let selected = row.selected() as usize;
            if let Some(value) = values.get(selected)
                && stored(&settings) != Some(selected)
            {
                settings::store(&settings, &key, value.clone());
            }
        });
        row.upcast()
    }

    /// A number field for a whole-number key, within its `<range>`.
    pub fn number(&self, key: &str, title: &str, subtitle: &str) -> gtk::Widget {
        let row = self.custom(key, title, subtitle);
        row.add_suffix(&number_field(&self.adjustment(key), title));
        row.set_focusable(false);
        row.upcast()
    }

    /// A slider with a number field, for a number key within its `<range>`.
    pub fn slider(&self, key: &str, title: &str) -> gtk::Widget {
        self.window.track(&self.settings, key);
        let adjustment = self.adjustment(key);
        let scale = scale(&adjustment);
        a11y::set_name(&scale, title);
        let label = gtk::Label::builder().label(title).xalign(0.0).wrap(true);

        let grid = gtk::Grid::builder().css_classes(["slider-row"]).build();
        grid.attach(&label.hexpand(true).build(), 0, 0, 1, 1);
        let field = number_field(&adjustment, title);
        field.set_digits(self.settings.value(key).is::<f64>().into());
        // Leaving the field untouched must not round a value that has more digits than it shows.
        field.connect_input(|field| {
            let shown = format!("{:.*}", field.digits() as usize, field.value());
            (field.text().replace(',', ".") == shown).then(|| Ok(field.value()))
        });
        grid.attach(&field, 1, 0, 1, 1);
        grid.attach(&scale, 0, 1, 2, 1);
        let row = adw::PreferencesRow::builder().title(title).child(&grid);
        row.activatable(false).focusable(false).build().upcast()
    }

    /// An entry for a string key of at most `max_length` characters.
    pub fn entry(&self, key: &str, title: &str, max_length: usize) -> gtk::Widget {
        self.window.track(&self.settings, key);
        let row = adw::EntryRow::builder().use_markup(false).build();
        row.set_title(title);
        if let Some(text) = row.delegate().and_downcast::<gtk::Text>() {
            text.set_max_length(max_length.try_into().unwrap_or(i32::MAX));
            a11y::set_name(&text, title);
        }
        self.settings.bind(key, &row, "text").build();
        row.upcast()
    }

    /// The choice of light, dark or the system's style, which the shell keeps.
    pub fn color_scheme(&self) -> gtk::Widget {
        let choices = [
            ("system", pgettext("color scheme", "System")),
            ("light", pgettext("color scheme", "Light")),
            ("dark", pgettext("color scheme", "Dark")),
        ];
        let rows = Self::new(&self.window, &settings::shell());
        rows.choice(
            settings::COLOR_SCHEME,
            &gettext("Light or dark"),
            "",
            choices,
        )
    }

    fn titled<R: IsA<adw::ActionRow>>(&self, row: R, key: &str, title: &str, subtitle: &str) -> R {
        self.window.track(&self.settings, key);
        let action_row = row.as_ref();
        action_row.set_use_markup(false);
        action_row.set_title(title);
        action_row.set_subtitle(subtitle);
        row
    }

    fn adjustment(&self, key: &str) -> gtk::Adjustment {
        let (lower, upper) = range(&self.settings, key).expect("a number key has a range");
        let adjustment = gtk::Adjustment::new(lower, lower, upper, 1.0, 10.0, 0.0);
        self.settings.bind(key, &adjustment, "value").build();
        adjustment
    }
}

/// A slider that follows `number`. Over a range of a thousand, nobody could set
/// it to 20, so it ends early until the field goes beyond that.
fn scale(number: &gtk::Adjustment) -> gtk::Scale {
    let upper = number.upper();
    let end = if upper > 2.0 * SLIDER_END {
        SLIDER_END
    } else {
        upper
    };
    let scale = gtk::Scale::with_range(gtk::Orientation::Horizontal, number.lower(), end, 1.0);
    number
        .bind_property("value", &scale.adjustment(), "value")
        .transform_to(move |binding, value: f64| {
            if value > end {
                binding
                    .target()
                    .and_downcast::<gtk::Adjustment>()?
                    .set_upper(upper);
            }
            Some(value)
        })
        .bidirectional()
        .sync_create()
        .build();
    scale
}

fn number_field(adjustment: &gtk::Adjustment, name: &str) -> gtk::SpinButton {
    let field = gtk::SpinButton::new(Some(adjustment), 1.0, 0);
    field.set_numeric(true);
    field.set_width_chars(6);
    field.set_valign(gtk::Align::Center);
    a11y::set_name(&field, name);
    field
}

fn range(settings: &gio::Settings, key: &str) -> Option<(f64, f64)> {
    let range = settings.settings_schema()?.key(key).range();
    let bounds = range.child_value(1).as_variant()?;
    let bound = |index| {
        let bound = bounds.try_child_value(index)?;
        let signed = bound.get::<i32>().map(f64::from);
        signed.or(bound.get::<u32>().map(f64::from)).or(bound.get())
    };
    bound(0).zip(bound(1))
}
