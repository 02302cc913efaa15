//! Turns presses and releases of three buttons into commands.
//!
//! A mark goes down on the press. A cell opens on the release, where the
//! pointer then is. Left plus right chords, whatever each does alone.

use crate::Cell;
use crate::control::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// What each button does; `None` is nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bindings {
    pub left: Option<Command>,
    pub middle: Option<Command>,
    pub right: Option<Command>,
}

impl Default for Bindings {
    fn default() -> Self {
        Self {
            left: Some(Command::Reveal),
            middle: Some(Command::Autoreveal),
            right: Some(Command::ToggleMark),
        }
    }
}

impl Bindings {
    fn of(self, button: Button) -> Option<Command> {
        match button {
            Button::Left => self.left,
            Button::Middle => self.middle,
            Button::Right => self.right,
        }
    }
}

/// What a held button will do when it is let go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Held {
    #[default]
    Up,
    Spent,
    AtPointer(Command),
    /// A marking press on an open cell. It changes nothing, and counts as a
    /// click only if it does not turn out to be the first half of a chord.
    Idle(Command, Cell),
}

#[derive(Clone, Debug, Default)]
pub struct Mouse {
    buttons: [Held; 3],
    chording: bool,
}

impl Mouse {
    /// `cell` is under the pointer, and `is_open` says whether it is open.
    pub fn press(
        &mut self,
        button: Button,
        cell: Option<Cell>,
        is_open: bool,
        bindings: Bindings,
    ) -> Option<(Command, Cell)> {
        if self.buttons[button as usize] != Held::Up {
            return None;
        }
        let partner = match button {
            Button::Left => Some(Button::Right),
            Button::Right => Some(Button::Left),
            Button::Middle => None,
        };
        self.buttons[button as usize] = Held::Spent;
        if let Some(partner) = partner.filter(|&partner| self.buttons[partner as usize] != Held::Up)
        {
            self.buttons[partner as usize] = Held::Spent;
            self.chording = true;
            return None;
        }
        let command = bindings.of(button)?;
        self.buttons[button as usize] = match command.is_marking() {
            false => Held::AtPointer(command),
            true if is_open => Held::Idle(command, cell?),
            true => return Some((command, cell?)),
        };
        None
    }

    /// `cell` is under the pointer; `None` is off the board.
    pub fn release(&mut self, button: Button, cell: Option<Cell>) -> Option<(Command, Cell)> {
        match std::mem::take(&mut self.buttons[button as usize]) {
            Held::Spent if button != Button::Middle && std::mem::take(&mut self.chording) => {
                Some((Command::Autoreveal, cell?))
            }
            Held::Up | Held::Spent => None,
            Held::AtPointer(command) => Some((command, cell?)),
            Held::Idle(command, pressed) => Some((command, pressed)),
        }
    }

    /// Forgets every held button, as when the focus is lost.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// What letting go would do at the pointer, for the pressed look.
    pub fn pending(&self) -> Option<Command> {
        if self.chording {
            return Some(Command::Autoreveal);
        }
        self.buttons.iter().find_map(|held| match held {
            Held::AtPointer(command) => Some(*command),
            _ => None,
        })
    }
}
