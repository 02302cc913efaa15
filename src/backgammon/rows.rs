//! Pages, lists and tables that the lobby, the review and the dice statistics are made of.

use adw::prelude::*;
use backgammon_engine::rules::{Match, PerSide, Side};
use gtk::Orientation::Vertical;
use gtk::pango::WrapMode;
use shell::i18n::gettext;
use shell::{a11y, toast};

use crate::{board, words};

const PAGE_WIDTH: i32 = 680;

/// `parts` below one another, scrolling, and no wider than is easy to read.
pub fn page(parts: &[&gtk::Widget]) -> gtk::ScrolledWindow {
    let column = gtk::Box::builder()
        .orientation(Vertical)
        .spacing(18)
        .margin_top(18)
        .margin_bottom(18)
        .margin_start(12)
        .margin_end(12)
        .build();
    parts.iter().for_each(|part| column.append(*part));
    scrolled(
        &adw::Clamp::builder()
            .child(&column)
            .maximum_size(PAGE_WIDTH)
            .tightening_threshold(PAGE_WIDTH)
            .build(),
    )
}

/// `child`, scrolling up and down to follow the focus.
pub fn scrolled(child: &impl IsA<gtk::Widget>) -> gtk::ScrolledWindow {
    let viewport = gtk::Viewport::builder()
        .child(child)
        .scroll_to_focus(true)
        .build();
    gtk::ScrolledWindow::builder()
        .child(&viewport)
        .hscrollbar_policy(gtk::PolicyType::Never)
        .vexpand(true)
        .build()
}

/// Plain text that wraps.
pub fn text(text: &str, classes: &[&str]) -> gtk::Label {
    let label = gtk::Label::builder()
        .label(text)
        .xalign(0.0)
        .wrap(true)
        .wrap_mode(WrapMode::WordChar)
        .build();
    classes.iter().for_each(|class| label.add_css_class(class));
    label
}

/// `content` below a heading, and above a note unless that is empty.
pub fn section(title: &str, content: &impl IsA<gtk::Widget>, note: &str) -> gtk::Widget {
    let group = a11y::group(Vertical, title);
    group.set_spacing(9);
    group.append(&text(title, &["heading"]));
    group.append(content);
    if !note.is_empty() {
        group.append(&text(note, &["caption", "dim-label"]));
    }
    group.upcast()
}

pub fn list() -> gtk::ListBox {
    let list = gtk::ListBox::builder()
        .selection_mode(gtk::SelectionMode::None)
        .css_classes(["boxed-list"])
        .build();
    // Without a name, GTK 4.8 has a screen reader say the type's.
    a11y::set_name(&list, "");
    list
}

/// A row with a value in the text style `class`, and a button that copies it.
pub fn copyable(title: &str, value: &str, class: &str) -> gtk::ListBoxRow {
    let lines = gtk::Box::builder()
        .orientation(Vertical)
        .spacing(2)
        .hexpand(true)
        .build();
    lines.append(&text(title, &["caption", "dim-label"]));
    let label = text(value, &[class, "numeric"]);
    let unbroken = gtk::pango::AttrList::new();
    unbroken.insert(gtk::pango::AttrInt::new_insert_hyphens(false));
    label.set_attributes(Some(&unbroken));
    lines.append(&label);

    let button = a11y::icon_button("edit-copy-symbolic", &gettext("Copy"));
    a11y::set_description(&button, &format!("{title} {value}"));
    button.set_valign(gtk::Align::Center);
    button.add_css_class("flat");
    let value = value.to_owned();
    button.connect_clicked(move |button| {
        button.clipboard().set_text(&value);
        toast::show(button, &gettext("Copied"));
    });
    let line = padded();
    line.append(&lines);
    line.append(&button);
    let row = gtk::ListBoxRow::builder()
        .child(&line)
        .activatable(false)
        .focusable(false)
        .build();
    a11y::set_name(&row, title);
    row
}

/// The inside of a row.
pub fn padded() -> gtk::Box {
    gtk::Box::builder()
        .spacing(9)
        .margin_top(9)
        .margin_bottom(9)
        .margin_start(12)
        .margin_end(12)
        .build()
}

/// A table with a column for each player, `first` on the left.
pub fn comparison(
    play: &Match,
    first: Side,
    figures: Vec<(String, PerSide<String>)>,
) -> gtk::ListBox {
    let (table, sides) = (list(), [first, first.other()]);
    let add = |cells: [gtk::Widget; 3], spoken: String| {
        let line = padded();
        line.set_homogeneous(true);
        cells.iter().for_each(|cell| line.append(cell));
        let row = gtk::ListBoxRow::builder()
            .child(&line)
            .activatable(false)
            .build();
        a11y::set_name(&row, &spoken);
        table.append(&row);
    };
    let [left, right] = sides.map(|side| {
        let head = gtk::Box::new(Vertical, 3);
        let (icon, name) = (board::checker_icon(side, 20), words::name(play, side));
        icon.set_halign(gtk::Align::End);
        head.append(&icon);
        let name = text(&name, &["heading"]);
        name.set_xalign(1.0);
        name.set_justify(gtk::Justification::Right);
        head.append(&name);
        head.upcast()
    });
    add(
        [adw::Bin::new().upcast(), left, right],
        sides.map(|side| words::name(play, side)).join(", "),
    );
    for (title, values) in figures {
        let [left, right] = sides.map(|side| {
            let label = text(&values[side], &["numeric"]);
            label.set_xalign(1.0);
            label.set_justify(gtk::Justification::Right);
            label.upcast()
        });
        let spoken = sides
            .map(|side| words::attributed(play, side, &values[side]))
            .join(", ");
        add(
            [text(&title, &[]).upcast(), left, right],
            format!("{title}, {spoken}"),
        );
    }
    table
}
