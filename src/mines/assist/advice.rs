//! Asks the solver about a game. All of this runs off the main loop.

use mines_engine::solver::{self, Hint, Verdict};
use mines_engine::{Cell, Game, Mark, Mode, Position, Setup, Status, bot};

use super::lesson::{self, Lead, Step};
use super::sentences as say;
use crate::art::{Highlight, Odds};

/// The steps of a hint, for a player whose attention is at `focus`.
pub fn hint(setup: &Setup, game: &Game, focus: Cell) -> Vec<Step> {
    if game.status() == Status::Ready {
        if let Some(start) = setup.start {
            return vec![Step::new(say::start_at(start)).answering(start)];
        }
        if game.layout().is_none() {
            return vec![Step::new(say::first_click_is_safe())];
        }
    }
    match safe_move(game, focus) {
        Ok((_, proof)) => [vec![Step::new(say::safe_move_exists())], proof].concat(),
        Err(exact) => {
            let news = Step::new(say::no_safe_move(exact, setup.mode == Mode::Fair));
            [news].into_iter().chain(best_guess(game)).collect()
        }
    }
}

/// The verdict on a lost game, then the safe move that there was, and why.
pub fn loss(setup: &Setup, game: &Game) -> Vec<Step> {
    let Some(mut judgement) = solver::judge_loss(game) else {
        return Vec::new();
    };
    let mut before = game.clone();
    before.undo();
    let found = match setup.start {
        Some(start) if before.status() == Status::Ready => {
            judgement.verdict = Verdict::NeedlessGuess;
            Some((start, Vec::new()))
        }
        _ => safe_move(&before, judgement.cell).ok(),
    };
    let mut steps = vec![Step::new(say::verdict(&judgement))];
    if let Some((cell, proof)) = found {
        steps.push(
            Step::new(say::was_safe(cell))
                .marking(&[cell], Highlight::Safe)
                .answering(cell)
                .after(Lead::ShowMe),
        );
        let leads = [Lead::Why].into_iter().chain(std::iter::repeat(Lead::Next));
        steps.extend(
            proof
                .into_iter()
                .zip(leads)
                .map(|(step, lead)| step.after(lead)),
        );
    }
    steps
}

/// The odds of a position as a board shows them, in reading order.
pub fn overlay(position: &Position) -> Vec<Option<Odds>> {
    let Ok(odds) = solver::Odds::of(position) else {
        return Vec::new();
    };
    let shown = |risk| match risk {
        0.0 => Odds::Safe,
        1.0 => Odds::Mine,
        _ => Odds::uncertain(risk, odds.is_exact()),
    };
    odds.risks().iter().map(|risk| risk.map(shown)).collect()
}

/// A safe cell and its proof, or else whether it is certain that there is none.
fn safe_move(game: &Game, focus: Cell) -> Result<(Cell, Vec<Step>), bool> {
    let is_flagged = |cell| game.mark(cell) == Some(Mark::Flag);
    let flags: Vec<Cell> = game
        .size()
        .cells()
        .filter(|&cell| is_flagged(cell))
        .collect();
    match solver::hint(&game.position(), &flags, focus)
        .expect("a game's own position should be possible")
    {
        Hint::Guess { exact } => Err(exact),
        Hint::Safe { groundwork, last } => {
            let cell = lesson::answer(&last, focus);
            Ok((
                cell,
                lesson::proof(&groundwork, &last, cell, is_flagged(cell)),
            ))
        }
    }
}

fn best_guess(game: &Game) -> Option<Step> {
    let position = game.position();
    let cell = bot::best_move(&position).ok()??;
    let risk = solver::Odds::of(&position).ok()?.risk(cell)?;
    Some(
        Step::new(say::best_guess(cell, risk))
            .marking(&[cell], Highlight::Area)
            .answering(cell)
            .after(Lead::ShowMe),
    )
}
