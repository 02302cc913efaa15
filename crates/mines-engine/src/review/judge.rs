//! The verdict on one move, given only what the player could see.

use std::sync::atomic::AtomicBool;

use super::is_spared;
use crate::solver::Odds;
use crate::solver::count::{Counter, Effort};
use crate::solver::field::Field;
use crate::{Action, Cell, Game, Position, Setup, Status, bot};

/// A guess is poor when it is this much riskier than the best one.
const POOR_MARGIN: f64 = 0.1;

/// No prospect makes up for this much more risk than the safest cell has.
const WIDEST_MARGIN: f64 = 0.2;

/// From the least to the most serious.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Verdict {
    /// The cell was certainly safe.
    Safe,
    /// No cell was, and this one was about as good as any.
    ForcedGuess,
    /// No cell was, but another was far safer.
    PoorGuess,
    /// The cell might have been a mine, and another was certainly safe.
    NeedlessGuess,
    /// The cell was certainly a mine.
    Mistake,
}

impl Verdict {
    /// The name in JSON.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::ForcedGuess => "forced-guess",
            Self::PoorGuess => "poor-guess",
            Self::NeedlessGuess => "needless-guess",
            Self::Mistake => "mistake",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    pub verdict: Verdict,
    pub cell: Cell,
    /// The chance that it was a mine.
    pub risk: f64,
    /// The nearest safe cell, or else the [`best_guess`]; `cell` itself unless that was safer.
    pub best: Cell,
    pub best_risk: f64,
    /// See [`Odds::is_exact`].
    pub exact: bool,
}

impl Judgement {
    pub(super) fn safe(cell: Cell) -> Self {
        Self {
            verdict: Verdict::Safe,
            cell,
            risk: 0.0,
            best: cell,
            best_risk: 0.0,
            exact: true,
        }
    }
}

/// Judges the riskiest cell that `action` would open. `None` if it opens none, or soon after
/// `cancel` is set.
pub fn judge(setup: &Setup, game: &Game, action: Action, cancel: &AtomicBool) -> Option<Judgement> {
    let targets = game.targets(action);
    if game.status() == Status::Ready {
        return Some(first_click(setup, game, *targets.first()?));
    }
    let position = game.position();
    let odds = Odds::cancellable(&position, cancel)?.ok()?;
    riskiest(&cells(
        &position,
        &odds,
        &targets,
        is_spared(setup),
        cancel,
    )?)
}

/// The guess to teach, with its risk: the bot's, which also counts what a cell would reveal,
/// unless another is far safer.
pub fn best_guess(position: &Position, odds: &Odds, cancel: &AtomicBool) -> Option<(Cell, f64)> {
    let cell = bot::best_move_cancellable(position, cancel)?.ok()??;
    let (chosen, safest) = ((cell, odds.risk(cell)?), safest(position, odds)?);
    Some(match is_over(chosen.1 - safest.1, WIDEST_MARGIN) {
        true => safest,
        false => chosen,
    })
}

fn safest(position: &Position, odds: &Odds) -> Option<(Cell, f64)> {
    let with_risk = |cell| Some((cell, odds.risk(cell)?));
    let covered = position.size().cells().filter_map(with_risk);
    covered.min_by(|a, b| a.1.total_cmp(&b.1))
}

/// Rounding must not tip a difference that is exactly the margin.
fn is_over(difference: f64, margin: f64) -> bool {
    difference > margin + 1e-9
}

/// A first click is promised to be safe, unless the board came with its mines.
pub(super) fn first_click(setup: &Setup, game: &Game, cell: Cell) -> Judgement {
    if !game.layout().is_some_and(|layout| layout.is_mine(cell)) {
        return Judgement::safe(cell);
    }
    let risk = setup.spec.mines() as f64 / setup.spec.size().area() as f64;
    let (verdict, best, best_risk) = match setup.start.filter(|&start| start != cell) {
        Some(start) => (Verdict::NeedlessGuess, start, 0.0),
        None => (Verdict::ForcedGuess, cell, risk),
    };
    Judgement {
        verdict,
        cell,
        risk,
        best,
        best_risk,
        exact: true,
    }
}

/// Judges each of `targets`. If guesses are spared, none is poor.
pub(super) fn cells(
    position: &Position,
    odds: &Odds,
    targets: &[Cell],
    is_spared: bool,
    cancel: &AtomicBool,
) -> Option<Vec<Judgement>> {
    let has_safe_cell = odds.safe_cells().next().is_some();
    let guess = match has_safe_cell {
        true => None,
        false => Some(best_guess(position, odds, cancel)?),
    };
    let judge = |&cell: &Cell| {
        let risk = odds.risk(cell)?;
        if risk == 0.0 {
            return Some(Judgement::safe(cell));
        }
        let mut best = guess.or_else(|| Some((odds.judge(&[cell])?.safe_move?, 0.0)))?;
        let safest = safest(position, odds)?;
        let is_poor = is_over(risk - best.1, POOR_MARGIN);
        let is_far_off = is_over(risk - safest.1, WIDEST_MARGIN);
        if is_far_off && !is_poor {
            best = safest;
        } else if !has_safe_cell && !is_over(risk - best.1, 0.0) {
            best = (cell, risk);
        }
        let verdict = match risk {
            1.0 => Verdict::Mistake,
            _ if has_safe_cell => Verdict::NeedlessGuess,
            _ if (is_poor || is_far_off) && !is_spared => Verdict::PoorGuess,
            _ => Verdict::ForcedGuess,
        };
        Some(Judgement {
            verdict,
            cell,
            risk,
            best: best.0,
            best_risk: best.1,
            exact: odds.is_exact(),
        })
    };
    targets.iter().map(judge).collect()
}

pub(super) fn riskiest(judgements: &[Judgement]) -> Option<Judgement> {
    let judgements = judgements.iter().copied();
    judgements.max_by(|a, b| a.risk.total_cmp(&b.risk))
}

/// The chance that all the judged cells are safe at once.
pub(super) fn survival(
    position: &Position,
    judgements: &[Judgement],
    cancel: &AtomicBool,
) -> Option<f64> {
    let at_most = 1.0 - riskiest(judgements)?.risk;
    let doubtful = || judgements.iter().filter(|it| it.risk > 0.0);
    if doubtful().count() == 1 || doubtful().any(|it| !it.exact) {
        return Some(at_most);
    }
    let layouts = |mut field: Field| {
        field.try_apply_local_rules(cancel).ok()?;
        Counter::new(Effort::FULL).try_count(&field, cancel).ok()
    };
    let mut field = Field::try_new(position, cancel).ok()?;
    let all = layouts(field.clone())??;
    doubtful().for_each(|it| field.settle(field.grid.place(it.cell), false));
    Some(layouts(field)?.map_or(0.0, |kind| (kind / all).to_f64()))
}
