//! Taps and long presses. Either plays when the finger lifts, since until then
//! it may turn into a pan or a pinch, which play nothing.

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
    is_long: bool,
}

impl Finger {
    /// A long press does what a tap does not. Either chords on a number.
    fn command(self) -> Command {
        match (self.on_open_cell, self.flagging != self.is_long) {
            (true, _) => Command::Autoreveal,
            (false, true) => Command::ToggleMark,
            (false, false) => Command::Reveal,
        }
    }

    /// Its cell, once it has been down for long.
    pub fn long_pressed(self) -> Option<Cell> {
        self.is_long.then_some(self.cell)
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
                    board.finger_plays();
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
            move |_, _, _| board.finger_rests()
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
        // The finger only stops it.
        if self.is_gliding() {
            return;
        }
        let finger = Finger {
            cell,
            is_long: false,
            on_open_cell: self.imp().game().borrow().is_open(cell),
            flagging: self.flagging(),
        };
        self.imp().finger.set(Some(finger));
        self.hand_to_pointer();
        self.emit_input(Input::Pointer(geometry.point_at(place)));
        self.preview(Some(cell), Some(finger.command()));
    }

    fn finger_rests(&self) {
        if let Some(mut finger) = self.imp().finger.get() {
            finger.is_long = true;
            self.imp().finger.set(Some(finger));
            self.preview(Some(finger.cell), Some(finger.command()));
            self.queue_draw();
        }
    }

    fn finger_plays(&self) {
        if let Some(finger) = self.imp().finger.take() {
            self.show_hold(None, Hold::Nothing);
            self.emit_input(Input::Command(finger.command(), finger.cell));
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
                    is_long,
                }
                .command()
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
