//! Asks the solver about a position. All of this runs off the main loop, and gives
//! `None` once it is cancelled.

use std::sync::atomic::AtomicBool;

use mines_engine::solver::{self, Hint, Proof};
use mines_engine::{Cell, Game, Position, Setup, Status, review};

use super::draft::Draft;
use super::sentences as say;
use super::{Highlight, Lead, Odds, Step};

/// The steps of a hint, for a player whose attention is at `focus`.
pub fn hint(setup: &Setup, game: &Game, focus: Cell, cancel: &AtomicBool) -> Option<Vec<Step>> {
    if game.status() == Status::Ready {
        if let Some(start) = setup.start {
            let step = Step::new(say::start_here()).marking(&[start], Highlight::Start);
            return Some(vec![step.answering(start)]);
        }
        if game.layout().is_none() {
            return Some(vec![Step::new(say::first_click_is_safe())]);
        }
    }
    let (position, flags) = (game.position(), review::flags(game));
    hint_in(&position, &flags, focus, review::is_spared(setup), cancel)
}

/// A hint for any position; `None` also if that is impossible. `is_spared` says that a forced
/// guess cannot lose.
pub fn hint_in(
    position: &Position,
    flags: &[Cell],
    focus: Cell,
    is_spared: bool,
    cancel: &AtomicBool,
) -> Option<Vec<Step>> {
    let mut draft = Draft::new(position, flags);
    match safe_move(position, flags, focus, cancel)? {
        Ok((cell, proof)) => draft.prove(&proof, cell),
        Err(exact) => {
            draft.push(Step::new(say::no_safe_move(exact, is_spared)));
            let odds = solver::Odds::cancellable(position, cancel)?.ok()?;
            if let Some((cell, risk)) = review::best_guess(position, &odds, cancel) {
                let is_safest = odds.risks().iter().flatten().all(|&it| it > risk - 0.005);
                let name = draft.name(cell);
                let step = draft.step([say::best_guess(&name, risk, is_safest)]);
                let step = step.marking(&[cell], Highlight::chance(risk));
                draft.push(step.answering(cell).after(Lead::ShowMe));
            }
        }
    }
    Some(draft.steps)
}

/// Why `cell` is a mine, or is safe; `None` also if it is neither for certain.
pub fn proof_of(
    position: &Position,
    flags: &[Cell],
    cell: Cell,
    cancel: &AtomicBool,
) -> Option<Vec<Step>> {
    let mut draft = Draft::new(position, flags);
    draft.prove(&solver::prove(position, flags, cell, cancel)?, cell);
    Some(draft.steps)
}

/// What stands in for a hint that a move has made stale.
pub fn ask_again() -> Step {
    Step::new(say::ask_again()).after(Lead::Again)
}

/// The odds of a position as a board shows them, in reading order.
pub async fn odds(position: Position) -> Vec<Option<Odds>> {
    shell::task::run_cancellable(move |cancel| overlay(&position, cancel))
        .await
        .unwrap_or_default()
}

fn overlay(position: &Position, cancel: &AtomicBool) -> Option<Vec<Option<Odds>>> {
    Some(shown_odds(
        &solver::Odds::cancellable(position, cancel)?.ok()?,
    ))
}

/// Odds that are counted already, as a board shows them.
pub fn shown_odds(odds: &solver::Odds) -> Vec<Option<Odds>> {
    let shown = |risk| match risk {
        0.0 => Odds::Safe,
        1.0 => Odds::Mine,
        _ => Odds::uncertain(risk, odds.is_exact()),
    };
    odds.risks().iter().map(|risk| risk.map(shown)).collect()
}

/// A safe cell near `focus` and its proof, or else whether it is certain that there is none.
pub(super) fn safe_move(
    position: &Position,
    flags: &[Cell],
    focus: Cell,
    cancel: &AtomicBool,
) -> Option<Result<(Cell, Proof), bool>> {
    Some(
        match solver::hint_cancellable(position, flags, focus, cancel)?.ok()? {
            Hint::Guess { exact } => Err(exact),
            Hint::Safe { groundwork, last } => {
                let distance = |cell: &&Cell| cell.x.abs_diff(focus.x) + cell.y.abs_diff(focus.y);
                Ok((
                    *last.safe.iter().min_by_key(distance)?,
                    Proof { groundwork, last },
                ))
            }
        },
    )
}
