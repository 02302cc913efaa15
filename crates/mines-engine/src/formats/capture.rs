//! What every replay format decodes to: a board, and what the mouse did on it.

use super::{Damage, MAX_EVENTS, Player};
use crate::{Cell, Layout, Size};

pub(super) struct Capture {
    pub layout: Layout,
    pub cell_pixels: u8,
    pub question_marks: bool,
    /// The mode, numbered as in EVF.
    pub rules: u16,
    /// The game's time by the program's own clock, in formats that get it right.
    pub stated_ms: Option<u32>,
    pub samples: Samples,
    pub player: Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Button {
    Left,
    Right,
    Middle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mouse {
    Move,
    Down(Button),
    Up(Button),
    /// A flag that stood before the recording began.
    EarlyFlag,
    /// Whichever of left and right was up went down.
    BothDown,
    /// The button went down if it was up, and up if it was down.
    Toggle(Button),
    ShiftLeftDown,
}

/// A mouse event, in pixels from the board's top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sample {
    pub mouse: Mouse,
    pub time_ms: u32,
    pub x: i32,
    pub y: i32,
}

/// No more than [`MAX_EVENTS`] samples.
#[derive(Default)]
pub(super) struct Samples(Vec<Sample>);

impl Mouse {
    /// The events of EVF in the order of their codes, from 1. RMV has the first seven.
    const CODED: [Self; 12] = [
        Self::Move,
        Self::Down(Button::Left),
        Self::Up(Button::Left),
        Self::Down(Button::Right),
        Self::Up(Button::Right),
        Self::Down(Button::Middle),
        Self::Up(Button::Middle),
        Self::EarlyFlag,
        Self::BothDown,
        Self::Toggle(Button::Left),
        Self::Toggle(Button::Right),
        Self::Toggle(Button::Middle),
    ];

    pub fn from_code(code: u8) -> Result<Self, Damage> {
        let event = Self::CODED.get(usize::from(code).wrapping_sub(1));
        event.copied().ok_or(Damage::Event(code))
    }

    pub fn code(self) -> u8 {
        let place = Self::CODED.iter().position(|&event| event == self);
        place.expect("only events of EVF should be written") as u8 + 1
    }
}

impl Samples {
    pub fn check_count(count: usize) -> Result<(), Damage> {
        if count > MAX_EVENTS {
            return Err(Damage::TooManyEvents);
        }
        Ok(())
    }

    pub fn push(&mut self, sample: Sample) -> Result<(), Damage> {
        Self::check_count(self.0.len() + 1)?;
        self.0.push(sample);
        Ok(())
    }

    pub fn as_slice(&self) -> &[Sample] {
        &self.0
    }
}

/// A layout from a list of mines, each a column and a row.
pub(super) fn layout(
    width: usize,
    height: usize,
    mines: impl Iterator<Item = [u8; 2]>,
) -> Result<Layout, Damage> {
    let size = size(width, height)?;
    let mines: Option<Vec<Cell>> = mines
        .map(|[x, y]| size.cell_at(x.into(), y.into()))
        .collect();
    let mines = mines.ok_or(Damage::MineOutside)?;
    let count = mines.len();
    counted(Layout::new(size, mines).ok(), count)
}

pub(super) fn size(width: usize, height: usize) -> Result<Size, Damage> {
    Size::new(width, height).map_err(|_| Damage::Size { width, height })
}

/// Checks a layout, which is `None` if it came out all mines, against the count in its file.
pub(super) fn counted(layout: Option<Layout>, mines: usize) -> Result<Layout, Damage> {
    let layout = layout.ok_or(Damage::NoSafeCell)?;
    if layout.spec().mines() != mines {
        return Err(Damage::MineCount);
    }
    Ok(layout)
}
