//! AVF, the replays of Minesweeper Arbiter. There is no specification, and parts are found by
//! scanning.

use super::bytes::Reader;
use super::capture::{Button, Capture, Mouse, Sample, Samples, layout};
use super::error::{Damage, Part};
use super::name::Player;
use super::rules;

const CELL_PIXELS: u8 = 16;
/// The version byte of Freesweeper, which uses the same extension for another layout.
const FREESWEEPER: u8 = 0;
const QUESTION_MARKS_ON: u8 = 17;

pub(super) fn read(bytes: &[u8]) -> Result<Capture, Damage> {
    let mut reader = Reader::new(bytes);
    let [version, _, _, _, _, level] = reader.array()?;
    let (width, height, mines) = match level {
        3 => (8, 8, 10),
        4 => (16, 16, 40),
        5 => (30, 16, 99),
        6 => {
            let [width, height] = reader.array()?.map(|side| usize::from(side) + 1);
            (width, height, reader.u16()?)
        }
        _ => return Err(Damage::Misnamed),
    };
    if version == FREESWEEPER {
        return Err(Damage::Version);
    }
    reader.enter(Part::Mines);
    let cells = reader.pairs(mines)?.iter();
    let cells = cells.map(|&[y, x]| [x.wrapping_sub(1), y.wrapping_sub(1)]);
    let layout = layout(width, height, cells)?;

    reader.enter(Part::Header);
    let before_summary = skip_to(&mut reader, |next| {
        matches!(next, [b'[', b'0'..=b'3', b'|'])
    })?;
    let question_marks = matches!(before_summary, [.., QUESTION_MARKS_ON, _]);
    skip_to(&mut reader, |next| next[0] == b']')?;
    reader.take(1)?;

    reader.enter(Part::Events);
    // The first event is near the left edge, in the first second.
    skip_to(&mut reader, |next| matches!(next, [_, 0 | 1, 1]))?;
    let samples = read_events(&mut reader)?;
    Ok(Capture {
        layout,
        cell_pixels: CELL_PIXELS,
        question_marks,
        rules: rules::STANDARD,
        stated_ms: None,
        samples,
        player: read_player(reader.rest()),
    })
}

/// Moves to the first three bytes that are `wanted`, and returns what lay before them.
fn skip_to<'a>(reader: &mut Reader<'a>, wanted: fn(&[u8]) -> bool) -> Result<&'a [u8], Damage> {
    let found = reader.rest().windows(3).position(wanted);
    reader.take(found.unwrap_or(usize::MAX))
}

fn read_events(reader: &mut Reader) -> Result<Samples, Damage> {
    let mut samples = Samples::default();
    loop {
        let [
            code,
            x_high,
            s_low,
            x_low,
            hundredths,
            y_high,
            s_high,
            y_low,
        ] = reader.array()?;
        let Some(seconds) = u16::from_be_bytes([s_high, s_low]).checked_sub(1) else {
            return Ok(samples);
        };
        let mouse = match code {
            1 => Mouse::Move,
            3 => Mouse::Down(Button::Left),
            5 | 21 => Mouse::Up(Button::Left),
            9 => Mouse::Down(Button::Right),
            17 | 145 => Mouse::Up(Button::Right),
            33 => Mouse::Down(Button::Middle),
            65 | 193 => Mouse::Up(Button::Middle),
            11 => Mouse::ShiftLeftDown,
            _ => return Err(Damage::Event(code)),
        };
        samples.push(Sample {
            mouse,
            time_ms: u32::from(seconds) * 1000 + u32::from(hundredths) * 10,
            x: i16::from_be_bytes([x_high, x_low]).into(),
            y: i16::from_be_bytes([y_high, y_low]).into(),
        })?;
    }
}

/// The name is the last line but one of the trailer, before the program's banner.
fn read_player(trailer: &[u8]) -> Player {
    let lines = trailer.split(|&byte| byte == b'\r');
    let mut lines = lines.skip_while(|line| !line.starts_with(b"Skin:"));
    match (lines.nth(1), lines.next()) {
        (Some(name), Some(_banner)) => Player::decode(name),
        _ => Player::Anonymous,
    }
}
