//! Seeking in a recording.
//!
//! One pass notes the figures after every click, and which events changed the board. Those are
//! few even in a long game, so going back simply plays them again from the start.

use std::sync::Arc;

use super::figures::{ClickCounter, Figures};
use super::progress::Progress;
use crate::recording::{Hold, Kind, Point};
use crate::{Cell, Game, Origin, Recording, Setup, Status};

/// A play or an undo that changed the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Its place in [`Recording::events`].
    pub event: usize,
    pub ms: u32,
}

/// A recording with a place in it, which starts before the first move.
#[derive(Clone)]
pub struct Playback {
    recording: Arc<Recording>,
    index: Arc<Index>,
    game: Game,
    /// How many events have happened.
    played: usize,
    ms: u32,
}

/// Each list is ordered by the place of its events in the recording.
#[derive(Default)]
struct Index {
    moves: Vec<Move>,
    /// The moves and the deals.
    changes: Vec<usize>,
    figures: Vec<(usize, Figures)>,
    pointers: Vec<usize>,
    holds: Vec<(usize, Hold)>,
    /// The figures at the end.
    result: Figures,
}

impl Index {
    fn of(recording: &Recording) -> Self {
        let mut index = Self::default();
        let mut counter = ClickCounter::new(Game::new(recording.setup.spec));
        let mut progress = Progress::default();
        // Where each move that can be undone was played.
        let mut origins: Vec<Cell> = Vec::new();
        for (place, event) in recording.events.iter().enumerate() {
            let changed = counter.apply(event.ms, &event.kind);
            let mut origin = None;
            match event.kind {
                Kind::Pointer(_) => {
                    index.pointers.push(place);
                    continue;
                }
                Kind::Hold(hold) => {
                    index.holds.push((place, hold));
                    continue;
                }
                Kind::Lay(_) if changed => progress = Progress::of(&counter.game),
                Kind::Play(action) if changed => {
                    origins.push(action.cell());
                    origin = Some(action.cell());
                }
                Kind::Undo if changed => origin = origins.pop(),
                _ => {}
            }
            if let Some(origin) = origin {
                index.moves.push(Move {
                    event: place,
                    ms: event.ms,
                });
                if counter.game.layout().is_some() {
                    progress.follow(&counter.game, origin);
                }
            }
            index.changes.extend(changed.then_some(place));
            index.figures.push((place, counter.figures(&progress)));
        }
        index.result = counter.figures(&progress);
        index
    }
}

/// The value of the last entry among the first `played` events.
fn latest<T: Copy>(entries: &[(usize, T)], played: usize) -> Option<T> {
    let count = entries.partition_point(|&(place, _)| place < played);
    entries[..count].last().map(|&(_, value)| value)
}

impl Playback {
    /// Takes about as long as playing the events once.
    pub fn new(recording: Arc<Recording>) -> Self {
        Self {
            index: Arc::new(Index::of(&recording)),
            game: Game::new(recording.setup.spec),
            recording,
            played: 0,
            ms: 0,
        }
    }

    pub fn recording(&self) -> &Arc<Recording> {
        &self.recording
    }

    /// The figures at the end, as [`Figures::of`] gives them.
    pub fn result(&self) -> Figures {
        self.index.result
    }

    pub fn moves(&self) -> &[Move] {
        &self.index.moves
    }

    /// How many of [`Playback::moves`] have been made.
    pub fn moves_made(&self) -> usize {
        self.moves()
            .partition_point(|step| step.event < self.played)
    }

    /// The game's clock now.
    pub fn ms(&self) -> u32 {
        self.ms
    }

    pub fn is_at_end(&self) -> bool {
        self.ms >= self.result().time_ms && self.moves_made() == self.moves().len()
    }

    /// The board now.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The figures now. The 3BV is that of the final board until the mines are laid.
    pub fn figures(&self) -> Figures {
        let start = Figures {
            no_flags: true,
            ..Figures::default()
        };
        let mut figures = latest(&self.index.figures, self.played).unwrap_or(start);
        figures.time_ms = self.ms;
        if self.game.layout().is_none() {
            figures.bbbv = self.result().bbbv;
        }
        figures
    }

    /// What the held buttons press down now.
    pub fn hold(&self) -> Hold {
        let is_in_play = !self.game.status().is_over();
        latest(&self.index.holds, self.played)
            .filter(|_| is_in_play)
            .unwrap_or_default()
    }

    /// Where the pointer has been in the last `span_ms`. It starts with the
    /// position that the pointer then had, however long it had rested there.
    pub fn trail(&self, span_ms: u32) -> impl Iterator<Item = Point> {
        let (pointers, events) = (&self.index.pointers, &self.recording.events);
        let past = &pointers[..pointers.partition_point(|&place| place < self.played)];
        let since_ms = self.ms.saturating_sub(span_ms);
        let older = past.partition_point(|&place| events[place].ms <= since_ms);
        let recent = past[older.saturating_sub(1)..].iter();
        recent.filter_map(|&place| match events[place].kind {
            Kind::Pointer(point) => Some(point),
            _ => None,
        })
    }

    /// Goes to just after all that happened by `ms`.
    pub fn seek(&mut self, ms: u32) {
        self.ms = ms.min(self.result().time_ms);
        self.play_to(
            self.recording
                .events
                .partition_point(|event| event.ms <= self.ms),
        );
    }

    /// Goes to just after the first `count` moves. With 0, that is the untouched board.
    pub fn seek_moves(&mut self, count: usize) {
        let last = self.moves()[..count.min(self.moves().len())].last();
        let (played, ms) = last.map_or((0, 0), |step| (step.event + 1, step.ms));
        self.ms = ms;
        self.play_to(played);
    }

    /// Goes to just before the event at `place`, to show the board on which a move was chosen.
    pub fn seek_before(&mut self, place: usize) {
        let event = self.recording.events.get(place);
        self.ms = event
            .map_or(u32::MAX, |event| event.ms)
            .min(self.result().time_ms);
        self.play_to(place.min(self.recording.events.len()));
    }

    /// The game so far, for a player to go on with; `None` when it is over or has no mines.
    pub fn branch(&self) -> Option<Recording> {
        let mut events = self.recording.events[..self.played].to_vec();
        match self.game.status() {
            Status::Won | Status::Lost => return None,
            Status::Playing => {}
            Status::Ready if self.game.layout().is_some() => {}
            Status::Ready => {
                let mut later = self.recording.events[self.played..].iter();
                events.push(
                    later
                        .find(|event| matches!(event.kind, Kind::Lay(_)))?
                        .clone(),
                );
            }
        }
        let setup = Setup {
            origin: Origin::Restarted,
            ..self.recording.setup
        };
        let mut recording = Recording { setup, events };
        if self.game.status() == Status::Ready {
            // The mines were laid around the first click, and any other may hit one.
            let game = recording.game().ok()?;
            let is_safe = |&cell: &_| game.layout().is_some_and(|it| !it.is_mine(cell));
            recording.setup.start = setup.start.or(self.recording.first_click().filter(is_safe));
        }
        recording.push(self.ms, Kind::Hold(Hold::Nothing));
        Some(recording)
    }

    fn play_to(&mut self, played: usize) {
        let changes = &self.index.changes;
        let count = |played| changes.partition_point(|&place| place < played);
        let (mut from, to) = (count(self.played), count(played));
        if to < from {
            self.game = Game::new(self.recording.setup.spec);
            from = 0;
        }
        for &place in &changes[from..to] {
            let applied = self.recording.events[place].kind.apply(&mut self.game);
            applied.expect("the index should list only events that apply");
        }
        self.played = played;
    }
}
