//! The vector art of Mines, painted with cairo for the screen, pictures and paper.

mod glyphs;
pub mod icons;
mod lcd;
mod look;
mod notes;
mod pen;
pub mod smiley;
mod tiles;

use mines_engine::{Cell, Face, Game, Level, Status};

pub use look::{Look, Theme};
pub use pen::Color;

/// A covered cell's chance of holding a mine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Odds {
    Safe,
    Mine,
    /// From 1 to 99: only a certainty is shown as one.
    Percent {
        value: u8,
        exact: bool,
    },
}

impl Odds {
    /// The odds of a cell that is neither certainly safe nor certainly a mine.
    pub fn uncertain(probability: f64, exact: bool) -> Self {
        Odds::Percent {
            value: (probability * 100.0).round().clamp(1.0, 99.0) as u8,
            exact,
        }
    }
}

/// Why a cell is pointed out. Each has a shape of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Highlight {
    /// A number to look at.
    Clue,
    /// A covered cell that a reason speaks of.
    Area,
    Safe,
    Mine,
    /// What would follow from a supposition, which is no proof.
    SupposedSafe,
    SupposedMine,
    /// Where a fixed board is meant to be started.
    Start,
}

/// What the pointer does to a covered cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Contact {
    #[default]
    None,
    Hovered,
    Pressed,
}

/// All that decides how one cell looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub face: Face,
    pub contact: Contact,
    pub odds: Option<Odds>,
    pub highlight: Option<Highlight>,
}

impl From<Face> for Tile {
    fn from(face: Face) -> Self {
        Self {
            face,
            contact: Contact::None,
            odds: None,
            highlight: None,
        }
    }
}

/// Paints `tile` in the square from (0, 0) to (`side`, `side`). Edges fall on
/// whole units, so they are crisp where a unit is a pixel.
pub fn paint_tile(cr: &cairo::Context, look: &Look, tile: Tile, side: f64) {
    let pen = pen::Pen::new(cr, side);
    match look.theme {
        Theme::Lcd => lcd::paint(&pen, look, tile),
        _ => tiles::paint(&pen, look, tile),
    }
    notes::paint(&pen, look, tile);
}

/// What `cell` shows. The Pocket game uncovers every cell after a loss.
pub fn shown_face(game: &Game, cell: Cell) -> Face {
    match game.face(cell) {
        covered @ (Face::Covered | Face::Question)
            if game.status() == Status::Lost && game.spec() == Level::Pocket.spec() =>
        {
            game.layout()
                .and_then(|layout| layout.number(cell))
                .map_or(covered, Face::Open)
        }
        face => face,
    }
}
