//! The scrubber and the buttons of the viewer.

use std::time::Duration;

use adw::prelude::*;
use gtk::accessible::Property;
use shell::i18n::{gettext, gettext_f, pgettext, plain_label};
use shell::{a11y, locale};

use super::viewer::Viewer;

/// Each speed, with the decimals that it is written with.
const SPEEDS: [(f64, u8); 7] = [
    (0.1, 1),
    (0.25, 2),
    (0.5, 1),
    (1.0, 0),
    (2.0, 0),
    (4.0, 0),
    (16.0, 0),
];
const NORMAL_SPEED: u32 = 3;
const SMALL_STEP_MS: f64 = 1000.0;
const LARGE_STEP_MS: f64 = 10_000.0;

pub struct Controls {
    pub scrubber: gtk::Scale,
    pub odds: gtk::ToggleButton,
    pub bar: gtk::Box,
    row: gtk::CenterBox,
    pub play: gtk::Button,
    speed: gtk::DropDown,
    take_over: gtk::Button,
}

impl Default for Controls {
    fn default() -> Self {
        let play = button(
            "media-playback-start-symbolic",
            &pgettext("replay", "Play"),
            "replay.play",
        );
        play.set_css_classes(&["circular", "suggested-action"]);
        let take_over = gtk::Button::builder()
            .label(gettext("Play From _Here"))
            .use_underline(true)
            .action_name("replay.take-over")
            .build();
        let (speed, row) = (speed_chooser(), gtk::CenterBox::new());
        row.set_start_widget(Some(&speed));
        row.set_center_widget(Some(&transport(&play)));
        row.set_end_widget(Some(&take_over));
        let bar = gtk::Box::new(gtk::Orientation::Vertical, 6);
        bar.add_css_class("button-bar");
        bar.append(&row);
        Self {
            scrubber: scrubber(),
            odds: odds_toggle(),
            bar,
            row,
            play,
            speed,
            take_over,
        }
    }
}

impl Controls {
    pub fn connect(&self, viewer: &Viewer, length_ms: u32) {
        self.scrubber.set_range(0.0, length_ms.max(1).into());
        self.scrubber.set_increments(SMALL_STEP_MS, LARGE_STEP_MS);
        // Screen readers set the value without the signal that the pointer and the keys give.
        self.scrubber.connect_value_changed(glib::clone!(
            #[weak]
            viewer,
            move |scrubber| {
                let ms = scrubber.value().round() as u32;
                if ms != viewer.playback().ms() {
                    viewer.seek(ms);
                }
            }
        ));
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed.selected() as usize].0
    }

    pub fn show(&self, ms: u32, playing: bool) {
        self.scrubber.set_value(ms.into());
        if !playing {
            let time = locale::seconds(Duration::from_millis(ms.into()));
            self.scrubber.update_property(&[Property::ValueText(&time)]);
        }
        let (icon, name) = match playing {
            true => (
                "media-playback-pause-symbolic",
                plain_label(&gettext("_Pause")),
            ),
            false => ("media-playback-start-symbolic", pgettext("replay", "Play")),
        };
        if self.play.icon_name().as_deref() != Some(icon) {
            self.play.set_icon_name(icon);
            self.play.set_tooltip_text(Some(&name));
            a11y::set_name(&self.play, &name);
        }
    }

    /// In a narrow window, Play From Here gets a row of its own.
    pub fn set_narrow(&self, narrow: bool) {
        let is_in_row = self.row.end_widget().is_some();
        if narrow && is_in_row {
            self.row.set_end_widget(gtk::Widget::NONE);
            self.bar.append(&self.take_over);
        } else if !narrow && !is_in_row {
            self.bar.remove(&self.take_over);
            self.row.set_end_widget(Some(&self.take_over));
        }
    }
}

/// Time runs from left to right in every language, as it does in media players.
fn keep_left_to_right(widget: &impl IsA<gtk::Widget>) {
    widget.set_direction(gtk::TextDirection::Ltr);
    shell::toolkit::children(widget).for_each(|child| keep_left_to_right(&child));
}

fn button(icon: &str, name: &str, action: &str) -> gtk::Button {
    let button = a11y::icon_button(icon, name);
    button.set_action_name(Some(action));
    button.add_css_class("flat");
    // The focus stays on Play, for the space bar.
    button.set_focus_on_click(false);
    button
}

fn transport(play: &gtk::Button) -> gtk::Box {
    let buttons = [
        &button(
            "media-skip-backward-symbolic",
            &gettext("Previous Guess or Mistake"),
            "replay.previous-mark",
        ),
        &button(
            "go-previous-symbolic",
            &gettext("Previous Move"),
            "replay.previous",
        ),
        play,
        &button("go-next-symbolic", &gettext("Next Move"), "replay.next"),
        &button(
            "media-skip-forward-symbolic",
            &gettext("Next Guess or Mistake"),
            "replay.next-mark",
        ),
    ];
    let transport = gtk::Box::new(gtk::Orientation::Horizontal, 4);
    buttons
        .into_iter()
        .for_each(|button| transport.append(button));
    keep_left_to_right(&transport);
    transport
}

fn scrubber() -> gtk::Scale {
    let scrubber = gtk::Scale::builder()
        .focus_on_click(false)
        .css_classes(["horizontal", "scrubber"])
        .build();
    // Translators: The slider that moves through a replay.
    a11y::set_name(&scrubber, &gettext("Timeline"));
    keep_left_to_right(&scrubber);
    scrubber
}

fn speed_chooser() -> gtk::DropDown {
    let labels = SPEEDS.map(|(speed, places)| {
        // Translators: The speed of a replay, such as "0.5×".
        gettext_f("{speed}×", &[("speed", &locale::decimal(speed, places))])
    });
    let chooser = gtk::DropDown::from_strings(&labels.each_ref().map(String::as_str));
    chooser.set_selected(NORMAL_SPEED);
    let name = gettext("Speed");
    chooser.set_tooltip_text(Some(&name));
    a11y::name_menu_button(&chooser, &name);
    chooser
}

fn odds_toggle() -> gtk::ToggleButton {
    let name = plain_label(&gettext("Show _Odds"));
    let toggle = gtk::ToggleButton::builder()
        .label("%")
        .tooltip_text(&name)
        .action_name("replay.odds")
        .focus_on_click(false)
        .build();
    a11y::set_name(&toggle, &name);
    toggle
}
