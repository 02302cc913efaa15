//! Games to submit, played by someone who can see the mines.

use std::sync::atomic::AtomicBool;

use mines_engine::recording::Kind;
use mines_engine::{Action, Cell, Game, Level, Mode, Recording, Setup, Status, dealer};
use score_client::protocol::Leaderboard;

pub const EASY: Leaderboard = Leaderboard::Level(Level::Easy, Mode::Classic);

/// A game in the making, dealt as the window deals it.
pub struct Sitting {
    pub game: Game,
    pub recording: Recording,
    pace_ms: u32,
}

impl Sitting {
    /// Makes the first click.
    pub fn begin(setup: Setup, pace_ms: u32) -> Self {
        let mut sitting = Self {
            game: Game::new(setup.spec),
            recording: Recording::new(setup),
            pace_ms,
        };
        sitting.reveal(setup.start.unwrap_or(Cell::new(3, 3)));
        sitting
    }

    pub fn reveal(&mut self, cell: Cell) {
        let (setup, action) = (self.recording.setup, Action::Reveal(cell));
        let ms = match self.game.status() {
            Status::Ready => 0,
            _ => self.recording.end_ms() + self.pace_ms,
        };
        let deal = dealer::prepare(&setup, &self.game, action, &AtomicBool::new(false));
        for kind in deal
            .unwrap()
            .map(Kind::Lay)
            .into_iter()
            .chain([Kind::Play(action)])
        {
            kind.apply(&mut self.game).unwrap();
            self.recording.push(ms, kind);
        }
    }

    /// Opens every safe cell, the empty ones first.
    pub fn win(mut self) -> Recording {
        let layout = self.game.layout().unwrap().clone();
        let mut safe: Vec<_> = layout
            .size()
            .cells()
            .filter(|&it| !layout.is_mine(it))
            .collect();
        safe.sort_by_key(|&cell| layout.number(cell));
        for cell in safe {
            if !self.game.is_open(cell) {
                self.reveal(cell);
            }
        }
        self.recording
    }
}

pub fn win(setup: Setup, pace_ms: u32) -> Recording {
    Sitting::begin(setup, pace_ms).win()
}

pub fn setup(level: Level, mode: Mode, seed: u64) -> Setup {
    Setup {
        mode,
        ..Setup::new(level.spec(), seed)
    }
}

/// Wins on Easy, each on another seed, and none so simple as to be refused.
pub fn easy_wins() -> impl Iterator<Item = Recording> {
    let wins = (1..).map(|seed| win(setup(Level::Easy, Mode::Classic, seed), 250));
    wins.filter(|recording| recording.end_ms() > 0)
}
