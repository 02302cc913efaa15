//! Storing a recording piece by piece as it grows; `docs/formats/mines.md` describes the form.

use super::codec::{Reader, TAGS, Writer, narrow};
use super::{DecodeError, Event, Kind, Point, Recording};
use crate::Layout;

const VERSION: u8 = 1;
/// The tag of a deal that is stored as the cells in which it differs from the one before.
const MOVED: u64 = 6;

/// Events that continue a recording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequel {
    /// The last deal before these events, if there was one.
    pub laid: Option<Layout>,
    pub events: Vec<Event>,
}

impl Sequel {
    /// The last deal, as of the end of these events.
    pub fn last_laid(&self) -> Option<&Layout> {
        last_laid(&self.events).or(self.laid.as_ref())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer(vec![VERSION]);
        out.number(self.events.len() as u64);
        let (mut ms, mut pointer, mut laid) = (0, Point::default(), self.laid.as_ref());
        for event in &self.events {
            let elapsed = event.ms.saturating_sub(ms);
            let moved = match &event.kind {
                Kind::Lay(new) => laid.replace(new).and_then(|old| difference(old, new)),
                _ => None,
            };
            match moved {
                Some(moved) => {
                    out.number(u64::from(elapsed) * TAGS + MOVED);
                    out.0.extend(moved);
                }
                None => out.event(elapsed, &event.kind, &mut pointer),
            }
            ms = ms.max(event.ms);
        }
        out.0
    }
}

impl Recording {
    /// Adds the events that [`Sequel::to_bytes`] wrote. An error may leave some of them added.
    pub fn append(&mut self, sequel: &[u8]) -> Result<(), DecodeError> {
        let mut input = Reader(sequel);
        match input.bytes(1)?[0] {
            0 => return Err(DecodeError::Damaged),
            VERSION => {}
            newer => return Err(DecodeError::Newer(newer)),
        }
        let (spec, mut ms, mut pointer) = (self.setup.spec, 0_u32, Point::default());
        for _ in 0..input.number::<u64>()? {
            let head: u64 = input.number()?;
            ms = narrow(u64::from(ms) + head / TAGS)?;
            let kind = match head % TAGS {
                MOVED => {
                    let old = last_laid(&self.events).ok_or(DecodeError::Damaged)?;
                    let new = Layout::from_bits(spec.size(), &toggled(old, &mut input)?);
                    let new = new.ok().filter(|new| new.spec() == spec);
                    Kind::Lay(new.ok_or(DecodeError::Damaged)?)
                }
                tag => input.kind(tag, spec, &mut pointer)?,
            };
            self.push(ms, kind);
        }
        input.0.is_empty().then_some(()).ok_or(DecodeError::Damaged)
    }
}

fn last_laid(events: &[Event]) -> Option<&Layout> {
    events.iter().rev().find_map(|event| match &event.kind {
        Kind::Lay(layout) => Some(layout),
        _ => None,
    })
}

/// How many cells differ and the steps between them, if that is shorter than the whole board.
fn difference(old: &Layout, new: &Layout) -> Option<Vec<u8>> {
    let size = new.size();
    let differs = |&cell: &_| old.is_mine(cell) != new.is_mine(cell);
    let cells: Vec<_> = size.cells().filter(differs).collect();
    let (mut out, mut last) = (Writer(Vec::new()), 0);
    out.number(cells.len() as u64);
    for index in cells.into_iter().map(|cell| size.index(cell)) {
        out.number((index - last) as u64);
        last = index;
    }
    (out.0.len() < size.area() / 8).then_some(out.0)
}

/// The bits of `old`, changed as [`difference`] says.
fn toggled(old: &Layout, input: &mut Reader) -> Result<Vec<u8>, DecodeError> {
    let (mut bits, mut index) = (old.to_bits(), 0_usize);
    for _ in 0..input.number::<u64>()? {
        index = index.saturating_add(input.number()?);
        *bits.get_mut(index / 8).ok_or(DecodeError::Damaged)? ^= 0x80 >> (index % 8);
    }
    Ok(bits)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Action, Cell, Setup, Size};

    fn sample() -> Recording {
        let size = Size::new(100, 100).unwrap();
        let lay = |x| Layout::new(size, [Cell::new(1, 0), Cell::new(x, 50)]).unwrap();
        let mut recording = Recording::with_layout(Setup::new(lay(0).spec(), 1), lay(0));
        recording.push(5, Kind::Pointer(Point { x: 3, y: -4 }));
        recording.push(9, Kind::Lay(lay(7)));
        recording.push(9, Kind::Play(Action::Reveal(Cell::new(0, 0))));
        recording.push(20, Kind::Lay(lay(8)));
        recording
    }

    fn cut_at(place: usize) -> (Recording, Vec<u8>) {
        let mut start = sample();
        let events = start.events.split_off(place);
        let laid = last_laid(&start.events).cloned();
        (start, Sequel { laid, events }.to_bytes())
    }

    #[test]
    fn a_recording_reads_back_wherever_it_is_cut() {
        for (mut start, sequel) in (0..=5).map(cut_at) {
            assert_eq!(start.append(&sequel), Ok(()));
            assert_eq!(start, sample());
        }
    }

    #[test]
    fn version_1_stores_only_the_mines_that_moved() {
        assert_eq!(cut_at(4).1, b"\x01\x01\xa6\x01\x02\x8f\x27\x01");
    }

    #[test]
    fn damage_is_refused_or_read_without_a_panic() {
        let (start, sequel) = cut_at(1);
        for place in 0..sequel.len() {
            assert_eq!(
                start.clone().append(&sequel[..place]),
                Err(DecodeError::Cut)
            );
            let mut damaged = (start.clone(), sequel.clone());
            damaged.1[place] ^= 0xff;
            assert!(damaged.0.append(&damaged.1).is_err() || damaged.0 != sample());
        }
        assert_eq!(start.clone().append(&[2]), Err(DecodeError::Newer(2)));
    }
}
