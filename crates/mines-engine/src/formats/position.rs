//! A position as text: a line a row, with `0` to `8` for an open cell and `.` for a covered
//! one. A first line such as `30x16x99` gives the columns, the rows and the mines.

use super::text_rows;
use crate::{Level, Position, Size, Spec, SpecError};

/// Why a text is no position. Rows count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    #[error("there is no position")]
    Empty,
    #[error("row {row} holds {found:?}, which is neither a number from 0 to 8 nor '.'")]
    Character { row: usize, found: char },
    #[error("row {row} is not as long as the first")]
    Ragged { row: usize },
    #[error("the first line gives another size than the rows have")]
    OtherSize,
    #[error(transparent)]
    Spec(#[from] SpecError),
}

/// Reads a position, and says whether the text gave its mine count. If not, it has that of
/// the level of its size, or else as many as a sixth of its cells.
///
/// Flags (`F`), question marks and `H` for "hidden" count as covered.
pub fn read_position(text: &str) -> Result<(Position, bool), PositionError> {
    let mut rows = text_rows(text.as_bytes());
    let heading = rows.first().and_then(|row| heading(row));
    rows.drain(..usize::from(heading.is_some()));
    let width = rows.first().ok_or(PositionError::Empty)?.chars().count();
    let mut cells = Vec::new();
    for (symbols, row) in rows.iter().zip(1..) {
        for found in symbols.chars() {
            cells.push(match found {
                '0'..='8' => Some(found as u8 - b'0'),
                '.' | '?' | 'F' | 'f' | 'H' | 'h' => None,
                _ => return Err(PositionError::Character { row, found }),
            });
        }
        if cells.len() != row * width {
            return Err(PositionError::Ragged { row });
        }
    }
    let size = Size::new(width, rows.len())?;
    let level = Level::ALL.into_iter().find(|it| it.spec().size() == size);
    let mines = match heading {
        Some([columns, lines, mines]) if (columns, lines) == (width, rows.len()) => mines,
        Some(_) => return Err(PositionError::OtherSize),
        None => level.map_or(size.area() / 6, |level| level.spec().mines()),
    };
    let position = Position::new(Spec::new(size, mines)?, cells);
    Ok((position, heading.is_some()))
}

/// The text that [`read_position`] reads, with its first line.
pub fn write_position(position: &Position) -> String {
    let (size, mines) = (position.size(), position.spec().mines());
    let mut text = format!("{}x{}x{mines}\n", size.width(), size.height());
    for row in position.cells().chunks(size.width().into()) {
        let symbol = |cell: &Option<u8>| cell.map_or('.', |number| char::from(b'0' + number));
        text.extend(row.iter().map(symbol).chain(['\n']));
    }
    text
}

fn heading(row: &str) -> Option<[usize; 3]> {
    let numbers = row.split(['x', 'X', '×']).map(|it| it.parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_reads_back_and_may_leave_out_its_mines() {
        let (position, has_count) = read_position(" 3 x 2 x 2\r\n1 F H\r\n\r\n1?.").unwrap();
        assert!(has_count);
        assert_eq!(write_position(&position), "3x2x2\n1..\n1..\n");
        let (easy, has_count) = read_position(&"........\n".repeat(8)).unwrap();
        assert_eq!((easy.spec(), has_count), (Level::Easy.spec(), false));
    }

    #[test]
    fn a_bad_position_names_its_fault() {
        let fault = |text| read_position(text).unwrap_err();
        assert_eq!(fault(" \n"), PositionError::Empty);
        assert_eq!(fault("2x2x1"), PositionError::Empty);
        let (row, found) = (2, '9');
        assert_eq!(fault("1.\n.9"), PositionError::Character { row, found });
        assert_eq!(fault("1.\n..."), PositionError::Ragged { row });
        assert_eq!(fault("3x2x1\n1.\n.."), PositionError::OtherSize);
        assert!(matches!(fault("2x2x4\n1.\n.."), PositionError::Spec(_)));
    }
}
