//! Whether a move was sound, given only what the player could see.

use std::sync::atomic::AtomicBool;

use super::Odds;
use super::cancel::{Cancel, Never};
use crate::{Action, Cell, Face, Game, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The cell was certainly safe.
    Safe,
    /// No cell was.
    ForcedGuess,
    /// The cell might have been a mine, and another was certainly safe.
    NeedlessGuess,
    /// The cell was certainly a mine.
    Mistake,
}

/// A verdict, and what it rests on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The riskiest of the cells that the move opened.
    pub cell: Cell,
    /// The chance that it was a mine.
    pub risk: f64,
    /// The certainly safe cell nearest to `cell`, if there was one.
    pub safe_move: Option<Cell>,
    /// See [`Odds::is_exact`].
    pub exact: bool,
}

impl Odds {
    /// Judges opening all of `targets` at once; `None` if none is covered.
    pub fn judge(&self, targets: &[Cell]) -> Option<Judgement> {
        let risks = targets
            .iter()
            .filter_map(|&cell| Some((cell, self.risk(cell)?)));
        let (cell, risk) = risks.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let distance = |safe: &Cell| {
            u32::from(safe.x.abs_diff(cell.x)).pow(2) + u32::from(safe.y.abs_diff(cell.y)).pow(2)
        };
        let safe_move = self.safe_cells().min_by_key(distance);
        let verdict = match (risk, safe_move) {
            (0.0, _) => Verdict::Safe,
            (1.0, _) => Verdict::Mistake,
            (_, Some(_)) => Verdict::NeedlessGuess,
            (_, None) => Verdict::ForcedGuess,
        };
        Some(Judgement {
            verdict,
            cell,
            risk,
            safe_move,
            exact: self.is_exact(),
        })
    }
}

/// Judges `action` before it is played on `game`. There is nothing to judge in
/// a move that opens no cell, or in the first click.
pub fn judge(game: &Game, action: Action) -> Option<Judgement> {
    let targets = game.targets(action);
    if targets.is_empty() || game.status() == Status::Ready {
        return None;
    }
    Odds::of(&game.position()).ok()?.judge(&targets)
}

/// Judges the move that lost `game`; `None` if it is not lost.
pub fn judge_loss(game: &Game) -> Option<Judgement> {
    let Ok(judgement) = try_judge_loss(game, Never);
    judgement
}

/// Like [`judge_loss`], but also gives up with `None` soon after `cancel` is set.
pub fn judge_loss_cancellable(game: &Game, cancel: &AtomicBool) -> Option<Judgement> {
    try_judge_loss(game, cancel).ok()?
}

fn try_judge_loss<C: Cancel>(game: &Game, cancel: C) -> Result<Option<Judgement>, C::Error> {
    if game.status() != Status::Lost {
        return Ok(None);
    }
    cancel.check()?;
    let hit: Vec<Cell> = game
        .size()
        .cells()
        .filter(|&cell| game.face(cell) == Face::Exploded)
        .collect();
    cancel.check()?;
    let mut before = game.clone();
    before.undo();
    cancel.check()?;
    let odds = Odds::try_of(&before.position(), cancel)?;
    Ok(odds.ok().and_then(|odds| odds.judge(&hit)))
}
