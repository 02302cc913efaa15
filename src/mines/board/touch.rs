//! Taps and long presses. A finger that pans or pinches plays nothing.

use glib::clone;
use gtk::gdk;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use mines_engine::Cell;
use mines_engine::control::Command;
use mines_engine::recording::Hold;

use super::{Board, Input};

/// How far a finger may slip, in pixels, and still tap.
const SLIP: f64 = 12.0;

/// A finger that is down and may yet play a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finger {
    cell: Cell,
    on_open_cell: bool,
    flagging: bool,
}

impl Finger {
    /// A long press does what a tap does not. Either chords on a number.
    fn command(self, is_long: bool) -> Command {
        match (self.on_open_cell, self.flagging != is_long) {
            (true, _) => Command::Autoreveal,
            (false, true) => Command::ToggleMark,
            (false, false) => Command::Reveal,
        }
    }
}

impl Board {
    pub(super) fn listen_to_touch(&self) {
        let drag = gtk::GestureDrag::builder().touch_only(true).build();
        drag.connect_drag_begin(clone!(
            #[weak(rename_to = board)]
            self,
            move |_, x, y| board.finger_down([x, y])
        ));
        drag.connect_drag_update(clone!(
            #[weak(rename_to = board)]
            self,
            move |_, dx, dy| {
                if dx.hypot(dy) > SLIP {
                    board.let_go();
                }
            }
        ));
        drag.connect_drag_end(clone!(
            #[weak(rename_to = board)]
            self,
            move |drag, _, _| {
                // The gesture also ends when scrolling or pinching takes the finger over.
                if drag
                    .current_event()
                    .is_some_and(|event| event.event_type() == gdk::EventType::TouchEnd)
                {
                    board.finger_plays(false);
                }
                board.let_go();
            }
        ));
        self.add_controller(drag);

        let long_press = gtk::GestureLongPress::builder()
            .touch_only(true)
            .delay_factor(0.7)
            .build();
        long_press.connect_pressed(clone!(
            #[weak(rename_to = board)]
            self,
            move |_, _, _| board.finger_plays(true)
        ));
        self.add_controller(long_press);
    }

    fn finger_down(&self, place: [f64; 2]) {
        let Some((geometry, cell)) = self
            .geometry()
            .and_then(|geometry| Some((geometry, geometry.cell_at(place)?)))
        else {
            return;
        };
        let finger = Finger {
            cell,
            on_open_cell: self.imp().game().borrow().is_open(cell),
            flagging: self.flagging(),
        };
        self.imp().finger.set(Some(finger));
        self.set_cursor_shown(false);
        self.emit_input(Input::Pointer(geometry.point_at(place)));
        self.preview(Some(cell), Some(finger.command(false)));
    }

    fn finger_plays(&self, is_long: bool) {
        let Some(finger) = self.imp().finger.take() else {
            return;
        };
        self.show_hold(None, Hold::Nothing);
        self.emit_input(Input::Command(finger.command(is_long), finger.cell));
        if is_long {
            self.ripple(finger.cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_toggle_swaps_tap_and_long_press() {
        let commands = |on_open_cell, flagging| {
            [false, true].map(|is_long| {
                Finger {
                    cell: Cell::default(),
                    on_open_cell,
                    flagging,
                }
                .command(is_long)
            })
        };
        assert_eq!(
            commands(false, false),
            [Command::Reveal, Command::ToggleMark]
        );
        assert_eq!(
            commands(false, true),
            [Command::ToggleMark, Command::Reveal]
        );
        assert_eq!(commands(true, true), [Command::Autoreveal; 2]);
    }
}
