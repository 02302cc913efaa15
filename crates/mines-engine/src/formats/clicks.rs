//! Turns mouse events into moves, by the rules that the community's programs share.
//!
//! Flags go down on the press. Cells open and chords act on the release, where the pointer then
//! is. These rules are fixed, whereas those of [`crate::mouse`] follow the player's preferences.

use super::capture::{Button, Capture, Mouse, Sample};
use super::{Damage, Replay, rules};
use crate::control::{Command, Options};
use crate::recording::{Click, Hold, Kind, Point, STEPS_PER_CELL};
use crate::{Action, Cell, Face, Game, Recording, Status};

/// A stated time that is further than this from the events is wrong, not merely rounded.
const CLOCK_TOLERANCE_MS: u32 = 1000;

pub(super) fn interpret(capture: Capture) -> Result<Replay, Damage> {
    if capture.cell_pixels == 0 {
        return Err(Damage::CellSize);
    }
    let setup = rules::setup(capture.layout.spec(), capture.rules)?;
    let mut interpreter = MouseInterpreter {
        recording: Recording::with_layout(setup, capture.layout.clone()),
        game: Game::with_layout(capture.layout),
        cell_pixels: capture.cell_pixels,
        question_marks: capture.question_marks,
        buttons: Buttons::default(),
        pointer: None,
        hold: Hold::Nothing,
        started_ms: None,
        clock_ms: 0,
    };
    for &sample in capture.samples.as_slice() {
        interpreter.feed(sample);
        if interpreter.game.status().is_over() {
            break;
        }
    }
    if !interpreter.game.status().is_over() {
        // An unfinished game lasts as long as its file, even if the pointer rests at the end.
        interpreter.record(Kind::Hold(Hold::Nothing));
    }
    let mut recording = interpreter.recording;
    // Without a stated time, the game lasted until the last event of the file.
    let last_event_ms = capture
        .samples
        .as_slice()
        .last()
        .map(|sample| sample.time_ms);
    let span_ms = last_event_ms
        .zip(interpreter.started_ms)
        .map(|(end, start)| end.saturating_sub(start));
    let is_close = |stated: &u32| stated.abs_diff(recording.end_ms()) <= CLOCK_TOLERANCE_MS;
    if let Some(stated_ms) = capture.stated_ms.or(span_ms).filter(is_close)
        && interpreter.game.status().is_over()
    {
        end_at(&mut recording, stated_ms);
    }
    let player = capture.player;
    Ok(Replay { recording, player })
}

/// Moves the last move to `end_ms`, and keeps the events before it in order.
fn end_at(recording: &mut Recording, end_ms: u32) {
    let last_ms = recording.end_ms();
    for event in recording.events.iter_mut().rev() {
        if event.ms < last_ms.min(end_ms) || last_ms == 0 {
            break;
        }
        event.ms = end_ms;
    }
}

#[derive(Default)]
struct Buttons {
    left: bool,
    right: bool,
    middle: bool,
    /// The held left button has taken part in a chord already.
    spent: bool,
    /// The left button went down with Shift.
    shifted: bool,
    /// Where the recording has the held right press, if that marked nothing.
    idle_press: Option<usize>,
}

impl Buttons {
    fn held(&mut self, button: Button) -> &mut bool {
        match button {
            Button::Left => &mut self.left,
            Button::Right => &mut self.right,
            Button::Middle => &mut self.middle,
        }
    }

    fn hold(&self) -> Hold {
        if self.middle || (self.left && self.right) {
            Hold::Chord
        } else if self.left && !self.spent {
            Hold::Cell
        } else {
            Hold::Nothing
        }
    }
}

struct MouseInterpreter {
    game: Game,
    recording: Recording,
    cell_pixels: u8,
    question_marks: bool,
    buttons: Buttons,
    pointer: Option<Point>,
    hold: Hold,
    /// The file's time at which the first cell opened.
    started_ms: Option<u32>,
    clock_ms: u32,
}

impl MouseInterpreter {
    fn feed(&mut self, sample: Sample) {
        let elapsed = |start| sample.time_ms.saturating_sub(start);
        self.clock_ms = self.started_ms.map_or(0, elapsed);
        let cell = self.point_at(sample);
        match sample.mouse {
            Mouse::Move => return,
            Mouse::Down(button) => self.press(button, cell),
            Mouse::Up(button) => self.release(button, cell),
            Mouse::Toggle(button) if *self.buttons.held(button) => self.release(button, cell),
            Mouse::Toggle(button) => self.press(button, cell),
            Mouse::BothDown => {
                self.press(Button::Left, cell);
                self.press(Button::Right, cell);
            }
            Mouse::ShiftLeftDown => {
                self.press(Button::Left, cell);
                self.buttons.shifted = true;
            }
            Mouse::EarlyFlag => self.mark(cell),
        }
        if self.game.status() != Status::Ready {
            self.started_ms.get_or_insert(sample.time_ms);
        }
        let hold = self.buttons.hold();
        if std::mem::replace(&mut self.hold, hold) != hold {
            self.record(Kind::Hold(hold));
        }
    }

    /// Moves the pointer, and returns the cell under it.
    fn point_at(&mut self, sample: Sample) -> Option<Cell> {
        let size = self.game.size();
        // Further than a cell off the board makes no difference, and could overflow.
        let pixels = i32::from(self.cell_pixels);
        let steps = |pixel: i32, cells: u16| {
            let pixel = pixel.clamp(-pixels, (i32::from(cells) + 1) * pixels);
            (pixel * STEPS_PER_CELL).div_euclid(pixels)
        };
        let point = Point {
            x: steps(sample.x, size.width()),
            y: steps(sample.y, size.height()),
        };
        if self.pointer.replace(point) != Some(point) {
            self.record(Kind::Pointer(point));
        }
        point.cell(size)
    }

    fn press(&mut self, button: Button, cell: Option<Cell>) {
        if std::mem::replace(self.buttons.held(button), true) {
            return;
        }
        match button {
            Button::Left => (self.buttons.spent, self.buttons.shifted) = (false, false),
            Button::Right if !self.buttons.left => {
                let is_idle = cell.is_none_or(|cell| self.game.is_open(cell));
                self.buttons.idle_press = is_idle.then_some(self.recording.events.len());
                self.mark(cell);
            }
            Button::Right | Button::Middle => {}
        }
    }

    fn release(&mut self, button: Button, cell: Option<Cell>) {
        if !std::mem::take(self.buttons.held(button)) {
            return;
        }
        match button {
            Button::Left if self.buttons.right => self.chord_with_both(cell),
            Button::Left if self.buttons.spent => {}
            Button::Left => self.reveal(cell),
            Button::Right if self.buttons.left => {
                self.buttons.spent = true;
                self.chord_with_both(cell);
            }
            Button::Right => self.buttons.idle_press = None,
            Button::Middle => self.chord(cell),
        }
    }

    fn reveal(&mut self, cell: Option<Cell>) {
        match cell {
            Some(cell) if self.buttons.shifted && matches!(self.game.face(cell), Face::Open(_)) => {
                self.play(Action::Chord(cell));
            }
            Some(cell) => self.play(Action::Reveal(cell)),
            None => self.record(Kind::Miss(Click::Left)),
        }
    }

    fn mark(&mut self, cell: Option<Cell>) {
        let options = Options {
            question_marks: self.question_marks,
            reveal_chords_on_numbers: false,
        };
        match cell {
            Some(cell) => self.play(Command::ToggleMark.action(&self.game, cell, options)),
            None => self.record(Kind::Miss(Click::Right)),
        }
    }

    fn chord_with_both(&mut self, cell: Option<Cell>) {
        // That press was the first half of this chord, and no click of its own.
        if let Some(index) = self.buttons.idle_press.take() {
            self.recording.events.remove(index);
        }
        self.chord(cell);
    }

    fn chord(&mut self, cell: Option<Cell>) {
        if let Some(cell) = cell {
            self.play(Action::Chord(cell));
        }
    }

    fn play(&mut self, action: Action) {
        self.game.play(action);
        self.record(Kind::Play(action));
    }

    fn record(&mut self, kind: Kind) {
        self.recording.push(self.clock_ms, kind);
    }
}
