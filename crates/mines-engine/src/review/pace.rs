//! Where the time went.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use super::flags;
use crate::playback::Move;
use crate::solver::field::{Field, State};
use crate::solver::{self, Hint, Odds, Proof, Technique};
use crate::{Action, Cell, Game, Mark, Position, Status};

const MOST_HESITATIONS: usize = 3;

/// A hesitation lasts at least this long, and this many times as long as the player's usual move.
const SHORTEST_MS: u32 = 1000;
const TIMES_THE_USUAL: u32 = 3;

/// Timing a move takes a look at every cell.
const MOST_CELLS_TIMED: usize = 2500;

/// A long wait before a move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hesitation {
    /// The move that ended it.
    pub at: Move,
    pub length_ms: u32,
    pub position: Position,
    pub flags: Vec<Cell>,
    /// What there was to find: the cell that was then played, if that was certain, or else
    /// the easiest safe one. `None` if the player had to guess.
    pub waiting: Option<(Cell, Technique)>,
}

/// The time before a move that was certain, and what it took to see that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    pub technique: Technique,
    pub ms: u32,
}

/// A move's cell, and whether the move takes it for a mine.
type Claim = (Cell, bool);

#[derive(Default)]
pub(super) struct Pace {
    pub(super) timings: Vec<Timing>,
    last_ms: u32,
    waits: Vec<u32>,
    longest: Vec<(Hesitation, Claim)>,
    /// What the player has shown that they know. A pattern is found once, for all its cells.
    found: HashSet<Cell>,
    odds: Option<Odds>,
}

impl Pace {
    /// Takes in a move that is about to be played.
    pub(super) fn note(&mut self, game: &Game, action: Action, at: Move, cancel: &AtomicBool) {
        let claim = match action {
            _ if !game.size().contains(action.cell()) => None,
            Action::Mark(cell, mark) => (game.mark(cell))
                .filter(|&old| old != mark)
                .map(|_| (cell, true)),
            _ => game.targets(action).first().map(|&cell| (cell, false)),
        };
        let Some(claim) = claim else {
            return;
        };
        let ms = at
            .ms
            .saturating_sub(std::mem::replace(&mut self.last_ms, at.ms));
        if game.status() != Status::Playing {
            return;
        }
        self.waits.push(ms);
        let is_timed = game.size().area() <= MOST_CELLS_TIMED
            && !matches!(action, Action::Mark(_, Mark::Blank | Mark::Question));
        let is_news = !self.found.contains(&claim.0);
        let technique = is_timed
            .then(|| self.technique(game, claim, cancel))
            .flatten();
        let timing = technique.filter(|_| is_news);
        (self.timings).extend(timing.map(|technique| Timing { technique, ms }));

        let rank = (self.longest).partition_point(|(it, _)| it.length_ms >= ms);
        if ms >= SHORTEST_MS && rank < MOST_HESITATIONS {
            let hesitation = Hesitation {
                at,
                length_ms: ms,
                position: game.position(),
                flags: flags(game),
                waiting: None,
            };
            self.longest.insert(rank, (hesitation, claim));
            self.longest.truncate(MOST_HESITATIONS);
        }
    }

    pub(super) fn forget_odds(&mut self) {
        self.odds = None;
    }

    pub(super) fn start_over(&mut self, at: Move) {
        self.last_ms = at.ms;
        self.found.clear();
        self.forget_odds();
    }

    pub(super) fn hesitations(&mut self, cancel: &AtomicBool) -> Vec<Hesitation> {
        self.waits.sort_unstable();
        let usual = self.waits.get(self.waits.len().saturating_sub(1) / 2);
        let shortest = usual.map_or(0, |ms| ms.saturating_mul(TIMES_THE_USUAL));
        let long = self
            .longest
            .drain(..)
            .filter(|(it, _)| it.length_ms >= shortest);
        long.map(|(hesitation, claim)| Hesitation {
            waiting: waiting(&hesitation, claim, cancel),
            ..hesitation
        })
        .collect()
    }

    /// What it took to be sure of `claim`; `None` if nothing could.
    fn technique(&mut self, game: &Game, claim: Claim, cancel: &AtomicBool) -> Option<Technique> {
        let (position, (cell, is_mine)) = (game.position(), claim);
        let mut field = Field::new(&position);
        let flagged = flags(game);
        let is_found = |&mine: &Cell| game.layout().is_some_and(|it| it.is_mine(mine));
        let mut mines: Vec<Cell> = self.found.iter().copied().filter(is_found).collect();
        mines.retain(|&mine| mine != cell);
        (mines.iter()).for_each(|&mine| field.settle(field.grid.place(mine), true));
        field.apply_singles();
        match field.state(field.grid.place(cell)) {
            State::Unknown => {}
            state => return (is_mine == (state == State::Mine)).then_some(Technique::OneNumber),
        }
        if self.odds.is_none() {
            self.odds = Odds::cancellable(&position, cancel)?.ok();
        }
        let odds = (self.odds.as_ref()).filter(|it| it.risk(cell) == Some(is_mine.into()))?;
        mines.extend(flagged);
        let proof = solver::try_prove(&position, odds, &mines, cell, cancel).ok()??;
        for deduction in proof.groundwork.iter().chain([&proof.last]) {
            (self.found).extend(deduction.mines.iter().chain(&deduction.safe));
        }
        Some(proof.technique())
    }
}

fn waiting(
    Hesitation {
        position, flags, ..
    }: &Hesitation,
    (cell, is_mine): Claim,
    cancel: &AtomicBool,
) -> Option<(Cell, Technique)> {
    let odds = Odds::cancellable(position, cancel)?.ok()?;
    let cell = if odds.risk(cell) == Some(is_mine.into()) {
        cell
    } else {
        match solver::hint_cancellable(position, flags, cell, cancel)?.ok()? {
            Hint::Safe { last, .. } => *last.safe.first()?,
            Hint::Guess { .. } => return None,
        }
    };
    let proof: Proof = solver::try_prove(position, &odds, flags, cell, cancel).ok()??;
    Some((cell, proof.technique()))
}
