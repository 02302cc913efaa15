//! What a game has to teach: a verdict on each move, luck apart from skill, the longest
//! hesitations, and the clicks that did nothing.

mod judge;
mod loss;
mod pace;
mod waste;

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

pub use judge::{Judgement, Verdict, best_guess, judge};
pub use loss::{Cause, Loss, WrongFlag};
pub use pace::{Hesitation, Timing};
pub use waste::Waste;

use crate::playback::Move;
use crate::recording::Kind;
use crate::solver::Odds;
use crate::{Action, Cell, Change, Game, Mark, Mode, Recording, Setup, Status};
use pace::Pace;
use waste::WasteCounter;

/// A cell that the player chose to open, by itself or as one of a chord's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    pub at: Move,
    pub is_chord: bool,
    pub judgement: Judgement,
}

/// What a game left to chance. A certain mine is no guess, and nor is one that the way to
/// play decides.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Luck {
    pub guesses: usize,
    /// The chance of surviving them all.
    pub taken: f64,
    /// The same for the best move in each of those positions.
    pub best: f64,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    pub status: Status,
    /// In order. Moves that were undone are among them.
    pub choices: Vec<Choice>,
    pub luck: Luck,
    /// At most three, longest first.
    pub hesitations: Vec<Hesitation>,
    /// How long each certain move took. Boards far larger than Expert are not timed.
    pub timings: Vec<Timing>,
    pub waste: Waste,
    /// The move that ended the game, if it is lost.
    pub loss: Option<Loss>,
}

impl Review {
    /// `None` soon after `cancel` is set.
    pub fn of(recording: &Recording, cancel: &AtomicBool) -> Option<Self> {
        let mut game = Game::new(recording.setup.spec);
        let (mut pace, mut waste) = (Pace::default(), WasteCounter::default());
        let mut choices = Choices::new(&recording.setup);
        for (event, happened) in recording.events.iter().enumerate() {
            if cancel.load(Ordering::Relaxed) {
                return None;
            }
            let at = Move {
                event,
                ms: happened.ms,
            };
            match happened.kind {
                Kind::Play(action) => {
                    choices.note(&game, action, at, cancel);
                    pace.note(&game, action, at, cancel);
                }
                Kind::Undo => {
                    choices.safe.clear();
                    pace.start_over(at);
                }
                _ => {}
            }
            waste.note(&game, &happened.kind, at);
            // As in playback, mines that contradict the board stay unlaid.
            if let Ok(Change::Opened(_)) = happened.kind.apply(&mut game) {
                pace.forget_odds();
            }
        }
        let review = Self {
            status: game.status(),
            loss: Loss::of(recording, cancel),
            hesitations: pace.hesitations(cancel),
            timings: pace.timings,
            waste: waste.finish(),
            luck: choices.luck,
            choices: choices.made,
        };
        (!cancel.load(Ordering::Relaxed)).then_some(review)
    }

    /// The riskiest cell of each move that is proved not to have been certainly safe.
    pub fn doubts(&self) -> impl Iterator<Item = Choice> {
        let moves = self.choices.chunk_by(|a, b| a.at == b.at);
        let riskier = |a: &Choice, b: &Choice| a.judgement.risk.total_cmp(&b.judgement.risk);
        let riskiest = moves.filter_map(move |cells| cells.iter().copied().max_by(riskier));
        riskiest.filter(|choice| match choice.judgement.verdict {
            Verdict::Safe => false,
            Verdict::Mistake => true,
            _ => choice.judgement.exact,
        })
    }
}

impl Luck {
    fn add(&mut self, survival: f64, best_risk: f64) {
        self.guesses += 1;
        self.taken *= survival;
        self.best *= 1.0 - best_risk;
    }
}

struct Choices<'a> {
    setup: &'a Setup,
    /// A safe cell stays safe as more is shown, so most moves need no solver.
    safe: HashSet<Cell>,
    made: Vec<Choice>,
    luck: Luck,
}

impl<'a> Choices<'a> {
    fn new(setup: &'a Setup) -> Self {
        Self {
            setup,
            safe: HashSet::new(),
            made: Vec::new(),
            luck: Luck {
                guesses: 0,
                taken: 1.0,
                best: 1.0,
            },
        }
    }

    fn note(&mut self, game: &Game, action: Action, at: Move, cancel: &AtomicBool) -> Option<()> {
        let targets = game.targets(action);
        game.layout()?;
        let judgements = if targets.iter().all(|cell| self.safe.contains(cell)) {
            targets.into_iter().map(Judgement::safe).collect()
        } else if game.status() == Status::Ready {
            let first = judge::first_click(self.setup, game, action.cell());
            if first.risk > 0.0 {
                self.luck.add(1.0 - first.risk, first.best_risk);
            }
            vec![first]
        } else {
            let position = game.position();
            let odds = Odds::cancellable(&position, cancel)?.ok()?;
            self.safe = odds.safe_cells().collect();
            let judgements =
                judge::cells(&position, &odds, &targets, is_spared(self.setup), cancel)?;
            let riskiest = judge::riskiest(&judgements)?;
            let is_guess = match riskiest.verdict {
                Verdict::Safe | Verdict::Mistake => false,
                Verdict::ForcedGuess => !is_spared(self.setup),
                Verdict::NeedlessGuess => !self.setup.is_strict(),
                Verdict::PoorGuess => true,
            };
            if is_guess {
                let survival = judge::survival(&position, &judgements, cancel)?;
                self.luck.add(survival, riskiest.best_risk);
            }
            judgements
        };
        self.made
            .extend(judgements.into_iter().map(|judgement| Choice {
                at,
                is_chord: matches!(action, Action::Chord(_)),
                judgement,
            }));
        Some(())
    }
}

/// Whether a guess cannot lose while no cell is safe.
pub fn is_spared(setup: &Setup) -> bool {
    setup.mode == Mode::Fair
}

/// The flagged cells, in reading order.
pub fn flags(game: &Game) -> Vec<Cell> {
    let cells = game.size().cells();
    cells
        .filter(|&cell| game.mark(cell) == Some(Mark::Flag))
        .collect()
}

/// The board on which the event at a place in `recording` happened.
pub fn game_before(recording: &Recording, event: usize) -> Game {
    let mut game = Game::new(recording.setup.spec);
    for earlier in recording.events.iter().take(event) {
        let _ = earlier.kind.apply(&mut game);
    }
    game
}
