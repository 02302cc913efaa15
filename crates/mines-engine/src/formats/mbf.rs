//! MBF: a board's width, height and list of mines.

use super::bytes::Reader;
use super::capture::layout;
use super::{Damage, Format, Part, WriteError, byte_sides};
use crate::Layout;

pub(super) fn read(bytes: &[u8]) -> Result<Layout, Damage> {
    let mut reader = Reader::new(bytes);
    let [width, height] = reader.array()?;
    let mines = reader.u16()?;
    if u32::from(mines) > u32::from(width) * u32::from(height) {
        return Err(Damage::Misnamed);
    }
    reader.enter(Part::Mines);
    let cells = reader.pairs(mines)?;
    if !reader.rest().is_empty() {
        return Err(Damage::MineCount);
    }
    layout(width.into(), height.into(), cells.iter().copied())
}

pub(super) fn write(layout: &Layout) -> Result<Vec<u8>, WriteError> {
    let mut bytes = byte_sides(layout, Format::Mbf)?.to_vec();
    // With a byte for each side, the count and the cells fit as well.
    bytes.extend((layout.spec().mines() as u16).to_be_bytes());
    bytes.extend(layout.mines().flat_map(|mine| [mine.x as u8, mine.y as u8]));
    Ok(bytes)
}
