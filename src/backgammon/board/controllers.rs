//! Feeds GTK's events to the pointer and the keyboard cursor.

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;
use gtk::gdk::{self, Key, ModifierType};

use super::cursor::{Cursor, Direction};
use super::pointer::Pointer;
use super::{Board, Input, Spot, now};

impl Board {
    pub(super) fn add_controllers(&self) {
        let drag = gtk::GestureDrag::new();
        drag.connect_drag_begin(clone!(
            #[weak(rename_to = board)]
            self,
            move |_, x, y| board.pressed(x, y)
        ));
        drag.connect_drag_update(clone!(
            #[weak(rename_to = board)]
            self,
            move |drag, dx, dy| {
                if let Some((x, y)) = drag.start_point() {
                    board.dragged(drag, x + dx, y + dy);
                }
            }
        ));
        drag.connect_drag_end(clone!(
            #[weak(rename_to = board)]
            self,
            move |drag, dx, dy| {
                if let Some((x, y)) = drag.start_point() {
                    board.released(x + dx, y + dy);
                }
            }
        ));
        drag.connect_cancel(clone!(
            #[weak(rename_to = board)]
            self,
            move |_, _| board.cancel_drag()
        ));
        self.add_controller(ignore_other_fingers(&drag));
        self.add_controller(drag);

        let secondary = gtk::GestureClick::builder()
            .button(gdk::BUTTON_SECONDARY)
            .build();
        secondary.connect_pressed(clone!(
            #[weak(rename_to = board)]
            self,
            move |click, _, x, y| {
                board.secondary_click(click.upcast_ref(), x, y);
            }
        ));
        self.add_controller(secondary);

        let hold = gtk::GestureLongPress::builder().touch_only(true).build();
        hold.connect_pressed(clone!(
            #[weak(rename_to = board)]
            self,
            move |_, _, _| {
                let pointer = &board.imp().pointer;
                pointer.set(pointer.get().rested());
            }
        ));
        self.add_controller(hold);

        let keys = gtk::EventControllerKey::new();
        let board = self.downgrade();
        keys.connect_key_pressed(move |_, key, _, modifiers| {
            board
                .upgrade()
                .is_some_and(|board| board.key_pressed(key, modifiers))
                .into()
        });
        self.add_controller(keys);
    }

    fn pressed(&self, x: f64, y: f64) {
        let imp = self.imp();
        let pointer = Pointer::press(
            &self.geometry(),
            &imp.scene.borrow(),
            self.fit().to_board(x, y),
        );
        imp.pointer.set(pointer);
        imp.cursor_shown.set(false);
        if let Pointer::Pressed {
            spot: spot @ Spot::Point(_),
            ..
        } = pointer
        {
            imp.cursor.set(Cursor::at(spot));
        }
        self.focus_cursor();
    }

    fn dragged(&self, drag: &gtk::GestureDrag, x: f64, y: f64) {
        let imp = self.imp();
        let (pointer, input) = imp
            .pointer
            .get()
            .moved(&imp.scene.borrow(), self.fit().to_board(x, y));
        imp.pointer.set(pointer);
        if let Some(input) = input {
            drag.set_state(gtk::EventSequenceState::Claimed);
            self.report(input);
        }
        self.queue_draw();
    }

    fn released(&self, x: f64, y: f64) {
        let imp = self.imp();
        let pointer = imp.pointer.take();
        let input = pointer.release(
            &self.geometry(),
            &imp.scene.borrow(),
            self.fit().to_board(x, y),
        );
        self.let_go(pointer, input);
    }

    fn cancel_drag(&self) {
        let pointer = self.imp().pointer.take();
        let from = pointer.held().map(|held| Spot::at(held.side, held.from));
        self.let_go(pointer, from.map(|from| Input::Drop { from, to: from }));
    }

    /// Reports `input`, and sends the held checker home unless that made it move.
    fn let_go(&self, pointer: Pointer, input: Option<Input>) {
        let imp = self.imp();
        imp.released.set(pointer.held());
        if let Some(input) = input {
            self.report(input);
        }
        if let Some(held) = imp.released.take() {
            let mut motion = imp.motion.borrow_mut();
            motion.length = self.move_time();
            motion.put_back(&imp.scene.borrow(), held, now());
        }
        self.animate();
    }

    fn secondary_click(&self, gesture: &gtk::Gesture, x: f64, y: f64) {
        let spot = self
            .geometry()
            .spot_at(&self.imp().scene.borrow(), self.fit().to_board(x, y));
        if let Some(spot) = spot {
            gesture.set_state(gtk::EventSequenceState::Claimed);
            self.cancel_drag();
            self.report(Input::SecondaryClick(spot));
        }
    }

    fn key_pressed(&self, key: Key, modifiers: ModifierType) -> bool {
        if modifiers.intersects(ModifierType::CONTROL_MASK | ModifierType::ALT_MASK) {
            return false;
        }
        let shift = modifiers.contains(ModifierType::SHIFT_MASK);
        let spot = self.imp().cursor.get().spot;
        match key {
            Key::Left | Key::KP_Left => self.move_cursor(Direction::Left),
            Key::Right | Key::KP_Right => self.move_cursor(Direction::Right),
            Key::Up | Key::KP_Up => self.move_cursor(Direction::Up),
            Key::Down | Key::KP_Down => self.move_cursor(Direction::Down),
            Key::Home | Key::KP_Home => self.move_cursor(Direction::First),
            Key::End | Key::KP_End => self.move_cursor(Direction::Last),
            Key::space | Key::Return | Key::KP_Enter if self.cursor_spot().is_some() => {
                self.report(if shift {
                    Input::SecondaryClick(spot)
                } else {
                    Input::Click(spot)
                });
            }
            Key::Menu if self.cursor_spot().is_some() => self.report(Input::SecondaryClick(spot)),
            _ => return false,
        }
        true
    }

    fn move_cursor(&self, direction: Direction) {
        let imp = self.imp();
        imp.cursor.set(
            imp.cursor
                .get()
                .moved(&self.geometry(), &imp.scene.borrow(), direction),
        );
        imp.cursor_shown.set(true);
        self.focus_cursor();
    }
}

/// A gesture ends when it sees a second finger, so it must not see one.
fn ignore_other_fingers(drag: &gtk::GestureDrag) -> gtk::EventControllerLegacy {
    let gate = gtk::EventControllerLegacy::new();
    gate.set_propagation_phase(gtk::PropagationPhase::Capture);
    let drag = drag.clone();
    gate.connect_event(move |_, event| {
        (event.event_type() == gdk::EventType::TouchBegin && drag.is_active()).into()
    });
    gate
}
