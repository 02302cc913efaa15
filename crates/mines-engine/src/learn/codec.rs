//! An exercise as bytes.

use super::{Exercise, Task};
use crate::{Cell, Layout, Mark, Size};

const VERSION: u8 = 1;
const TASKS: [Task; 4] = [Task::Flag, Task::Reveal, Task::Chord, Task::Guess];

const MINE: u8 = 1;
const OPEN: u8 = 2;
const FLAG: u8 = 4;
const PLACE: u8 = 8;

impl Exercise {
    /// The version, the task, the width as two bytes with the low one first, and a byte a cell.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (game, size) = (self.game(), self.game().size());
        let task = TASKS.iter().position(|&task| task == self.task());
        let byte = |cell| {
            let is_mine = game.layout().is_some_and(|layout| layout.is_mine(cell));
            u8::from(is_mine) * MINE
                + u8::from(game.is_open(cell)) * OPEN
                + u8::from(game.mark(cell) == Some(Mark::Flag)) * FLAG
                + u8::from(self.place() == Some(cell)) * PLACE
        };
        [VERSION, task.unwrap_or_default() as u8]
            .into_iter()
            .chain(size.width().to_le_bytes())
            .chain(size.cells().map(byte))
            .collect()
    }

    /// Whether `bytes` come from a later version, which may be able to read them.
    pub fn is_newer(bytes: &[u8]) -> bool {
        bytes.first().is_some_and(|&version| version > VERSION)
    }

    /// `None` if the bytes are damaged, or of another version.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&[VERSION, task, low, high], cells) = bytes.split_first_chunk()? else {
            return None;
        };
        let width = usize::from(u16::from_le_bytes([low, high]));
        let size = Size::new(width, cells.len().checked_div(width)?).ok();
        let size = size.filter(|size| size.area() == cells.len())?;
        let with = |bit: u8| {
            let has_bit = move |&cell: &Cell| cells[size.index(cell)] & bit != 0;
            size.cells().filter(has_bit)
        };
        let layout = Layout::new(size, with(MINE)).ok()?;
        let exercise = Self::build(layout, with(OPEN), with(FLAG), with(PLACE).next())?;
        let task = *TASKS.get(usize::from(task))?;
        ((task == Task::Guess) == (exercise.task() == Task::Guess))
            .then(|| exercise.with_task(task))
    }
}
