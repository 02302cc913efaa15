//! A board as a PNG picture.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use cairo::{Context, Format, ImageSurface};
use mines_engine::{Face, Game};

use shell::paint::Color;

use crate::art::{self, Look};

const LARGEST_CELL: i32 = 48;
/// Cells shrink to keep the longer side within this many pixels.
const LONGEST_SIDE: i32 = 6000;

pub fn png(game: &Game, look: &Look) -> Result<Vec<u8>, cairo::IoError> {
    let size = game.size();
    let (columns, rows) = (i32::from(size.width()), i32::from(size.height()));
    let side = (LONGEST_SIDE / columns.max(rows)).min(LARGEST_CELL);
    let picture = ImageSurface::create(Format::Rgb24, columns * side, rows * side)?;
    let cr = Context::new(&picture)?;
    // A million cells show a dozen faces, so each is painted once and copied.
    let mut tiles = HashMap::new();
    for cell in size.cells() {
        let face = art::shown_face(game, cell);
        let tile = match tiles.entry(face) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(tile(look, face, side)?),
        };
        let [x, y] = [cell.x, cell.y].map(|index| f64::from(i32::from(index) * side));
        cr.set_source_surface(&*tile, x, y)?;
        cr.rectangle(x, y, side.into(), side.into());
        cr.fill()?;
    }
    let mut bytes = Vec::new();
    picture.write_to_png(&mut bytes)?;
    Ok(bytes)
}

fn tile(look: &Look, face: Face, side: i32) -> Result<ImageSurface, cairo::Error> {
    let tile = ImageSurface::create(Format::Rgb24, side, side)?;
    let cr = Context::new(&tile)?;
    // The gaps between cells take the place of the window behind the board.
    let is_light = look.open.contrast(Color::BLACK) > look.open.contrast(Color::WHITE);
    let grey = if is_light { 1.0 } else { 0.12 };
    cr.set_source_rgb(grey, grey, grey);
    cr.paint()?;
    art::paint_tile(&cr, look, face.into(), side.into());
    Ok(tile)
}
