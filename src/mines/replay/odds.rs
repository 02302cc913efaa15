//! The odds overlay of the viewer.

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::task::Task;

use super::viewer::Viewer;
use crate::assist;

impl Viewer {
    pub(super) fn toggle_odds(&self) {
        let imp = self.imp();
        imp.wants_odds.set(!imp.wants_odds.get());
        imp.controls.odds.set_active(imp.wants_odds.get());
        self.update_odds();
    }

    /// Has the odds catch up with the board. One position is solved at a time, so dragging the
    /// scrubber over a huge board does not pile up work.
    pub(super) fn update_odds(&self) {
        let (imp, game) = (self.imp(), self.film().shown.borrow());
        if !imp.wants_odds.get() || game.status().is_over() {
            imp.solving.take();
            return imp.board.set_odds(Vec::new());
        }
        if imp.solving.borrow().is_some() {
            return;
        }
        let (position, state) = (game.position(), imp.shown_state.get());
        let solved = glib::clone!(
            #[weak(rename_to = viewer)]
            self,
            move |odds| {
                let imp = viewer.imp();
                imp.solving.take();
                if imp.shown_state.get() == state {
                    imp.board.set_odds(odds);
                } else {
                    imp.board.set_odds(Vec::new());
                    viewer.update_odds();
                }
            }
        );
        let solve = move |_: &_| assist::overlay(&position);
        imp.solving.replace(Some(Task::spawn(solve, solved)));
    }
}
