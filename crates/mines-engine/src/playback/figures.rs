//! The figures by which players compare games.

use std::collections::HashSet;

use super::progress::Progress;
use crate::recording::{Click, Kind};
use crate::{Action, Cell, Change, Game, Mark, Recording, Status};

/// A game's figures, at its end or at some moment of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    /// From the first opened cell.
    pub time_ms: u32,
    /// 3BV: the fewest left clicks that clear the board.
    pub bbbv: u32,
    /// How much of the 3BV is open.
    pub solved_bbbv: u32,
    pub left: u32,
    pub right: u32,
    pub chords: u32,
    /// Clicks that opened something, or flagged a mine for the first time.
    pub effective: u32,
    pub won: bool,
    /// Whether the player did without flags.
    pub no_flags: bool,
}

impl Figures {
    /// The figures at the end of `recording`.
    pub fn of(recording: &Recording) -> Self {
        let mut counter = ClickCounter::new(Game::new(recording.setup.spec));
        for event in &recording.events {
            counter.apply(event.ms, &event.kind);
        }
        counter.figures(&Progress::of(&counter.game))
    }

    pub fn clicks(&self) -> u32 {
        self.left + self.right + self.chords
    }

    /// Solved 3BV a second; `None` when no time has passed.
    pub fn bbbv_per_second(&self) -> Option<f64> {
        (self.time_ms > 0).then(|| f64::from(self.solved_bbbv) * 1000.0 / f64::from(self.time_ms))
    }

    /// Solved 3BV a click, which chords can raise above 1; `None` before the first click.
    pub fn efficiency(&self) -> Option<f64> {
        (self.clicks() > 0).then(|| f64::from(self.solved_bbbv) / f64::from(self.clicks()))
    }
}

/// Plays a recording's events and counts the clicks.
pub(super) struct ClickCounter {
    pub game: Game,
    counts: Figures,
    /// Every cell that has had a flag.
    flagged: HashSet<Cell>,
    /// How many of those hold a mine.
    flagged_mines: u32,
}

impl ClickCounter {
    pub fn new(game: Game) -> Self {
        Self {
            game,
            counts: Figures::default(),
            flagged: HashSet::new(),
            flagged_mines: 0,
        }
    }

    /// Returns whether the event changed the board.
    pub fn apply(&mut self, ms: u32, kind: &Kind) -> bool {
        let was_over = self.game.status().is_over();
        let could_undo = self.game.can_undo();
        let old_layout = matches!(kind, Kind::Lay(_))
            .then(|| self.game.layout().cloned())
            .flatten();
        // Mines that contradict the board come only from a damaged recording, and stay unlaid.
        let Ok(change) = kind.apply(&mut self.game) else {
            return false;
        };
        if let Kind::Lay(layout) = kind {
            let mines = self.flagged.iter().filter(|&&cell| layout.is_mine(cell));
            self.flagged_mines = mines.count() as u32;
        }
        let changed = match kind {
            Kind::Lay(layout) => old_layout.as_ref() != Some(layout),
            Kind::Undo => could_undo,
            _ => change != Change::Nothing,
        };
        if was_over && !changed {
            return false;
        }
        self.counts.time_ms = ms;
        match kind {
            Kind::Play(action) => self.count(*action, change),
            Kind::Miss(Click::Left) => self.counts.left += 1,
            Kind::Miss(Click::Right) => self.counts.right += 1,
            _ => {}
        }
        self.forget_false_start();
        changed
    }

    fn count(&mut self, action: Action, change: Change) {
        let opened = matches!(change, Change::Opened(_));
        match action {
            Action::Reveal(_) => {
                self.counts.left += 1;
                self.counts.effective += u32::from(opened && self.game.status() != Status::Lost);
            }
            Action::Chord(_) => {
                self.counts.chords += 1;
                self.counts.effective += u32::from(opened);
            }
            Action::Mark(cell, _) => {
                self.counts.right += 1;
                if change == Change::Marked(Mark::Flag) && self.flagged.insert(cell) {
                    let is_mine = self
                        .game
                        .layout()
                        .is_some_and(|layout| layout.is_mine(cell));
                    self.flagged_mines += u32::from(is_mine);
                }
            }
        }
    }

    /// Nothing counts while the board has neither an open cell nor a flag.
    fn forget_false_start(&mut self) {
        let has_flags = self.game.mines_left() < self.game.spec().mines() as i64;
        if self.game.status() == Status::Ready && !has_flags {
            // The clock has run if the first click hit a mine, and was undone.
            self.counts = Figures {
                time_ms: self.counts.time_ms,
                ..Figures::default()
            };
            self.flagged = HashSet::new();
            self.flagged_mines = 0;
        }
    }

    pub fn figures(&self, progress: &Progress) -> Figures {
        Figures {
            bbbv: progress.bbbv(),
            solved_bbbv: progress.solved(),
            effective: self.counts.effective + self.flagged_mines,
            won: self.game.status() == Status::Won,
            no_flags: self.flagged.is_empty(),
            ..self.counts
        }
    }
}
