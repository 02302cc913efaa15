//! The middle of the window: the board, or the Resume button that stands in for it.

use std::cell::OnceCell;

use adw::prelude::*;
use mines_engine::Level;
use shell::i18n::gettext;

use super::pad;
use crate::board::Board;
use crate::session::Session;

/// The parts that few games need are made when they first show.
pub struct Stage {
    column: gtk::Box,
    board: Board,
    scroller: gtk::ScrolledWindow,
    resume: OnceCell<gtk::Button>,
    pad: OnceCell<gtk::Box>,
}

impl Stage {
    pub fn new(board: &Board) -> Self {
        let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
        let scroller = board.scrolled();
        scroller.add_css_class("stage");
        column.append(&scroller);
        Self {
            column,
            board: board.clone(),
            scroller,
            resume: OnceCell::new(),
            pad: OnceCell::new(),
        }
    }

    pub fn widget(&self) -> &gtk::Widget {
        self.column.upcast_ref()
    }

    /// A paused board is made invisible, which hides it from screen readers too.
    pub fn update(&self, session: &Session) {
        let paused = session.is_paused();
        let is_pocket = session.setup().spec == Level::Pocket.spec();
        self.board.set_cursor_pinned(is_pocket);
        self.board.let_go();
        self.scroller.set_visible(!paused);
        self.reveal(&self.pad, is_pocket && !paused, pad::build);
        self.reveal(&self.resume, paused, resume_button);
        match self.resume.get().filter(|_| paused) {
            Some(resume) => resume.grab_focus(),
            None => self.board.grab_focus(),
        };
    }

    fn reveal<W: IsA<gtk::Widget>>(&self, part: &OnceCell<W>, visible: bool, build: fn() -> W) {
        if visible && part.get().is_none() {
            self.column.append(part.get_or_init(build));
        }
        if let Some(part) = part.get() {
            part.set_visible(visible);
        }
    }
}

fn resume_button() -> gtk::Button {
    let button = gtk::Button::with_mnemonic(&gettext("_Resume"));
    button.set_action_name(Some("win.pause"));
    button.set_halign(gtk::Align::Center);
    button.set_valign(gtk::Align::Center);
    button.set_vexpand(true);
    button.add_css_class("pill");
    button.add_css_class("suggested-action");
    button
}
