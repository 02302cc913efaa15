//! A game's figures, side by side with their captions.

use std::time::Duration;

use gtk::prelude::*;
use mines_engine::playback::Figures;
use shell::a11y;
use shell::i18n::{gettext, gettext_f, pgettext};
use shell::locale::{decimal, integer, percent, seconds};

/// Stands for a figure that does not exist, such as a speed over no time.
pub const NO_VALUE: &str = "–";

/// A value above its caption, which a screen reader reads as one.
#[derive(Clone)]
pub struct Tile {
    widget: gtk::FlowBoxChild,
    column: gtk::Box,
    value: gtk::Label,
    caption: String,
}

impl Tile {
    pub fn new(caption: String) -> Self {
        let value = gtk::Label::builder().css_classes(["figure"]).build();
        let below = gtk::Label::builder()
            .label(&caption)
            .css_classes(["caption", "dim-label"]);
        let column = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .valign(gtk::Align::Center)
            .build();
        column.append(&value);
        column.append(&below.build());
        let widget = gtk::FlowBoxChild::builder().child(&column).build();
        Self {
            widget,
            column,
            value,
            caption,
        }
    }

    fn explained(caption: String, explanation: &str) -> Self {
        let tile = Self::new(caption);
        tile.widget.set_tooltip_text(Some(explanation));
        tile
    }

    pub fn set(&self, value: &str) {
        if self.value.text() != value {
            self.value.set_text(value);
            // Translators: A caption and its value, such as "Efficiency: 85%".
            let name = gettext_f(
                "{name}: {value}",
                &[("name", &self.caption), ("value", value)],
            );
            a11y::set_name(&self.widget, &name);
        }
    }
}

/// Lays out tiles in a row, which wraps where it must.
pub fn flow(tiles: &[Tile]) -> gtk::FlowBox {
    let flow = gtk::FlowBox::builder()
        .selection_mode(gtk::SelectionMode::None)
        .min_children_per_line(2)
        .build();
    set_narrow(&flow, false);
    a11y::set_name(&flow, &gettext("Figures"));
    tiles.iter().for_each(|tile| flow.insert(&tile.widget, -1));
    flow
}

/// Six tiles look better as two rows of three than as a long row and a short one.
pub fn set_narrow(flow: &gtk::FlowBox, narrow: bool) {
    flow.set_max_children_per_line(if narrow { 3 } else { 6 });
}

#[derive(Clone)]
pub struct FiguresRow {
    flow: gtk::FlowBox,
    tiles: [Tile; 6],
}

impl Default for FiguresRow {
    fn default() -> Self {
        let tiles = [
            Tile::new(gettext("Time")),
            // Translators: Players everywhere use this abbreviation as it is.
            Tile::explained(
                gettext("3BV"),
                &gettext("The fewest clicks that clear the board without flags"),
            ),
            // Translators: 3BV a second, a measure of speed.
            Tile::new(gettext("3BV/s")),
            // Translators: The caption of three counts of clicks. A chord opens the neighbours of a number.
            Tile::new(gettext("Left + Right + Chord")),
            Tile::explained(
                gettext("Efficiency"),
                &gettext("Solved 3BV divided by clicks"),
            ),
            Tile::new(pgettext("noun", "Flags")),
        ];
        let flow = flow(&tiles);
        flow.set_halign(gtk::Align::Center);
        flow.add_css_class("figures");
        Self { flow, tiles }
    }
}

impl FiguresRow {
    pub fn widget(&self) -> &gtk::FlowBox {
        &self.flow
    }

    pub fn set_narrow(&self, narrow: bool) {
        set_narrow(&self.flow, narrow);
    }

    /// Puts each caption before its value, where height is scarce.
    pub fn put_on_one_line(&self) {
        for Tile { column, value, .. } in &self.tiles {
            column.set_orientation(gtk::Orientation::Horizontal);
            column.set_spacing(5);
            column.reorder_child_after(value, column.last_child().as_ref());
        }
    }

    pub fn show(&self, figures: &Figures) {
        let bbbv = match figures.won {
            true => integer(figures.bbbv),
            false => format!("{}/{}", integer(figures.solved_bbbv), integer(figures.bbbv)),
        };
        let values = [
            seconds(Duration::from_millis(figures.time_ms.into())),
            bbbv,
            speed(figures),
            [figures.left, figures.right, figures.chords]
                .map(integer)
                .join(" + "),
            efficiency(figures),
            match figures.no_flags {
                true => pgettext("flags", "None"),
                false => pgettext("flags", "Used"),
            },
        ];
        self.tiles
            .iter()
            .zip(values)
            .for_each(|(tile, value)| tile.set(&value));
    }
}

pub fn speed(figures: &Figures) -> String {
    figures
        .bbbv_per_second()
        .map_or(NO_VALUE.into(), |speed| decimal(speed, 2))
}

pub fn efficiency(figures: &Figures) -> String {
    figures
        .efficiency()
        .map_or(NO_VALUE.into(), |share| percent(share, 0))
}
