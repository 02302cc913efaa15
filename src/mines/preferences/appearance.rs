//! The Appearance page: themes, colours and the size of cells.

use adw::prelude::*;
use shell::i18n::{gettext, pgettext};
use shell::preferences::{PreferencesWindow, Rows, group};

use super::colors;

pub fn groups(window: &PreferencesWindow, rows: &Rows) -> [adw::PreferencesGroup; 3] {
    let style = [
        rows.choice("theme", &gettext("Theme"), "", themes()),
        rows.choice("pocket-theme", &gettext("Pocket theme"), "", themes()),
        rows.color_scheme(),
    ];
    [group("", style), colors::group(window), cell_size(rows)]
}

fn themes() -> [(&'static str, String); 4] {
    [
        ("modern", pgettext("theme", "Modern")),
        ("classic", pgettext("theme", "Classic")),
        ("color-blind", pgettext("theme", "Colour-blind")),
        ("lcd", pgettext("theme", "Pocket LCD")),
    ]
}

fn cell_size(rows: &Rows) -> adw::PreferencesGroup {
    let fit = rows.switch("fit-window", &gettext("Fit the window"), "");
    let fixed = rows.slider("cell-size", &gettext("Size in pixels"));
    let only_when_fixed = rows.settings().bind("fit-window", &fixed, "sensitive");
    only_when_fixed.get().invert_boolean().build();
    group(&gettext("Cell Size"), [fit, fixed])
}
