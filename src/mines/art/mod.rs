//! The vector art of Mines, painted with cairo for the screen, pictures and paper.

mod diagram;
mod glyphs;
pub mod icons;
mod lcd;
mod letters;
mod look;
mod notes;
mod pen;
pub mod smiley;
mod tiles;

use mines_engine::{Cell, Face, Game, Level, Status};

use crate::model::hints::{Highlight, Letter, Odds};
pub use diagram::Diagram;
pub use letters::{ROOMY, letter_markup};
pub use look::{COLOR_KEYS, Look, Theme};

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
    pub letter: Option<Letter>,
    /// A number that has all its flags, and is to step back.
    pub is_dim: bool,
}

impl From<Face> for Tile {
    fn from(face: Face) -> Self {
        Self {
            face,
            contact: Contact::None,
            odds: None,
            highlight: None,
            letter: None,
            is_dim: false,
        }
    }
}

/// Paints `tile` in the square from (0, 0) to (`side`, `side`). Edges fall on
/// whole units, so they are crisp where a unit is a pixel.
pub fn paint_tile(cr: &cairo::Context, look: &Look, tile: Tile, side: f64) {
    let pen = pen::Pen::new(cr, side);
    let look = &if tile.is_dim {
        look.dimmed()
    } else {
        look.clone()
    };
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
