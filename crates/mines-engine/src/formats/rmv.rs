//! RMV versions 1 and 2, the replays of Viennasweeper.

use super::bytes::Reader;
use super::capture::{Button, Capture, Mouse, Sample, Samples, layout};
use super::error::{Damage, Part};
use super::name::Player;

pub(super) const SIGNATURE: &[u8] = b"*rmv";
const V1_CELL_PIXELS: u8 = 16;
/// Where the board lies in the window, to which version 1 relates the pointer.
const V1_BOARD_ORIGIN: (i32, i32) = (12, 56);

/// The sections that matter. The result text is left out, as it can hold a tournament token.
struct Sections<'a> {
    v2: bool,
    player: Reader<'a>,
    board: Reader<'a>,
    flags: Reader<'a>,
    properties: Reader<'a>,
    events: Reader<'a>,
}

pub(super) fn read(bytes: &[u8]) -> Result<Capture, Damage> {
    let mut file = split(bytes)?;
    let player = match file.player.u16() {
        Ok(1..) => Player::decode(file.player.prefixed()?),
        _ => Player::Anonymous,
    };

    let [_, _, _, _, width, height] = file.board.array()?;
    let mines = file.board.u16()?;
    let cells = file.board.pairs(mines)?.iter().copied();
    let layout = layout(width.into(), height.into(), cells)?;

    let [question_marks, _no_flags, mode, _level] = file.properties.array()?;
    let cell_pixels = if file.v2 {
        let [_bbbv_low, _bbbv_high, pixels] = file.properties.array()?;
        pixels
    } else {
        V1_CELL_PIXELS
    };

    let flags = match file.flags.u16() {
        Ok(count) => file.flags.pairs(count)?,
        Err(_absent) => &[],
    };
    let mut events = Events {
        reader: file.events,
        v2: file.v2,
        last: None,
        stated_ms: None,
    };
    let mut samples = Samples::default();
    if let Some(first) = events.next()? {
        for &cell in flags {
            let [x, y] = cell.map(|index| centre(index, cell_pixels));
            let mouse = Mouse::EarlyFlag;
            samples.push(Sample {
                mouse,
                x,
                y,
                ..first
            })?;
        }
        // The recording starts with a release, so the press before it is missing.
        let mouse = Mouse::Down(Button::Left);
        samples.push(Sample { mouse, ..first })?;
        samples.push(first)?;
        while let Some(sample) = events.next()? {
            samples.push(sample)?;
        }
    }
    Ok(Capture {
        layout,
        cell_pixels,
        question_marks: question_marks != 0,
        rules: mode.into(),
        stated_ms: events.stated_ms,
        samples,
        player,
    })
}

fn centre(index: u8, cell_pixels: u8) -> i32 {
    i32::from(index) * i32::from(cell_pixels) + i32::from(cell_pixels / 2)
}

fn split(bytes: &[u8]) -> Result<Sections<'_>, Damage> {
    let mut reader = Reader::new(bytes);
    if reader.take(SIGNATURE.len())? != SIGNATURE {
        return Err(Damage::Misnamed);
    }
    let v2 = match reader.u16()? {
        1 => false,
        2 => true,
        _ => return Err(Damage::Version),
    };
    // The program, in version 2, and the length of the file, which real files get wrong.
    reader.take(if v2 { 6 } else { 4 })?;
    let mut length = |present: bool| match present {
        true => reader.u16().map(usize::from),
        false => Ok(0),
    };
    let texts = length(!v2)? + length(true)?;
    let (player, board) = (length(true)?, length(true)?);
    let (flags, properties) = (length(true)?, length(true)?);
    let extensions = length(v2)?;
    let events = reader.u32()? as usize;
    let checksum = reader.u16()?.into();

    reader.take(texts)?;
    let sections = Sections {
        v2,
        player: reader.section(Part::Header, player)?,
        board: reader.section(Part::Mines, board)?,
        flags: reader.section(Part::Header, flags)?,
        properties: reader.section(Part::Header, properties)?,
        events: {
            reader.take(extensions)?;
            reader.section(Part::Events, events)?
        },
    };
    reader.section(Part::Checksum, checksum)?;
    Ok(sections)
}

struct Events<'a> {
    reader: Reader<'a>,
    v2: bool,
    last: Option<Sample>,
    stated_ms: Option<u32>,
}

impl Events<'_> {
    /// The next mouse event, or `None` at the end of the game.
    fn next(&mut self) -> Result<Option<Sample>, Damage> {
        loop {
            let code = self.reader.u8()?;
            let sample = match (code, self.last) {
                (1..=7, _) => self.full_event(code)?,
                (28, Some(last)) if self.v2 => self.short_move(last)?,
                (15..=17, _) => {
                    self.stated_ms = Some(self.reader.u24()?);
                    return Ok(None);
                }
                // An old clock record, or what a cell shows now.
                (0 | 9..=27, _) => {
                    self.reader.take(if code == 0 { 4 } else { 2 })?;
                    continue;
                }
                _ => return Err(Damage::Event(code)),
            };
            self.last = Some(sample);
            return Ok(self.last);
        }
    }

    fn full_event(&mut self, code: u8) -> Result<Sample, Damage> {
        let time_ms = self.reader.u24()?;
        let _buttons = self.reader.u8()?;
        let (left, top) = if self.v2 { (0, 0) } else { V1_BOARD_ORIGIN };
        Ok(Sample {
            mouse: Mouse::from_code(code)?,
            time_ms,
            x: i32::from(self.reader.i16()?) - left,
            y: i32::from(self.reader.i16()?) - top,
        })
    }

    fn short_move(&mut self, last: Sample) -> Result<Sample, Damage> {
        let [elapsed, step] = self.reader.array()?;
        let step = step.cast_signed();
        Ok(Sample {
            mouse: Mouse::Move,
            time_ms: last.time_ms + u32::from(elapsed),
            x: last.x + i32::from(step >> 4),
            y: last.y + i32::from(step << 4 >> 4),
        })
    }
}
