//! The table of what a player and the computer have won from each other.

use gtk::prelude::*;
use records::backgammon::{History, Tally};
use shell::i18n::gettext;
use shell::{a11y, locale};

const COLUMN_CHARS: i32 = 11;

fn figures(tally: &Tally) -> [u64; 6] {
    [
        tally.tournaments,
        tally.games,
        tally.plain_points,
        tally.gammon_points,
        tally.backgammon_points,
        tally.total_points(),
    ]
}

pub fn table(name: &str, history: &History) -> gtk::Box {
    let titles = [
        gettext("Tournaments won"),
        gettext("Games won"),
        gettext("Points from plain wins"),
        gettext("Points from gammons"),
        gettext("Points from backgammons"),
        gettext("Total points"),
    ];

    let table = a11y::group(gtk::Orientation::Vertical, &gettext("History"));
    table.set_css_classes(&["card", "history"]);
    let computer = gettext("Computer");
    let heading = row("", [name, &computer]);
    heading.add_css_class("heading");
    table.append(&heading);
    for (title, (own, other)) in titles.iter().zip(
        figures(&history.player)
            .into_iter()
            .zip(figures(&history.computer)),
    ) {
        let (own, other) = (locale::integer(own), locale::integer(other));
        let row = row(title, [&own, &other]);
        row.set_focusable(true);
        a11y::set_description(&row, &format!("{name} {own}, {computer} {other}"));
        table.append(&gtk::Separator::new(gtk::Orientation::Horizontal));
        table.append(&row);
    }
    table
        .last_child()
        .inspect(|total| total.add_css_class("heading"));
    table
}

fn row(title: &str, cells: [&str; 2]) -> gtk::Box {
    let row = a11y::group(gtk::Orientation::Horizontal, title);
    row.set_spacing(10);
    let title = gtk::Label::builder()
        .label(title)
        .wrap(true)
        .wrap_mode(gtk::pango::WrapMode::WordChar);
    row.append(&title.xalign(0.0).hexpand(true).build());
    for cell in cells {
        let label = gtk::Label::builder()
            .label(cell)
            .xalign(1.0)
            .css_classes(["numeric"])
            .width_chars(COLUMN_CHARS)
            .max_width_chars(COLUMN_CHARS);
        let label = label.ellipsize(gtk::pango::EllipsizeMode::End).build();

        row.append(&label);
    }
    row
}
