//! A button for each colour of the board, under a live preview.

use std::cell::Cell;
use std::rc::Rc;

use adw::prelude::*;
use gtk::gdk;
use mines_engine::{Level, Spec};
use shell::i18n::{gettext, gettext_f, pgettext};
use shell::preferences::PreferencesWindow;
use shell::{a11y, toolkit};

use crate::art::Look;
use crate::handbook::Diagram;
use crate::settings;

const PREVIEW: Diagram = Diagram(&["12345678", ".F?W*X00"]);
const PREVIEW_SIDE: i32 = 34;

/// The widgets that show one look.
struct Swatches {
    /// The board whose theme is shown: Pocket has a theme of its own.
    spec: Rc<Cell<Spec>>,
    preview: gtk::DrawingArea,
    buttons: Vec<gtk::Widget>,
    reset: gtk::Button,
    /// Set while the buttons are being told their colours, which is no choice of the player's.
    refreshing: Rc<Cell<bool>>,
}

pub fn group(window: &PreferencesWindow) -> adw::PreferencesGroup {
    let spec = Rc::new(Cell::new(settings::spec()));
    let refreshing = Rc::new(Cell::new(false));
    let grid = gtk::FlowBox::builder()
        .selection_mode(gtk::SelectionMode::None)
        .homogeneous(true)
        .min_children_per_line(2)
        .max_children_per_line(5)
        .build();
    let buttons = keys().zip(names()).map(|(key, name)| {
        window.track(&settings::get(), key);
        let button = color_button(key, &name, refreshing.clone());
        grid.append(&labelled(&button, &name));
        button
    });
    let swatches = Swatches {
        preview: preview(spec.clone()),
        buttons: buttons.collect(),
        reset: reset_button(),
        spec,
        refreshing,
    };

    let card = gtk::Box::new(gtk::Orientation::Vertical, 0);
    card.add_css_class("card");
    card.append(&swatches.preview);
    card.append(&grid);
    grid.set_margin_bottom(12);
    let group = shell::preferences::group(&gettext("Colours"), [card]);
    group.set_header_suffix(Some(&swatches.reset));
    swatches.keep_current(&group);
    group
}

impl Swatches {
    fn keep_current(self, owner: &adw::PreferencesGroup) {
        let swatches = Rc::new(self);
        for (key, level) in [("theme", Level::Easy), ("pocket-theme", Level::Pocket)] {
            let (swatches, is_first_call) = (swatches.clone(), Cell::new(true));
            shell::settings::watch(&settings::get(), Some(key), owner, move |_, _| {
                if !is_first_call.replace(false) {
                    swatches.spec.set(level.spec());
                }
            });
        }
        let on_style = swatches.clone();
        toolkit::watch_appearance(owner, move |_| on_style.refresh());
        shell::settings::watch(&settings::get(), None, owner, move |_, _| {
            swatches.refresh()
        });
    }

    fn refresh(&self) {
        self.refreshing.set(true);
        let mut look = Look::current(self.spec.get());
        for (button, (_, color)) in self.buttons.iter().zip(look.colors_mut()) {
            button.set_property("rgba", gdk::RGBA::from(*color));
        }
        self.refreshing.set(false);
        let is_changed = |key| !settings::get().string(key).is_empty();
        self.reset.set_sensitive(keys().any(is_changed));
        self.preview.queue_draw();
    }
}

fn keys() -> impl Iterator<Item = &'static str> {
    let mut look = Look::current(settings::spec());
    let keys: Vec<_> = look.colors_mut().map(|(key, _)| key).collect();
    keys.into_iter()
}

/// In the order of [`keys`].
fn names() -> impl Iterator<Item = String> {
    let number = |digit: u8| gettext_f("Number {digit}", &[("digit", &digit.to_string())]);
    (1..=8).map(number).chain([
        pgettext("colour of", "Flag"),
        gettext("Explosion"),
        gettext("Wrong flag"),
        gettext("Covered cell"),
        gettext("Open cell"),
    ])
}

fn color_button(key: &'static str, name: &str, refreshing: Rc<Cell<bool>>) -> gtk::Widget {
    let button = toolkit::color_button(name);
    button.set_halign(gtk::Align::Center);
    button.connect_notify_local(Some("rgba"), move |button, _| {
        if !refreshing.get() {
            let color: gdk::RGBA = button.property("rgba");
            shell::settings::store(&settings::get(), key, color.to_string());
        }
    });
    button
}

fn labelled(button: &gtk::Widget, name: &str) -> gtk::FlowBoxChild {
    let label = gtk::Label::builder()
        .label(name)
        .css_classes(["caption"])
        .wrap(true)
        .max_width_chars(10)
        .justify(gtk::Justification::Center)
        .build();
    let column = gtk::Box::new(gtk::Orientation::Vertical, 3);
    column.append(button);
    column.append(&label);
    let child = gtk::FlowBoxChild::builder()
        .child(&column)
        .focusable(false)
        .build();
    a11y::set_name(&child, name);
    child
}

fn preview(spec: Rc<Cell<Spec>>) -> gtk::DrawingArea {
    let (width, height) = PREVIEW.size(PREVIEW_SIDE);
    let area = gtk::DrawingArea::builder()
        .accessible_role(gtk::AccessibleRole::Img)
        .content_width(width)
        .content_height(height)
        .halign(gtk::Align::Center)
        .margin_top(12)
        .margin_bottom(12)
        .build();
    a11y::set_name(&area, &gettext("Preview"));
    area.set_draw_func(move |_, cr, _, _| {
        PREVIEW.paint(cr, &Look::current(spec.get()), PREVIEW_SIDE);
    });
    area
}

fn reset_button() -> gtk::Button {
    let button = a11y::icon_button("edit-undo-symbolic", &gettext("Use the Theme’s Colours"));
    button.add_css_class("flat");
    button.connect_clicked(|_| keys().for_each(|key| settings::get().reset(key)));
    button
}
