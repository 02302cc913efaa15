//! A game as it was played: its setup and everything that happened, with times.
//!
//! A recording is also the saved game: playing its events gives the board back.

mod codec;
mod sequel;

pub use codec::DecodeError;
pub use sequel::Sequel;

use crate::{Action, Cell, Change, Game, LayError, Layout, Origin, Setup, Size};

/// Pointer positions count this many steps to a cell, which holds the pixels
/// of the usual 16 and 24 px replay files exactly.
pub const STEPS_PER_CELL: i32 = 48;

/// A pointer position from the board's top left, in [`STEPS_PER_CELL`]. It may be off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    /// The cell under it, if it is on a board of that size.
    pub fn cell(self, size: Size) -> Option<Cell> {
        let index = |steps: i32| steps.div_euclid(STEPS_PER_CELL).into();
        size.cell_at(index(self.x), index(self.y))
    }
}

/// What the held buttons press down under the pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hold {
    #[default]
    Nothing,
    Cell,
    Chord,
}

/// A kind of click, as statistics count them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Pointer(Point),
    Hold(Hold),
    /// A move, also one that changed nothing.
    Play(Action),
    /// A click that counts although it was off the board.
    Miss(Click),
    /// The mines were dealt, or hidden ones moved.
    Lay(Layout),
    Undo,
    /// The running clock was stopped, by a pause or by quitting.
    Pause,
    /// A hint or the odds were shown.
    Help,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// The game's clock: 0 until the first cell opens, and stopped while paused. It never falls.
    pub ms: u32,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    pub setup: Setup,
    pub events: Vec<Event>,
}

impl Kind {
    /// Does to `game` what this event did. Only a move reports a change.
    pub fn apply(&self, game: &mut Game) -> Result<Change, LayError> {
        match self {
            Kind::Play(action) => return Ok(game.play(*action)),
            Kind::Lay(layout) => game.lay(layout.clone())?,
            Kind::Undo => _ = game.undo(),
            Kind::Pointer(_) | Kind::Hold(_) | Kind::Miss(_) | Kind::Pause | Kind::Help => {}
        }
        Ok(Change::Nothing)
    }
}

impl Recording {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            events: Vec::new(),
        }
    }

    /// A game not yet begun, on mines that are already laid.
    pub fn with_layout(setup: Setup, layout: Layout) -> Self {
        Self {
            setup,
            events: vec![Event {
                ms: 0,
                kind: Kind::Lay(layout),
            }],
        }
    }

    /// Adds an event, no earlier than the last one.
    pub fn push(&mut self, ms: u32, kind: Kind) {
        let ms = ms.max(self.end_ms());
        self.events.push(Event { ms, kind });
    }

    /// The time of the last event.
    pub fn end_ms(&self) -> u32 {
        self.events.last().map_or(0, |event| event.ms)
    }

    /// The board after the last event.
    pub fn game(&self) -> Result<Game, LayError> {
        let mut game = Game::new(self.setup.spec);
        for event in &self.events {
            event.kind.apply(&mut game)?;
        }
        Ok(game)
    }

    /// The cell that was opened first.
    pub fn first_click(&self) -> Option<Cell> {
        let mut game = Game::new(self.setup.spec);
        self.events
            .iter()
            .find_map(|event| match (&event.kind, event.kind.apply(&mut game)) {
                (Kind::Play(action), Ok(Change::Opened(_))) => Some(action.cell()),
                _ => None,
            })
    }

    /// Whether a hint, the odds or Undo was used.
    pub fn was_helped(&self) -> bool {
        self.events
            .iter()
            .any(|event| matches!(event.kind, Kind::Help | Kind::Undo))
    }

    pub fn was_paused(&self) -> bool {
        self.events.iter().any(|event| event.kind == Kind::Pause)
    }

    /// Whether the game was played unhelped on a board that the player could not know.
    pub fn is_ranked(&self) -> bool {
        matches!(self.setup.origin, Origin::Random | Origin::Daily { .. }) && !self.was_helped()
    }
}
