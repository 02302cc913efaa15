//! Turns moves into the standard mouse events that would have made them.
//!
//! A game thus exports alike whether it was played by keys, by touch or with remapped buttons.

use crate::formats::WriteError;
use crate::formats::capture::Button::{Left, Right};
use crate::formats::capture::Mouse::{Down, Move, Up};
use crate::formats::capture::{Mouse, Sample};
use crate::recording::{Click, Hold, Kind, Point, STEPS_PER_CELL};
use crate::{Action, Cell, Game, Mark, Recording, Status};

pub(super) const CELL_PIXELS: u8 = 24;
const PIXELS: i32 = CELL_PIXELS as i32;

/// The events of a click: those of the press, then those of the release.
struct Gesture(&'static [Mouse], &'static [Mouse]);

const LEFT_CLICK: Gesture = Gesture(&[Down(Left)], &[Up(Left)]);
/// A flag goes down on the press, so none of it can come early.
const RIGHT_CLICK: Gesture = Gesture(&[], &[Down(Right), Up(Right)]);
const CHORD: Gesture = Gesture(&[Down(Left), Down(Right)], &[Up(Right), Up(Left)]);

pub(super) fn perform(recording: &Recording) -> Result<Vec<Sample>, WriteError> {
    if recording
        .events
        .iter()
        .any(|event| event.kind == Kind::Undo)
    {
        return Err(WriteError::Undone);
    }
    let mut simulator = MouseSimulator {
        game: Game::new(recording.setup.spec),
        samples: Vec::new(),
        position: None,
        time_ms: 0,
        pressed_at: None,
    };
    for event in &recording.events {
        simulator.time_ms = event.ms;
        simulator.follow(&event.kind)?;
        if simulator.game.status().is_over() {
            break;
        }
    }
    match simulator.game.status() {
        Status::Ready => return Err(WriteError::NotPlayed),
        // Only its last event says how long an unfinished game lasted.
        Status::Playing => simulator.samples.push(simulator.sample(Move)),
        Status::Won | Status::Lost => {}
    }
    Ok(simulator.samples)
}

struct MouseSimulator {
    game: Game,
    samples: Vec<Sample>,
    /// The pointer, in pixels.
    position: Option<(i32, i32)>,
    time_ms: u32,
    /// Where among the samples the player's own press began, and when and where that was.
    pressed_at: Option<(usize, Sample)>,
}

impl MouseSimulator {
    fn follow(&mut self, kind: &Kind) -> Result<(), WriteError> {
        let has_begun = self.game.status() != Status::Ready;
        match kind {
            Kind::Lay(layout) if has_begun && Some(layout) != self.game.layout() => {
                return Err(WriteError::Redealt);
            }
            Kind::Play(action) if !has_begun => self.prepare(*action),
            Kind::Miss(click) if !has_begun && self.has_flags() => self.miss(*click),
            _ if !has_begun => {}
            Kind::Play(action) => self.play(*action),
            Kind::Miss(click) => self.miss(*click),
            Kind::Pointer(point) => self.move_to(self.pixels(*point)),
            Kind::Hold(Hold::Nothing) => {}
            Kind::Hold(_) => self.note_press(),
            Kind::Lay(_) | Kind::Undo | Kind::Pause | Kind::Help => {}
        }
        kind.apply(&mut self.game).or(Err(WriteError::Redealt))?;
        Ok(())
    }

    fn has_flags(&self) -> bool {
        self.game.mines_left() < self.game.spec().mines() as i64
    }

    /// A move on a board with no open cell. Clicks there count only while a flag stands.
    fn prepare(&mut self, action: Action) {
        let opens = !self.game.targets(action).is_empty();
        match action {
            _ if opens || self.toggles_flag(action) => self.play(action),
            _ if !self.has_flags() => {}
            // After an early click on a flag, ms_toollib takes the button to be still held.
            Action::Reveal(_) => self.miss(Click::Left),
            _ => self.play(action),
        }
    }

    fn toggles_flag(&self, action: Action) -> bool {
        let Action::Mark(cell, mark) = action else {
            return false;
        };
        let is_flag = |mark| mark == Mark::Flag;
        self.game
            .mark(cell)
            .is_some_and(|before| is_flag(before) != is_flag(mark))
    }

    fn play(&mut self, action: Action) {
        let cell = action.cell();
        let gesture = match action {
            _ if !self.game.size().contains(cell) => return,
            Action::Reveal(_) => LEFT_CLICK,
            Action::Chord(_) => CHORD,
            Action::Mark(..) if self.toggles_flag(action) || self.game.is_open(cell) => RIGHT_CLICK,
            // Other programs know no question marks: the click must count, and change nothing.
            Action::Mark(..) => return self.miss(Click::Right),
        };
        if self.cell_under_pointer() != Some(cell) {
            let centre = |index: u16| i32::from(index) * PIXELS + PIXELS / 2;
            self.move_to((centre(cell.x), centre(cell.y)));
        }
        self.click(gesture);
    }

    fn miss(&mut self, click: Click) {
        let back = self.position;
        self.move_to(self.off_board());
        self.click(match click {
            Click::Left => LEFT_CLICK,
            Click::Right => RIGHT_CLICK,
        });
        self.move_to(back.unwrap_or(self.off_board()));
    }

    fn note_press(&mut self) {
        if self.cell_under_pointer().is_some() {
            self.pressed_at = Some((self.samples.len(), self.sample(Move)));
        }
    }

    fn click(&mut self, Gesture(press, release): Gesture) {
        let now = self.sample(Move);
        let (index, then) = self.pressed_at.take().unwrap_or((self.samples.len(), now));
        let press = press.iter().map(|&mouse| Sample { mouse, ..then });
        self.samples.splice(index..index, press);
        self.samples
            .extend(release.iter().map(|&mouse| Sample { mouse, ..now }));
    }

    fn move_to(&mut self, position: (i32, i32)) {
        if self.position.replace(position) != Some(position) {
            self.samples.push(self.sample(Move));
        }
    }

    fn sample(&self, mouse: Mouse) -> Sample {
        let (x, y) = self.position.unwrap_or(self.off_board());
        let time_ms = self.time_ms;
        Sample {
            mouse,
            time_ms,
            x,
            y,
        }
    }

    /// The one position that stands for everywhere off the board.
    fn off_board(&self) -> (i32, i32) {
        let size = self.game.size();
        (
            i32::from(size.width()) * PIXELS,
            i32::from(size.height()) * PIXELS,
        )
    }

    fn pixels(&self, point: Point) -> (i32, i32) {
        let scale = |steps: i32| steps.div_euclid(STEPS_PER_CELL / PIXELS);
        let (x, y) = (scale(point.x), scale(point.y));
        let (width, height) = self.off_board();
        if (0..width).contains(&x) && (0..height).contains(&y) {
            (x, y)
        } else {
            (width, height)
        }
    }

    fn cell_under_pointer(&self) -> Option<Cell> {
        let (x, y) = self.position?;
        self.game
            .size()
            .cell_at((x / PIXELS).into(), (y / PIXELS).into())
    }
}
