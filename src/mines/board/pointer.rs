//! Feeds the mouse's events to its state machine, and the outcome to the board.

use glib::clone;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{gdk, graphene};
use mines_engine::control::Command;
use mines_engine::mouse::Button;
use mines_engine::recording::{Click, Hold};
use mines_engine::{Action, Cell};

use super::{Board, Input};
use crate::model::Settings;

impl Board {
    pub(super) fn listen_to_mouse(&self) {
        // A second button cancels GestureClick, so chords need the raw events.
        let events = gtk::EventControllerLegacy::new();
        events.connect_event(clone!(
            #[weak(rename_to = board)]
            self,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_, event| board.mouse_event(event)
        ));
        self.add_controller(events);

        let crossing = gtk::EventControllerMotion::new();
        crossing.connect_leave(clone!(
            #[weak(rename_to = board)]
            self,
            move |_| board.point_at(None)
        ));
        self.add_controller(crossing);
    }

    /// Forgets held buttons and fingers, whose release may never come.
    pub fn let_go(&self) {
        self.imp().mouse.borrow_mut().reset();
        self.imp().finger.take();
        self.show_hold(None, Hold::Nothing);
    }

    fn mouse_event(&self, event: &gdk::Event) -> glib::Propagation {
        use gdk::EventType::{ButtonPress, ButtonRelease, GrabBroken, MotionNotify};
        let kind = event.event_type();
        if kind == GrabBroken {
            self.let_go();
        }
        let is_mouse = matches!(kind, ButtonPress | ButtonRelease | MotionNotify)
            && !event.is_pointer_emulated();
        let Some((place, geometry)) = self
            .place_of(event)
            .zip(self.geometry())
            .filter(|_| is_mouse)
        else {
            return glib::Propagation::Proceed;
        };
        let cell = geometry.cell_at(place);
        self.imp().pointer_place.set(Some(place));
        self.emit_input(Input::Pointer(geometry.point_at(place)));
        // The state is from before the event: with no button in it, any release was lost.
        let buttons = gdk::ModifierType::BUTTON1_MASK
            | gdk::ModifierType::BUTTON2_MASK
            | gdk::ModifierType::BUTTON3_MASK;
        // Not so in a motion that GTK makes up after a layout. That has no time, and its
        // state may be newer than a release that is still on its way.
        if !event.modifier_state().intersects(buttons) && event.time() != gdk::CURRENT_TIME {
            self.imp().mouse.borrow_mut().reset();
        }
        let input = match button(event) {
            Some(button) if kind == ButtonPress => self.press(button, cell, event.modifier_state()),
            Some(button) => self.release(button, cell),
            None => None,
        };
        self.point_at(cell);
        input.into_iter().for_each(|input| self.emit_input(input));
        // A click beside the cells is the window's, which has a menu there.
        (kind == ButtonPress && cell.is_some()).into()
    }

    fn press(&self, button: Button, cell: Option<Cell>, held: gdk::ModifierType) -> Option<Input> {
        let is_open = self.imp().game().borrow().is_open(cell?);
        self.grab_focus();
        self.hand_to_pointer();
        let mut bindings = Settings::default().bindings();
        if self.flagging() {
            std::mem::swap(&mut bindings.left, &mut bindings.right);
        }
        // For touchpads, whose other buttons are awkward.
        if held.contains(gdk::ModifierType::CONTROL_MASK) {
            bindings.left = Some(Command::ToggleFlag);
        } else if held.contains(gdk::ModifierType::SHIFT_MASK) {
            bindings.left = Some(Command::Autoreveal);
        }
        let (command, cell) = self
            .imp()
            .mouse
            .borrow_mut()
            .press(button, cell, is_open, bindings)?;
        Some(Input::Command(command, cell))
    }

    fn release(&self, button: Button, cell: Option<Cell>) -> Option<Input> {
        let mut mouse = self.imp().mouse.borrow_mut();
        let was_revealing = mouse.pending() == Some(Command::Reveal);
        match mouse.release(button, cell) {
            Some((command, cell)) => Some(Input::Command(command, cell)),
            None => {
                (was_revealing && mouse.pending().is_none()).then_some(Input::Miss(Click::Left))
            }
        }
    }

    fn point_at(&self, cell: Option<Cell>) {
        let pending = self.imp().mouse.borrow().pending();
        self.preview(cell, pending);
    }

    /// Presses down what `pending` would open at `cell`.
    pub(super) fn preview(&self, cell: Option<Cell>, pending: Option<Command>) {
        let action = |(command, cell): (Command, Cell)| {
            command.action(
                &self.imp().game().borrow(),
                cell,
                Settings::default().options(),
            )
        };
        let hold = match pending.zip(cell).map(action) {
            Some(Action::Chord(_)) => Hold::Chord,
            Some(Action::Reveal(_)) => Hold::Cell,
            Some(Action::Mark(..)) | None => Hold::Nothing,
        };
        self.show_hold(cell, hold);
    }

    /// Where `event` happened, in the board's coordinates.
    fn place_of(&self, event: &gdk::Event) -> Option<[f64; 2]> {
        let ((x, y), native) = (event.position()?, self.native()?);
        let (left, top) = native.surface_transform();
        let point = native.compute_point(
            self,
            &graphene::Point::new((x - left) as f32, (y - top) as f32),
        )?;
        Some([point.x().into(), point.y().into()])
    }
}

fn button(event: &gdk::Event) -> Option<Button> {
    match event.downcast_ref::<gdk::ButtonEvent>()?.button() {
        gdk::BUTTON_PRIMARY => Some(Button::Left),
        gdk::BUTTON_MIDDLE => Some(Button::Middle),
        gdk::BUTTON_SECONDARY => Some(Button::Right),
        _ => None,
    }
}
