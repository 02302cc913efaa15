//! The stored form of a recording; `docs/formats/mines.md` describes it.

use super::{Click, Event, Hold, Kind, Point, Recording};
use crate::{Action, Cell, Difficulty, FirstClick, Layout, Mark, Mode, Origin, Setup, Size, Spec};

const MAGIC: &[u8] = b"PMR";
const VERSION: u8 = 1;

// A value is stored as its place in one of these lists, so they only ever grow at the end.
const ORIGINS: [Origin; 5] = [
    Origin::Random,
    Origin::Seed,
    Origin::Code,
    Origin::Imported,
    Origin::Restarted,
];
const MARKS: [Mark; 3] = [Mark::Blank, Mark::Flag, Mark::Question];
const BARE_KINDS: [Kind; 8] = [
    Kind::Hold(Hold::Nothing),
    Kind::Hold(Hold::Cell),
    Kind::Hold(Hold::Chord),
    Kind::Miss(Click::Left),
    Kind::Miss(Click::Right),
    Kind::Undo,
    Kind::Pause,
    Kind::Help,
];

const DAILY: u64 = 16;

// An event begins with one number: the time since the last event, times TAGS, plus its tag.
pub(super) const TAGS: u64 = 8;
const POINTER: u64 = 0;
const REVEAL: u64 = 1;
const CHORD: u64 = 2;
const MARK: u64 = 3;
const LAY: u64 = 4;
const BARE: u64 = 5;
// A sequel has tag 6 too.

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("this is not a recorded game")]
    Foreign,
    #[error("the game was recorded in format {0}, by a newer version")]
    Newer(u8),
    #[error("the recorded game is cut short")]
    Cut,
    #[error("the recorded game is damaged")]
    Damaged,
}

impl Recording {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer([MAGIC, &[VERSION]].concat());
        out.setup(&self.setup);
        out.number(self.events.len() as u64);
        let (mut ms, mut pointer) = (0, Point::default());
        for event in &self.events {
            out.event(event.ms.saturating_sub(ms), &event.kind, &mut pointer);
            ms = ms.max(event.ms);
        }
        out.0
    }

    /// Reads what [`Recording::to_bytes`] wrote. Memory grows with the bytes
    /// that are really there, never with a count that they claim.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let mut input = Reader(bytes.strip_prefix(MAGIC).ok_or(DecodeError::Foreign)?);
        match input.bytes(1)?[0] {
            0 => return Err(DecodeError::Damaged),
            VERSION => {}
            newer => return Err(DecodeError::Newer(newer)),
        }
        let mut recording = Recording::new(input.setup()?);
        let mut pointer = Point::default();
        for _ in 0..input.number::<u64>()? {
            let head: u64 = input.number()?;
            let ms = narrow(u64::from(recording.end_ms()) + head / TAGS)?;
            let kind = input.kind(head % TAGS, recording.setup.spec, &mut pointer)?;
            recording.events.push(Event { ms, kind });
        }
        if input.0.is_empty() {
            Ok(recording)
        } else {
            Err(DecodeError::Damaged)
        }
    }
}

pub(super) fn narrow<T: TryFrom<u64>>(number: u64) -> Result<T, DecodeError> {
    T::try_from(number).map_err(|_| DecodeError::Damaged)
}

fn listed<T: Clone>(list: &[T], place: u64) -> Result<T, DecodeError> {
    list.get(narrow::<usize>(place)?)
        .cloned()
        .ok_or(DecodeError::Damaged)
}

pub(super) struct Writer(pub Vec<u8>);

impl Writer {
    /// LEB128: seven bits a byte, lowest first.
    pub fn number(&mut self, number: impl Into<u64>) {
        let mut rest = number.into();
        while rest >= 0x80 {
            self.0.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.0.push(rest as u8);
    }

    /// Zigzag, so that small steps in either direction take one byte.
    fn step(&mut self, from: i32, to: i32) {
        let step = to.wrapping_sub(from);
        self.number(((step << 1) ^ (step >> 31)) as u32);
    }

    fn choice<T: PartialEq>(&mut self, list: &[T], value: &T) {
        self.number(
            list.iter()
                .position(|item| item == value)
                .expect("every value should be listed") as u64,
        );
    }

    fn cell(&mut self, cell: Cell) {
        self.number(cell.x);
        self.number(cell.y);
    }

    fn setup(&mut self, setup: &Setup) {
        self.number(setup.spec.size().width());
        self.number(setup.spec.size().height());
        self.number(setup.spec.mines() as u64);
        self.choice(&Mode::ALL, &setup.mode);
        self.choice(&Difficulty::CHOICES, &setup.difficulty);
        self.choice(&FirstClick::ALL, &setup.first_click);
        self.number(setup.generator);
        self.number(setup.seed);
        if let Origin::Daily { day } = setup.origin {
            self.number(DAILY);
            self.number(day);
        } else {
            self.choice(&ORIGINS, &setup.origin);
        }
        self.number(setup.start.is_some());
        if let Some(start) = setup.start {
            self.cell(start);
        }
    }

    pub fn event(&mut self, elapsed_ms: u32, kind: &Kind, pointer: &mut Point) {
        let head = u64::from(elapsed_ms) * TAGS;
        match kind {
            Kind::Pointer(to) => {
                self.number(head + POINTER);
                self.step(pointer.x, to.x);
                self.step(pointer.y, to.y);
                *pointer = *to;
            }
            Kind::Play(Action::Reveal(cell)) => {
                self.number(head + REVEAL);
                self.cell(*cell);
            }
            Kind::Play(Action::Chord(cell)) => {
                self.number(head + CHORD);
                self.cell(*cell);
            }
            Kind::Play(Action::Mark(cell, mark)) => {
                self.number(head + MARK);
                self.cell(*cell);
                self.choice(&MARKS, mark);
            }
            Kind::Lay(layout) => {
                self.number(head + LAY);
                self.0.extend(layout.to_bits());
            }
            bare => {
                self.number(head + BARE);
                self.choice(&BARE_KINDS, bare);
            }
        }
    }
}

pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], DecodeError> {
        self.0.split_off(..count).ok_or(DecodeError::Cut)
    }

    pub fn number<T: TryFrom<u64>>(&mut self) -> Result<T, DecodeError> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.bytes(1)?[0];
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return narrow(number);
            }
        }
        Err(DecodeError::Damaged)
    }

    fn step(&mut self, from: i32) -> Result<i32, DecodeError> {
        let zigzag: u32 = self.number()?;
        Ok(from.wrapping_add((zigzag >> 1) as i32 ^ -((zigzag & 1) as i32)))
    }

    fn choice<T: Clone>(&mut self, list: &[T]) -> Result<T, DecodeError> {
        listed(list, self.number()?)
    }

    fn cell(&mut self, size: Size) -> Result<Cell, DecodeError> {
        size.cell_at(self.number()?, self.number()?)
            .ok_or(DecodeError::Damaged)
    }

    fn setup(&mut self) -> Result<Setup, DecodeError> {
        let size = Size::new(self.number()?, self.number()?).map_err(|_| DecodeError::Damaged)?;
        Ok(Setup {
            spec: Spec::new(size, self.number()?).map_err(|_| DecodeError::Damaged)?,
            mode: self.choice(&Mode::ALL)?,
            difficulty: self.choice(&Difficulty::CHOICES)?,
            first_click: self.choice(&FirstClick::ALL)?,
            generator: self.number()?,
            seed: self.number()?,
            origin: match self.number()? {
                DAILY => Origin::Daily {
                    day: self.number()?,
                },
                place => listed(&ORIGINS, place)?,
            },
            start: if self.choice(&[false, true])? {
                Some(self.cell(size)?)
            } else {
                None
            },
        })
    }

    pub fn kind(&mut self, tag: u64, spec: Spec, pointer: &mut Point) -> Result<Kind, DecodeError> {
        let size = spec.size();
        Ok(match tag {
            POINTER => {
                *pointer = Point {
                    x: self.step(pointer.x)?,
                    y: self.step(pointer.y)?,
                };
                Kind::Pointer(*pointer)
            }
            REVEAL => Kind::Play(Action::Reveal(self.cell(size)?)),
            CHORD => Kind::Play(Action::Chord(self.cell(size)?)),
            MARK => Kind::Play(Action::Mark(self.cell(size)?, self.choice(&MARKS)?)),
            LAY => {
                let layout = Layout::from_bits(size, self.bytes(size.area().div_ceil(8))?);
                Kind::Lay(
                    layout
                        .ok()
                        .filter(|layout| layout.spec() == spec)
                        .ok_or(DecodeError::Damaged)?,
                )
            }
            BARE => self.choice(&BARE_KINDS)?,
            _ => return Err(DecodeError::Damaged),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Recording {
        let layout = Layout::drawn(&["..*", "*.."]);
        let start = Cell::new(1, 1);
        let setup = Setup {
            mode: Mode::Fair,
            difficulty: Some(Difficulty::Hard),
            origin: Origin::Daily { day: 20_000 },
            start: Some(start),
            generator: Setup::FIRST_GENERATOR,
            ..Setup::new(layout.spec(), 300)
        };
        let mut recording = Recording::with_layout(setup, layout);
        recording.push(0, Kind::Pointer(Point { x: -5, y: 70 }));
        recording.push(0, Kind::Play(Action::Reveal(start)));
        recording.push(9, Kind::Play(Action::Mark(Cell::new(2, 0), Mark::Question)));
        recording.push(700, Kind::Play(Action::Chord(start)));
        BARE_KINDS
            .into_iter()
            .for_each(|kind| recording.push(700, kind));
        recording
    }

    #[test]
    fn version_1_stays_as_released() {
        let stored = b"PMR\x01\x03\x02\x02\x02\x03\x00\x01\xac\x02\x10\xa0\x9c\x01\x01\x01\x01\x0d\
            \x04\x30\x00\x09\x8c\x01\x01\x01\x01\x4b\x02\x00\x02\x9a\x2b\x01\x01\
            \x05\x00\x05\x01\x05\x02\x05\x03\x05\x04\x05\x05\x05\x06\x05\x07";
        assert_eq!(sample().to_bytes(), stored);
        assert_eq!(Recording::from_bytes(stored), Ok(sample()));
    }

    #[test]
    fn extreme_values_read_back() {
        let mut recording = sample();
        recording.setup.seed = u64::MAX;
        recording.push(
            u32::MAX,
            Kind::Pointer(Point {
                x: i32::MAX,
                y: i32::MIN,
            }),
        );
        assert_eq!(Recording::from_bytes(&recording.to_bytes()), Ok(recording));
    }

    #[test]
    fn bad_bytes_name_their_cause() {
        let mut bytes = sample().to_bytes();
        for length in MAGIC.len()..bytes.len() {
            assert_eq!(
                Recording::from_bytes(&bytes[..length]),
                Err(DecodeError::Cut)
            );
        }
        assert_eq!(Recording::from_bytes(b"GIF89a"), Err(DecodeError::Foreign));
        bytes.push(0);
        assert_eq!(Recording::from_bytes(&bytes), Err(DecodeError::Damaged));
        bytes[3] = 9;
        assert_eq!(Recording::from_bytes(&bytes), Err(DecodeError::Newer(9)));
    }
}
