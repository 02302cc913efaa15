//! Short codes that carry a board, with its start cell, to another player.
//!
//! A code is Crockford's base 32 in groups of five. Its bytes are the code's
//! version, a kind, then width, height, mines and the start's index as varints,
//! then either the generator and seed or a bit a cell, and a CRC-16.

mod text;

use std::sync::atomic::AtomicBool;

use crate::{Cell, Difficulty, FirstClick, Layout, Mode, Origin, Setup, Size, Spec, dealer};

const VERSION: u8 = 1;

/// The kind of a code that lists its mines. Any other is an index into [`rules`].
const LISTED: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("this is not a board code")]
    NotACode,
    #[error("the board code is incomplete or mistyped")]
    Damaged,
    #[error("the board code needs a newer version of the game")]
    TooNew,
}

/// What a code stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// Its origin is [`Origin::Code`], and it has a start.
    pub setup: Setup,
    /// The mines, when the code lists them. Otherwise the dealer deals them.
    pub layout: Option<Layout>,
}

/// The code of a game. `layout` is its mines and `first` its first click, once
/// it has them.
pub fn encode(setup: &Setup, layout: Option<&Layout>, first: Option<Cell>) -> String {
    let size = setup.spec.size();
    let is_safe = |&cell: &Cell| layout.is_none_or(|layout| !layout.is_mine(cell));
    let start = setup
        .start
        .or(first)
        .filter(is_safe)
        .unwrap_or_else(|| pick_start(size, layout));
    let listed = layout.filter(|&layout| !is_from_seed(setup, start, layout));
    let kind = rules().position(|rule| rule == (setup.mode, setup.difficulty, setup.first_click));
    let kind = kind
        .filter(|_| listed.is_none())
        .map_or(LISTED, |kind| kind as u8);

    let mut bytes = vec![VERSION, kind];
    for value in [
        size.width().into(),
        size.height().into(),
        setup.spec.mines(),
        size.index(start),
    ] {
        push_varint(&mut bytes, value);
    }
    match listed {
        Some(layout) => bytes.extend(layout.to_bits()),
        None => {
            bytes.push(setup.generator);
            let length = 8 - setup.seed.leading_zeros() as usize / 8;
            bytes.extend(&setup.seed.to_le_bytes()[..length]);
        }
    }
    text::write(bytes)
}

/// Reads a code, in any case and with any spacing.
pub fn decode(code: &str) -> Result<Board, CodeError> {
    match text::read(code)?.as_slice() {
        [VERSION, kind, fields @ ..] => {
            let board = parse(*kind, fields).ok_or(CodeError::Damaged)?;
            (board.setup.generator <= Setup::GENERATOR)
                .then_some(board)
                .ok_or(CodeError::TooNew)
        }
        [version, ..] if *version > VERSION => Err(CodeError::TooNew),
        _ => Err(CodeError::Damaged),
    }
}

fn parse(kind: u8, mut bytes: &[u8]) -> Option<Board> {
    let size = Size::new(take_varint(&mut bytes)?, take_varint(&mut bytes)?).ok()?;
    let spec = Spec::new(size, take_varint(&mut bytes)?).ok()?;
    let start = size.cell(take_varint(&mut bytes).filter(|&index| index < size.area())?);
    let setup = Setup {
        origin: Origin::Code,
        start: Some(start),
        ..Setup::new(spec, 0)
    };
    if kind == LISTED {
        let layout = Layout::from_bits(size, bytes).ok()?;
        return (layout.spec() == spec && !layout.is_mine(start)).then_some(Board {
            setup,
            layout: Some(layout),
        });
    }
    let (mode, difficulty, first_click) = rules().nth(kind.into())?;
    let (&generator, seed_bytes) = bytes.split_first()?;
    let mut seed = [0; 8];
    seed.get_mut(..seed_bytes.len())?
        .copy_from_slice(seed_bytes);
    let setup = Setup {
        mode,
        difficulty,
        first_click,
        generator,
        seed: u64::from_le_bytes(seed),
        ..setup
    };
    Some(Board {
        setup,
        layout: None,
    })
}

/// Every combination of rules, in the order that codes number them.
fn rules() -> impl Iterator<Item = (Mode, Option<Difficulty>, FirstClick)> {
    Mode::ALL.into_iter().flat_map(|mode| {
        let with = move |grade| FirstClick::ALL.map(|promise| (mode, grade, promise));
        Difficulty::CHOICES.into_iter().flat_map(with)
    })
}

/// A classic game is quick to deal again. Any other is taken on trust, unless its
/// mines may have come from a file.
fn is_from_seed(setup: &Setup, start: Cell, layout: &Layout) -> bool {
    match (setup.mode, setup.origin) {
        (Mode::Classic, _) => {
            dealer::first_deal(setup, start, &AtomicBool::new(false)).as_ref() == Ok(layout)
        }
        (_, Origin::Imported | Origin::Restarted) => false,
        _ => true,
    }
}

/// The cell nearest to the centre among those with the lowest number.
fn pick_start(size: Size, layout: Option<&Layout>) -> Cell {
    let rank = |&cell: &Cell| {
        let number = layout.map(|layout| layout.number(cell).unwrap_or(u8::MAX));
        (
            number,
            cell.x.abs_diff(size.width() / 2) + cell.y.abs_diff(size.height() / 2),
        )
    };
    size.cells()
        .min_by_key(rank)
        .expect("a board should have a cell")
}

fn push_varint(bytes: &mut Vec<u8>, mut value: usize) {
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
}

/// Three bytes hold any count of cells.
fn take_varint(bytes: &mut &[u8]) -> Option<usize> {
    let length = 1 + bytes.iter().take(3).position(|&byte| byte < 0x80)?;
    let (taken, rest) = bytes.split_at(length);
    *bytes = rest;
    Some(
        taken
            .iter()
            .rev()
            .fold(0, |value, &byte| value << 7 | usize::from(byte & 0x7f)),
    )
}
