//! The Custom page: the size and the mines of the custom level.

use adw::prelude::*;
use shell::i18n::{gettext, pgettext};
use shell::preferences::{Rows, group};
use shell::{a11y, toolkit};

use crate::{settings, words};

pub fn groups(rows: &Rows) -> [adw::PreferencesGroup; 2] {
    let size = [
        rows.slider("custom-columns", &gettext("Columns")),
        rows.slider("custom-rows", &gettext("Rows")),
        // Translators: The share of cells that hold a mine, in percent.
        // xgettext:no-c-format
        rows.slider("custom-density", &gettext("Mine density (%)")),
        mine_count(rows),
    ];
    let size = group(&gettext("Custom Game"), size);
    shell::settings::watch(rows.settings(), None, &size, |size, _| {
        let dimensions = words::dimensions(settings::custom_spec());
        size.set_description(Some(&glib::markup_escape_text(&dimensions)));
    });
    [size, group("", [play_button()])]
}

/// The density again, for those who want an exact number.
fn mine_count(rows: &Rows) -> gtk::Widget {
    let title = pgettext("how many", "Mines");
    let count = gtk::Adjustment::default();
    shell::settings::watch(rows.settings(), None, &count, |count, _| {
        let spec = settings::custom_spec();
        let most = spec.size().area() - 1;
        count.configure(spec.mines() as f64, 1.0, most as f64, 1.0, 10.0, 0.0);
    });
    count.connect_value_changed(|count| {
        let spec = settings::custom_spec();
        if count.value() as usize != spec.mines() {
            let density = count.value() * 100.0 / spec.size().area() as f64;
            shell::settings::store(&settings::get(), "custom-density", density);
        }
    });
    let field = gtk::SpinButton::new(Some(&count), 1.0, 0);
    field.set_numeric(true);
    field.set_width_chars(6);
    field.set_valign(gtk::Align::Center);
    a11y::set_name(&field, &title);
    let row = rows.custom("custom-density", &title, "");
    row.set_focusable(false);
    row.add_suffix(&field);
    row.upcast()
}

fn play_button() -> gtk::Button {
    let button = gtk::Button::with_mnemonic(&gettext("_Play Custom Game"));
    button.set_halign(gtk::Align::Center);
    button.add_css_class("pill");
    button.connect_clicked(|button| {
        let game = toolkit::window_of(button).and_then(|window| window.transient_for());
        button.activate_action("preferences.ok", None).ok();
        if let Some(game) = game {
            let level = settings::CUSTOM_LEVEL.to_variant();
            game.activate_action("win.level", Some(&level)).ok();
        }
    });
    button
}
