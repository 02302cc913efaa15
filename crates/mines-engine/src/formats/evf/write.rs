//! Writes EVF 4.

use super::gestures::{self, CELL_PIXELS};
use super::{CONVERTED, END, LATEST_VERSION, NO_FLAGS, WAIT, WON};
use crate::Recording;
use crate::formats::capture::Sample;
use crate::formats::{Format, Player, WriteError, byte_sides, last_layout, rules};
use crate::playback::Figures;

const PROGRAM: &str = concat!("Parlour ", env!("CARGO_PKG_VERSION"));
const QUESTION_MARKS_OFF: u8 = 0x80;
const UNKNOWN_COUNTRY: &[u8] = b"XX";

/// What an exported replay says about itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Credits {
    pub player: String,
    /// When the game ended, in seconds since 1970.
    pub ended: Option<u64>,
    /// The format that the game was read from, if another program recorded it.
    pub converted_from: Option<Format>,
}

impl Credits {
    /// For a replay that was read from a file.
    pub fn converted(format: Format, player: &Player) -> Self {
        Self {
            player: player.name().unwrap_or_default().to_owned(),
            ended: None,
            converted_from: Some(format),
        }
    }
}

pub(in crate::formats) fn write(
    recording: &Recording,
    credits: &Credits,
) -> Result<Vec<u8>, WriteError> {
    let layout = last_layout(recording).ok_or(WriteError::NoMines)?;
    let [width, height] = byte_sides(layout, Format::Evf)?;
    let samples = gestures::perform(recording)?;
    let figures = Figures::of(recording);
    let converted = credits.converted_from.is_some();
    let bit = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
    let summary =
        bit(figures.won, WON) | bit(figures.no_flags, NO_FLAGS) | bit(converted, CONVERTED);

    let mut bytes = vec![LATEST_VERSION, summary, QUESTION_MARKS_OFF, height, width];
    // With a byte for each side, the mines and the 3BV fit in two.
    bytes.extend((layout.spec().mines() as u16).to_be_bytes());
    bytes.push(CELL_PIXELS);
    bytes.extend(rules::of(recording, converted).to_be_bytes());
    bytes.extend((figures.bbbv as u16).to_be_bytes());
    bytes.extend(figures.time_ms.to_be_bytes());
    write_credits(&mut bytes, credits, figures.time_ms);
    bytes.extend(layout.to_bits());
    write_empty_list(&mut bytes); // Metrics.
    write_events(&mut bytes, &samples);
    write_empty_list(&mut bytes); // The checksum.
    Ok(bytes)
}

fn write_empty_list(bytes: &mut Vec<u8>) {
    bytes.extend(0_u16.to_be_bytes());
}

fn write_text(bytes: &mut Vec<u8>, text: &str) {
    bytes.extend(text.bytes().filter(|&byte| byte != 0));
    bytes.push(0);
}

fn write_credits(bytes: &mut Vec<u8>, credits: &Credits, time_ms: u32) {
    let end_us = credits.ended.unwrap_or(0).saturating_mul(1_000_000);
    let start_us = end_us.saturating_sub(u64::from(time_ms) * 1000);
    bytes.extend(UNKNOWN_COUNTRY);
    bytes.extend(start_us.to_be_bytes());
    bytes.extend(end_us.to_be_bytes());
    if let Some(format) = credits.converted_from {
        write_text(bytes, &format.to_string());
        write_text(bytes, PROGRAM);
        write_text(bytes, "utf-8");
    } else {
        write_text(bytes, PROGRAM);
    }
    write_text(bytes, &credits.player);
    // No ids of a contest, of the player or of the device.
    write_text(bytes, "");
    write_text(bytes, "");
    write_empty_list(bytes);
}

fn write_events(bytes: &mut Vec<u8>, samples: &[Sample]) {
    let (mut time_ms, mut x, mut y) = (0, 0, 0);
    for sample in samples {
        let mut elapsed = sample.time_ms.saturating_sub(time_ms);
        time_ms += elapsed;
        while elapsed > u8::MAX.into() {
            let wait = u16::try_from(elapsed).unwrap_or(u16::MAX);
            bytes.push(WAIT);
            bytes.extend(wait.to_be_bytes());
            elapsed -= u32::from(wait);
        }
        bytes.extend([sample.mouse.code(), elapsed as u8]);
        // Positions lie within 255 cells, so their differences fit.
        bytes.extend(((sample.x - x) as i16).to_be_bytes());
        bytes.extend(((sample.y - y) as i16).to_be_bytes());
        (x, y) = (sample.x, sample.y);
    }
    bytes.push(END);
}
