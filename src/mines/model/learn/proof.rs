//! The steps that explain a move. All of this runs off the main loop.

use std::sync::atomic::AtomicBool;

use mines_engine::{Cell, Game, Position, review, solver};
use shell::i18n::gettext_f;

use crate::model::hints::{self, Highlight, Step, chance};

/// Proves the one of `cells` that takes the least.
pub fn of_easiest(game: &Game, cells: &[Cell], cancel: &AtomicBool) -> Option<Vec<Step>> {
    let (position, flags) = (game.position(), review::flags(game));
    let effort = |&cell: &Cell| {
        let proof = solver::prove(&position, &flags, cell, cancel)?;
        let number = proof.last.clues.iter().map(|clue| clue.number).max();
        Some(((proof.technique(), proof.groundwork.len(), number), cell))
    };
    let (_, cell) = cells.iter().filter_map(effort).min()?;
    hints::proof_of(&position, &flags, cell, cancel)
}

pub fn of_any_safe_cell(
    position: &Position,
    flags: &[Cell],
    cancel: &AtomicBool,
) -> Option<Vec<Step>> {
    hints::hint_in(position, flags, Cell::default(), false, cancel)
}

/// Points at `cell`, on a board that shows the odds.
pub fn best_guess(cell: Cell, risk: f64) -> Step {
    let text = gettext_f(
        "The ringed cell is the best guess: its chance of a mine is {percent}.",
        &[("percent", &chance(risk))],
    );
    Step::new(text)
        .marking(&[cell], Highlight::Clue)
        .answering(cell)
}
