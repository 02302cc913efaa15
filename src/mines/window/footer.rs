//! What lies below the board: the status line, and whatever has more to say.

use std::cell::OnceCell;

use gtk::prelude::*;
use mines_engine::Status;
use shell::StatusLine;
use shell::i18n::gettext;

use super::status;
use crate::session::Session;

pub struct Footer {
    column: gtk::Box,
    status: StatusLine,
    cancel: OnceCell<gtk::Button>,
}

impl Default for Footer {
    fn default() -> Self {
        let (column, status) = (
            gtk::Box::new(gtk::Orientation::Vertical, 0),
            StatusLine::default(),
        );
        column.add_css_class("footer");
        column.append(status.widget());
        Self {
            column,
            status,
            cancel: OnceCell::new(),
        }
    }
}

impl Footer {
    pub fn widget(&self) -> &gtk::Box {
        &self.column
    }

    pub fn update(&self, session: &Session) {
        self.status.set(&status::line(session));
        if session.status().is_over() {
            self.column.add_css_class("over");
        } else {
            self.column.remove_css_class("over");
        }
        if let Some(cancel) = self.cancel.get().filter(|_| !session.is_dealing()) {
            cancel.set_visible(false);
        }
    }

    /// Offers to stop a first deal that is taking its time.
    pub fn offer_cancel(&self, session: &Session) {
        let cancel = self.cancel.get_or_init(|| {
            let button = gtk::Button::with_label(&gettext("Stop Dealing"));
            button.set_action_name(Some("win.cancel-deal"));
            button.set_halign(gtk::Align::Center);
            button.set_focus_on_click(false);
            self.column
                .insert_child_after(&button, Some(self.status.widget()));
            button
        });
        cancel.set_visible(session.is_dealing() && session.status() == Status::Ready);
    }
}
