//! The line below a board that says how the game stands.

use gtk::prelude::*;

use crate::a11y;
use crate::help::whats_this;
use crate::i18n::gettext;

/// A wrapping label in a group named "Status".
#[derive(Debug, Clone)]
pub struct StatusLine {
    group: gtk::Box,
    label: gtk::Label,
}

impl Default for StatusLine {
    fn default() -> Self {
        let label = gtk::Label::builder()
            .wrap(true)
            .wrap_mode(gtk::pango::WrapMode::WordChar)
            .justify(gtk::Justification::Center)
            .hexpand(true)
            .vexpand(true)
            .build();
        let group = a11y::group(gtk::Orientation::Vertical, &gettext("Status"));
        group.add_css_class("status-line");
        group.set_vexpand(false);
        group.append(&label);
        let explanation = gettext("The status line says how the game stands and what to do next.");
        whats_this::explain(&group, &explanation);
        Self { group, label }
    }
}

impl StatusLine {
    /// The widget to put in the window.
    pub fn widget(&self) -> &gtk::Widget {
        self.group.upcast_ref()
    }

    /// Shows plain `text`. To have it spoken too, see [`crate::toolkit::announce`].
    pub fn set(&self, text: &str) {
        if self.label.text() != text {
            self.label.set_text(text);
        }
    }
}
