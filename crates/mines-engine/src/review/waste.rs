//! Clicks that a game could have done without.

use std::collections::HashMap;

use crate::playback::Move;
use crate::recording::Kind;
use crate::{Action, Cell, Game, Mark, Status};

/// Each list is in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Waste {
    /// Clicks that changed nothing, with their cell unless they were off the board.
    pub clicks: Vec<(Move, Option<Cell>)>,
    /// The placing of each flag that no chord made use of.
    pub flags: Vec<(Move, Cell)>,
}

#[derive(Default)]
pub(super) struct WasteCounter {
    waste: Waste,
    /// The flags on the board that no chord has used yet.
    unused: HashMap<Cell, Move>,
}

impl WasteCounter {
    /// Takes in an event that is about to happen.
    pub(super) fn note(&mut self, game: &Game, kind: &Kind, at: Move) {
        match *kind {
            _ if game.status().is_over() => {}
            Kind::Play(Action::Mark(cell, mark))
                if game.size().contains(cell) && game.mark(cell).is_some_and(|it| it != mark) =>
            {
                let taken_back = self.unused.remove(&cell);
                self.waste.flags.extend(taken_back.map(|at| (at, cell)));
                if mark == Mark::Flag {
                    self.unused.insert(cell, at);
                }
            }
            _ if game.status() == Status::Ready => {}
            Kind::Miss(_) => self.waste.clicks.push((at, None)),
            Kind::Play(action) if game.targets(action).is_empty() => {
                let cell = Some(action.cell()).filter(|&cell| game.size().contains(cell));
                self.waste.clicks.push((at, cell));
            }
            Kind::Play(Action::Chord(number)) => {
                (game.size().neighbours(number)).for_each(|cell| _ = self.unused.remove(&cell));
            }
            _ => {}
        }
    }

    pub(super) fn finish(mut self) -> Waste {
        let unused = self.unused.into_iter().map(|(cell, at)| (at, cell));
        self.waste.flags.extend(unused);
        self.waste.flags.sort_by_key(|(at, _)| at.event);
        self.waste
    }
}
