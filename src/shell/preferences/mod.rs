//! The preferences dialog, and rows for it that are bound to settings.
//!
//! A game subclasses [`Preferences`], and its template sets `pages`. A row there names
//! its `key`, of the game's schema or the shell's, and needs no code:
//!
//! ```xml
//! <object class="ParlourSwitchRow">
//!   <property name="key">sound</property>
//!   <property name="title" translatable="yes">Sound</property>
//! </object>
//! ```

mod choice_row;
mod dialog;
mod entry_row;
mod number_row;
mod slider_row;
mod switch_row;

use gtk::prelude::*;

pub use choice_row::ChoiceRow;
pub use dialog::{Preferences, PreferencesImpl};
pub use entry_row::EntryRow;
pub use number_row::NumberRow;
pub use slider_row::SliderRow;
pub use switch_row::SwitchRow;

#[allow(deprecated)]
pub use crate::deprecated::preferences::{PreferencesWindow, Rows, group, present};

/// The `<choices>` of a key, or the two ends of its `<range>`.
fn range(settings: &gio::Settings, key: &str) -> Vec<glib::Variant> {
    let range = settings
        .settings_schema()
        .map(|schema| schema.key(key).range());
    let values = range.and_then(|range| range.child_value(1).as_variant());
    values
        .map(|values| values.iter().collect())
        .unwrap_or_default()
}

/// Gives `adjustment` the range of a number key, and binds its value to the key.
fn bind_number(settings: &gio::Settings, key: &str, adjustment: &gtk::Adjustment) {
    let number = |bound: &glib::Variant| {
        let signed = bound.get::<i32>().map(f64::from);
        signed.or(bound.get::<u32>().map(f64::from)).or(bound.get())
    };
    let bounds: Vec<f64> = range(settings, key).iter().filter_map(number).collect();
    let [lower, upper] = bounds[..] else {
        panic!("{key} should have a range");
    };
    adjustment.configure(lower, lower, upper, 1.0, 10.0, 0.0);
    settings.bind(key, adjustment, "value").build();
}
