//! Text boards: a line a row, `*` for a mine and `.` for a safe cell.
//!
//! Blank lines and spacing mean nothing, and neither do the encoding and the kind of line end.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::Damage;
use crate::{Cell, Layout, Size};

const MINE: char = '*';
const SAFE: char = '.';
/// What word processors make of three dots.
const ELLIPSIS: char = '…';

/// Whether a file holds nothing that a person would see.
pub(super) fn is_blank(bytes: &[u8]) -> bool {
    let mark_length = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    bytes[mark_length..].trim_ascii().is_empty()
}

pub(super) fn read(bytes: &[u8]) -> Result<Layout, Damage> {
    let text = decode(bytes);
    if text.contains('\0') {
        return Err(Damage::Misnamed);
    }
    let mut rows = rows(&text).peekable();
    let width = rows.peek().map_or(0, |&(_, row)| cells(row).count());
    let mut height = 0;
    for (line, row) in rows {
        check_row(line, row, width)?;
        height += 1;
    }
    let size = Size::new(width, height).map_err(|_| Damage::Size { width, height })?;
    let all_cells = self::rows(&text).flat_map(|(_, row)| cells(row));
    let mines = size
        .cells()
        .zip(all_cells)
        .filter(|&(_, cell)| cell == MINE);
    Layout::new(size, mines.map(|(cell, _)| cell)).map_err(|_| Damage::NoSafeCell)
}

/// The rows of any grid of characters, read as leniently as a board.
pub fn text_rows(bytes: &[u8]) -> Vec<String> {
    rows(&decode(bytes))
        .map(|(_, row)| cells(row).collect())
        .collect()
}

pub(super) fn write(layout: &Layout) -> Vec<u8> {
    let size = layout.size();
    let mut text = String::with_capacity(size.area() + usize::from(size.height()));
    for y in 0..size.height() {
        let is_mine = (0..size.width()).map(|x| layout.is_mine(Cell::new(x, y)));
        text.extend(is_mine.map(|is_mine| if is_mine { MINE } else { SAFE }));
        text.push('\n');
    }
    text.into_bytes()
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let is_utf8 = str::from_utf8(bytes).is_ok();
    // `decode` lets a byte order mark overrule this choice.
    let encoding = if is_utf8 { UTF_8 } else { WINDOWS_1252 };
    encoding.decode(bytes).0
}

/// The lines that are not blank, with their numbers.
fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..)
        .zip(lines)
        .filter(|(_, row)| cells(row).next().is_some())
}

fn cells(row: &str) -> impl Iterator<Item = char> {
    // Besides white space: a stray byte order mark, a zero-width space and DOS's end of file.
    let is_spacing = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\x1a');
    let visible = row.chars().filter(move |&c| !is_spacing(c));
    visible.flat_map(|c| match c {
        ELLIPSIS => std::iter::repeat_n(SAFE, 3),
        _ => std::iter::repeat_n(c, 1),
    })
}

fn check_row(line: usize, row: &str, expected: usize) -> Result<(), Damage> {
    let mut found = 0;
    for cell in cells(row) {
        match cell {
            MINE | SAFE => found += 1,
            _ => return Err(Damage::Character { line, found: cell }),
        }
    }
    if found == expected {
        Ok(())
    } else {
        Err(Damage::Ragged {
            line,
            found,
            expected,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_reads_the_same_however_it_was_saved() {
        let utf16: Vec<u8> = "\u{feff}...*\r\n*...\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let files: [&[u8]; 8] = [
            b"...*\n*...",
            b"\xef\xbb\xbf...*\r\n*...\r\n",
            b"...*\r*...\r",
            b"\n  ...* \n\n\t*...\n\n\x1a",
            b". . . *\n* . . .\n",
            b"...*\xa0\n*...\n",
            "…*\n*…\n".as_bytes(),
            &utf16,
        ];
        for file in files {
            assert_eq!(read(file), Ok(Layout::drawn(&["...*", "*..."])), "{file:?}");
        }
    }

    #[test]
    fn a_bad_board_names_its_fault() {
        let (line, found, expected) = (3, 2, 3);
        let ragged = Damage::Ragged {
            line,
            found,
            expected,
        };
        assert_eq!(read(b"..*\r\n\r\n*.\r\n"), Err(ragged));
        assert_eq!(
            read(b"..*\n\n.x.\n"),
            Err(Damage::Character { line, found: 'x' })
        );
        assert_eq!(read(b"**\n**\n"), Err(Damage::NoSafeCell));
        assert_eq!(read(b"\x7fELF\0\0"), Err(Damage::Misnamed));
        let (width, height) = (1001, 1);
        assert_eq!(read(&[b'.'; 1001]), Err(Damage::Size { width, height }));
    }
}
