//! MVF, the replays of Minesweeper Clone 0.97, 2006 and 2007.

use std::ops::Range;

use super::bytes::Reader;
use super::capture::{Button, Capture, Mouse, Sample, Samples, layout};
use super::error::{Damage, Part};
use super::name::Player;
use super::rules;

pub(super) const SIGNATURE: &[u8] = b"\x11M";
const CELL_PIXELS: u8 = 16;
/// Where the last digit of the program's year stands, which tells the editions apart.
const YEAR_DIGIT_OFFSET: usize = 27;
const DATE_AND_LEVEL_BYTES: usize = 8;
const KNOWN_BOARD: u8 = 3;
const CHEAT: u8 = 4;
/// Each button with its bit in a sample, in the order in which changes count.
const BUTTONS: [(Button, u64); 3] = [(Button::Left, 4), (Button::Right, 1), (Button::Middle, 2)];

#[derive(Clone, Copy)]
enum Edition {
    V097,
    Y2006,
}

impl Edition {
    fn banner_bytes(self) -> usize {
        match self {
            Self::V097 => 74,
            Self::Y2006 => 71,
        }
    }

    /// The length of the stored time and counts, which the events give more exactly.
    fn figures_bytes(self) -> usize {
        match self {
            Self::V097 => 13,
            Self::Y2006 => 3,
        }
    }

    fn sample_bytes(self) -> usize {
        match self {
            Self::V097 => 5,
            Self::Y2006 => 6,
        }
    }

    fn pointer(self, bits: u64) -> Sample {
        let field = |range: Range<u32>| (bits >> range.start) as u32 & ((1 << range.len()) - 1);
        let (time_ms, x, y, margin) = match self {
            Self::V097 => {
                let time_ms = field(28..38) * 1000 + field(21..28) * 10;
                (time_ms, field(12..21), field(3..12), 0)
            }
            Self::Y2006 => (field(25..47), field(14..25), field(3..14), 32),
        };
        Sample {
            mouse: Mouse::Move,
            time_ms,
            x: x.cast_signed() - margin,
            y: y.cast_signed() - margin,
        }
    }
}

/// Replays before 0.97 have no signature, and start with the size and mines of a standard level.
fn is_early_edition(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [8, 8, 0, 10, ..] | [16, 16, 0, 40, ..] | [30, 16, 0, 99, ..]
    )
}

pub(super) fn read(bytes: &[u8]) -> Result<Capture, Damage> {
    if is_early_edition(bytes) {
        return Err(Damage::Version);
    }
    if !bytes.starts_with(SIGNATURE) && !SIGNATURE.starts_with(bytes) {
        return Err(Damage::Misnamed);
    }
    let edition = match bytes.get(YEAR_DIGIT_OFFSET) {
        Some(b'5') => Edition::V097,
        Some(b'6' | b'7') => Edition::Y2006,
        Some(_) => return Err(Damage::Version),
        None => return Err(Damage::Cut(Part::Header)),
    };
    let mut reader = Reader::new(bytes);
    reader.take(edition.banner_bytes() + DATE_AND_LEVEL_BYTES)?;
    let rules = match reader.u8()? {
        KNOWN_BOARD => rules::KNOWN_BOARD,
        CHEAT => rules::CHEAT,
        _ => rules::STANDARD,
    };
    reader.take(edition.figures_bytes())?;
    let [question_marks, width, height] = reader.array()?;
    let mines = reader.u16()?;
    reader.enter(Part::Mines);
    let cells = reader.pairs(mines)?.iter();
    let cells = cells.map(|cell| cell.map(|index| index.wrapping_sub(1)));
    let layout = layout(width.into(), height.into(), cells)?;
    reader.enter(Part::Header);
    let player = Player::decode(reader.prefixed()?);
    reader.enter(Part::Events);
    Ok(Capture {
        layout,
        cell_pixels: CELL_PIXELS,
        question_marks: question_marks != 0,
        rules,
        stated_ms: None,
        samples: read_events(&mut reader, edition)?,
        player,
    })
}

fn read_events(reader: &mut Reader, edition: Edition) -> Result<Samples, Damage> {
    let order = bit_order(reader.u16()?, edition.sample_bytes());
    let count = reader.u24()? as usize;
    let stored = reader.take(count * edition.sample_bytes())?;
    Samples::check_count(count)?;

    let mut samples = Samples::default();
    let (mut held, mut position) = (0, None);
    for bytes in stored.chunks_exact(edition.sample_bytes()) {
        let bits = order.iter().rev().fold(0, |bits, &source| {
            bits << 1 | u64::from(bytes[source / 8] >> (source % 8) & 1)
        });
        let pointer = edition.pointer(bits);
        if position.replace((pointer.x, pointer.y)) != Some((pointer.x, pointer.y)) {
            samples.push(pointer)?;
        }
        let presses = buttons(bits & !held).map(Mouse::Down);
        for mouse in presses.chain(buttons(held & !bits).map(Mouse::Up)) {
            samples.push(Sample { mouse, ..pointer })?;
        }
        held = bits;
    }
    Ok(samples)
}

fn buttons(bits: u64) -> impl Iterator<Item = Button> {
    BUTTONS
        .into_iter()
        .filter_map(move |(button, bit)| (bits & bit != 0).then_some(button))
}

/// Where each bit of a sample is stored. The file's key shuffles them.
fn bit_order(key: u16, sample_bytes: usize) -> Vec<usize> {
    let a = f64::from(key).sqrt();
    let b = (f64::from(key) + 1000.0).sqrt();
    let c = (a + 1000.0).sqrt();
    let d = (b + 1000.0).sqrt();
    let values = [
        (c + 1000.0).cos(),
        b.sqrt().sin(),
        c.cos(),
        (a.sqrt() + 1000.0).sin(),
        d.cos(),
        d.sin(),
    ];
    let digits: Vec<u8> = values[..sample_bytes]
        .iter()
        .flat_map(|value| format!("{:08.0}", (value.abs() * 1e8).round()).into_bytes())
        .collect();
    let mut order: Vec<usize> = (0..8 * sample_bytes).collect();
    order.sort_by_key(|&position| digits[position]);
    order
}
