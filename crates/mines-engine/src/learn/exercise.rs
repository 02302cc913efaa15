//! A position with a task, and whether a move does it.

use std::sync::atomic::AtomicBool;

use super::Symmetry;
use crate::solver::Odds;
use crate::{Action, Cell, Game, Layout, Mark, Status, review};

/// A guess is good when no cell is safer by more than this.
const GUESS_MARGIN: f64 = 0.05;

/// How far from the place of a slip the answer is looked for: the first that holds one.
const REACHES: [u16; 2] = [2, 3];

/// What the player is asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Flag a certain mine.
    Flag,
    /// Reveal a certainly safe cell.
    Reveal,
    /// Reveal safe cells with a chord.
    Chord,
    /// No cell is certainly safe: choose one with a low risk.
    Guess,
}

/// What a move is worth. Only what the player can see counts, so luck never does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ruling {
    /// It would change nothing.
    Idle,
    /// A sound mark, on the way to the answer.
    Noted,
    Solved,
    /// It reveals safe cells, but is not what was asked for.
    Beside,
    /// It reveals or flags `cell`, whose chance of a mine does not justify that.
    Wrong {
        cell: Cell,
        risk: f64,
    },
}

/// A position in play, with exact odds, and flags on certain mines only.
#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    game: Game,
    odds: Odds,
    task: Task,
    place: Option<Cell>,
    best_guess: Option<Cell>,
}

impl Exercise {
    /// Asks for a safe cell of `game`, near `place` if there is one, or else for a good guess.
    /// `None` unless the game is in play and its odds can be counted exactly.
    pub fn of(game: &Game, place: Option<Cell>) -> Option<Self> {
        Self::build(
            game.layout()?.clone(),
            game.size().cells().filter(|&cell| game.is_open(cell)),
            review::flags(game).into_iter(),
            place,
        )
    }

    pub(super) fn build(
        layout: Layout,
        open: impl Iterator<Item = Cell>,
        flags: impl Iterator<Item = Cell>,
        place: Option<Cell>,
    ) -> Option<Self> {
        let mut game = Game::with_layout(layout);
        open.for_each(|cell| _ = game.play(Action::Reveal(cell)));
        if game.status() != Status::Playing {
            return None;
        }
        let position = game.position();
        let odds = Odds::of(&position).ok().filter(Odds::is_exact)?;
        for cell in flags.filter(|&cell| odds.risk(cell) == Some(1.0)) {
            game.play(Action::Mark(cell, Mark::Flag));
        }
        let (task, best_guess) = match odds.safe_cells().next() {
            Some(_) => (Task::Reveal, None),
            None => {
                let best = review::best_guess(&position, &odds, &AtomicBool::new(false));
                (Task::Guess, best.map(|(cell, _)| cell))
            }
        };
        Some(Self {
            game,
            odds,
            task,
            place,
            best_guess,
        })
    }

    pub(super) fn with_task(self, task: Task) -> Self {
        Self { task, ..self }
    }

    /// The board to start from.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    pub fn task(&self) -> Task {
        self.task
    }

    /// Where the player went wrong or got stuck.
    pub fn place(&self) -> Option<Cell> {
        self.place
    }

    /// The guess that hints teach, when the task is to guess.
    pub fn best_guess(&self) -> Option<Cell> {
        self.best_guess
    }

    /// The covered cells around [`Self::place`], among which the answer must be. It is empty
    /// when none of them is safe, and then any safe cell will do.
    pub fn zone(&self) -> Vec<Cell> {
        let around = |place: Cell, reach: u16| -> Vec<Cell> {
            let cells = self.game.size().cells();
            cells
                .filter(|cell| cell.x.abs_diff(place.x).max(cell.y.abs_diff(place.y)) <= reach)
                .filter(|&cell| self.game.mark(cell) == Some(Mark::Blank))
                .collect()
        };
        let is_safe = |&cell: &Cell| self.odds.risk(cell) == Some(0.0);
        let zones = self.place.map(|place| REACHES.map(|it| around(place, it)));
        let mut zones = zones.into_iter().flatten();
        zones
            .find(|zone| zone.iter().any(is_safe))
            .unwrap_or_default()
    }

    /// The least chance of a mine that any covered cell has.
    pub fn least_risk(&self) -> f64 {
        let risks = self.odds.risks().iter().flatten();
        risks.copied().fold(1.0, f64::min)
    }

    /// Whether `cell` is about as safe as any, or is [`Self::best_guess`].
    pub fn is_good_guess(&self, cell: Cell) -> bool {
        let is_low = |risk| risk <= self.least_risk() + GUESS_MARGIN;
        self.best_guess == Some(cell) || self.odds.risk(cell).is_some_and(is_low)
    }

    /// Rules on `action`. `game` is [`Self::game`], with the marks that were [`Ruling::Noted`].
    pub fn rule(&self, game: &Game, action: Action) -> Ruling {
        if let Action::Mark(cell, mark) = action {
            let is_change = game.size().contains(cell) && game.mark(cell) != Some(mark);
            return match is_change.then(|| self.odds.risk(cell)).flatten() {
                None => Ruling::Idle,
                Some(_) if mark != Mark::Flag => Ruling::Noted,
                Some(1.0) if self.task == Task::Flag => Ruling::Solved,
                Some(1.0) => Ruling::Noted,
                Some(risk) => Ruling::Wrong { cell, risk },
            };
        }
        let targets = game.targets(action);
        let Some(judgement) = self.odds.judge(&targets) else {
            return Ruling::Idle;
        };
        let (cell, risk, zone) = (judgement.cell, judgement.risk, self.zone());
        let is_in_zone = zone.is_empty() || targets.iter().any(|it| zone.contains(it));
        match (self.task, action) {
            (Task::Guess, _) if self.is_good_guess(cell) => Ruling::Solved,
            _ if risk > 0.0 => Ruling::Wrong { cell, risk },
            (Task::Reveal, _) if is_in_zone => Ruling::Solved,
            (Task::Chord, Action::Chord(_)) => Ruling::Solved,
            _ => Ruling::Beside,
        }
    }

    /// The same exercise, turned or mirrored by one of [`Symmetry::all`] for its size.
    /// `None` in the rare case that its odds cannot be counted that way round.
    pub fn transformed(&self, symmetry: Symmetry) -> Option<Self> {
        let (game, size) = (&self.game, self.game.size());
        let moved = |cell| symmetry.apply(size, cell);
        let exercise = Self::build(
            Layout::new(size, game.layout()?.mines().map(moved)).ok()?,
            size.cells().filter(|&cell| game.is_open(cell)).map(moved),
            review::flags(game).into_iter().map(moved),
            self.place.map(moved),
        )?;
        Some(exercise.with_task(self.task))
    }
}
