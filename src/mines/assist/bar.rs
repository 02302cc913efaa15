//! The strip below the board in which hints and verdicts are read.

use gtk::prelude::*;
use shell::a11y;
use shell::help::whats_this;
use shell::i18n::{gettext, pgettext};

use super::lesson::Lead;

/// Long lines are hard to read, and would put the button far from the text.
const MAX_WIDTH: i32 = 760;

pub struct Bar {
    clamp: adw::Clamp,
    label: gtk::Label,
    next: gtk::Button,
    close: gtk::Button,
}

impl Default for Bar {
    fn default() -> Self {
        let label = gtk::Label::builder()
            .wrap(true)
            .wrap_mode(gtk::pango::WrapMode::WordChar)
            .xalign(0.0)
            .hexpand(true)
            .margin_start(6)
            .build();
        let next = gtk::Button::builder().action_name("win.hint").build();
        let close = a11y::icon_button("window-close-symbolic", &gettext("Close Hint"));
        close.add_css_class("flat");

        let row = a11y::group(gtk::Orientation::Horizontal, &gettext("Advice"));

        row.set_spacing(6);
        row.append(&label);
        for button in [&next, &close] {
            // The keyboard stays with the board.
            button.set_focus_on_click(false);
            button.set_valign(gtk::Align::Center);

            row.append(button);
        }
        whats_this::explain(
            &row,
            &gettext("Hints appear here step by step, and so does the verdict on a lost game."),
        );
        let clamp = adw::Clamp::builder()
            .child(&row)
            .maximum_size(MAX_WIDTH)
            .tightening_threshold(MAX_WIDTH)
            .margin_start(6)
            .margin_end(6)
            .margin_bottom(3)
            .visible(false)
            .build();
        Self {
            clamp,
            label,
            next,
            close,
        }
    }
}

impl Bar {
    pub fn widget(&self) -> &adw::Clamp {
        &self.clamp
    }

    pub fn connect_close(&self, close: impl Fn() + 'static) {
        self.close.connect_clicked(move |_| close());
    }

    pub fn is_open(&self) -> bool {
        self.clamp.is_visible()
    }

    pub fn has_focus(&self) -> bool {
        self.next.has_focus() || self.close.has_focus()
    }

    /// Shows `text`, and a button to the next step if there is one.
    pub fn say(&self, text: &str, next: Option<Lead>) {
        // The bar never shrinks while it is open, or the board would shift under the pointer.
        if self.is_open() {
            self.label.set_height_request(self.label.height());
        }
        self.label.set_text(text);
        self.next.set_visible(next.is_some());
        if let Some(lead) = next {
            self.next.set_label(&match lead {
                Lead::Next => pgettext("hint", "Next"),
                Lead::ShowMe => gettext("Show Me"),
                Lead::Why => gettext("Why?"),
                Lead::Again => pgettext("hint", "Hint"),
            });
        }
        self.clamp.set_visible(true);
    }

    pub fn close(&self) {
        self.clamp.set_visible(false);
        self.label.set_height_request(-1);
    }
}
