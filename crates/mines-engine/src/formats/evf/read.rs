//! Reads EVF.

use super::{CONVERTED, END, LATEST_VERSION, WAIT};
use crate::Layout;
use crate::formats::bytes::Reader;
use crate::formats::capture::{Capture, Mouse, Sample, Samples, counted, size};
use crate::formats::{Damage, Part, Player};

/// A first byte up to this may be a future version. Above it, the file is something else.
const PLAUSIBLE_VERSION: u8 = 8;
/// Before version 4, this ends the events of a file that has no checksum.
const END_UNSIGNED: u8 = 255;
const OLD_CHECKSUM_BYTES: usize = 32;
/// The country, and the times of the start and the end.
const PLACE_AND_TIME_BYTES: usize = 2 + 8 + 8;

pub(in crate::formats) fn read(bytes: &[u8]) -> Result<Capture, Damage> {
    let mut reader = Reader::new(bytes);
    let version = match reader.u8()? {
        version @ ..=LATEST_VERSION => version,
        ..=PLAUSIBLE_VERSION => return Err(Damage::Version),
        _ => return Err(Damage::Misnamed),
    };
    let is_latest = version == LATEST_VERSION;
    let summary = reader.u8()?;
    if version >= 3 {
        // Programs disagree on the sense of the question mark bit, and Metasweeper has no such mark.
        let _settings = reader.u8()?;
    }
    let [height, width] = reader.array()?;
    let size = size(width.into(), height.into())?;
    let mines = reader.u16()?;
    let cell_pixels = reader.u8()?;
    let rules = reader.u16()?;
    let _bbbv = reader.u16()?;
    let (stated_ms, player) = if is_latest {
        (reader.u32()?, read_credits(&mut reader, summary)?)
    } else {
        (reader.u24()?, read_old_credits(&mut reader, version)?)
    };

    reader.enter(Part::Mines);
    let bits = reader.take(size.area().div_ceil(8))?;
    let layout = counted(Layout::from_bits(size, bits).ok(), mines.into())?;

    reader.enter(Part::Events);
    let samples = if is_latest {
        read_events(&mut reader)?
    } else {
        read_old_events(&mut reader)?
    };
    Ok(Capture {
        layout,
        cell_pixels,
        question_marks: false,
        rules,
        stated_ms: Some(stated_ms),
        samples,
        player,
    })
}

fn skip_texts(reader: &mut Reader, count: u16) -> Result<(), Damage> {
    (0..count).try_for_each(|_| reader.terminated().map(drop))
}

fn skip_block(reader: &mut Reader) -> Result<(), Damage> {
    let length = reader.u16()?;
    reader.take(length.into()).map(drop)
}

fn read_credits(reader: &mut Reader, summary: u8) -> Result<Player, Damage> {
    reader.take(PLACE_AND_TIME_BYTES)?;
    // The program; then the converter and the original encoding.
    skip_texts(reader, if summary & CONVERTED == 0 { 1 } else { 3 })?;
    let player = Player::decode(reader.terminated()?);
    // The ids of the contest, the player and the device.
    skip_texts(reader, 2)?;
    skip_block(reader)?;
    Ok(player)
}

fn read_old_credits(reader: &mut Reader, version: u8) -> Result<Player, Damage> {
    let _program = reader.terminated()?;
    let player = Player::decode(reader.terminated()?);
    // Two ids, the start, the end and the country; then the device id.
    skip_texts(reader, if version < 2 { 5 } else { 6 })?;
    Ok(player)
}

fn read_events(reader: &mut Reader) -> Result<Samples, Damage> {
    let metric_names = reader.u16()?;
    skip_texts(reader, metric_names)?;
    let mut samples = Samples::default();
    let (mut time_ms, mut x, mut y) = (0_u32, 0_i32, 0_i32);
    loop {
        let code = reader.u8()?;
        let elapsed = match code {
            END => break,
            WAIT => reader.u16()?,
            _ => reader.u8()?.into(),
        };
        time_ms = time_ms.checked_add(elapsed.into()).ok_or(Damage::TooLong)?;
        match code {
            // The rest say what followed from the mouse: the result, a cell's look, a metric.
            WAIT | 81..=83 | 99 => {}
            100..=121 => _ = reader.take(2)?,
            200 => _ = reader.take(2 + 8)?,
            201 => _ = (reader.u16()?, reader.terminated()?),
            _ => {
                let mouse = Mouse::from_code(code)?;
                x = x.saturating_add(reader.i16()?.into());
                y = y.saturating_add(reader.i16()?.into());
                samples.push(Sample {
                    mouse,
                    time_ms,
                    x,
                    y,
                })?;
            }
        }
    }
    reader.enter(Part::Checksum);
    skip_block(reader)?;
    Ok(samples)
}

fn read_old_events(reader: &mut Reader) -> Result<Samples, Damage> {
    let mut samples = Samples::default();
    loop {
        match reader.u8()? {
            END => {
                return reader
                    .section(Part::Checksum, OLD_CHECKSUM_BYTES)
                    .and(Ok(samples));
            }
            END_UNSIGNED => return Ok(samples),
            code => samples.push(Sample {
                mouse: Mouse::from_code(code)?,
                time_ms: reader.u24()?,
                x: reader.u16()?.into(),
                y: reader.u16()?.into(),
            })?,
        }
    }
}
