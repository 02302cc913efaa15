//! Boards that the solver has played through from the first click.
//!
//! Dealing until a board passes makes every passing board equally likely, and
//! the standard levels are never dealt otherwise. Dense and large boards almost
//! never pass, and are [repaired](super::repair) instead.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{DealError, repair};
use crate::solver::count::{Counter, Effort};
use crate::solver::field::Field;
use crate::solver::ground::Ground;
use crate::{Cell, Difficulty, FirstClick, Layout, Rng, Spec};

/// A custom board within these limits first gets some plain deals.
const PLAIN_DEALS: usize = 200;
const PLAIN_MAX_AREA: usize = 2500;
const PLAIN_MAX_PERCENT: usize = 25;

/// The work allowed, in cells played: a few seconds' worth, less for a tiny
/// board, and more for a huge one.
fn budget(area: usize) -> usize {
    area.saturating_mul(200_000).min(100_000_000) + area * 400
}

pub(super) fn generate(
    spec: Spec,
    start: Cell,
    wanted: Option<Difficulty>,
    rng: Rng,
    cancel: &AtomicBool,
) -> Result<Layout, DealError> {
    let area = spec.size().area();
    let covered = Field::covered(spec);
    let mut prover = Prover {
        ground: Ground::new(spec, start, FirstClick::Opening),
        rng,
        field: covered.clone(),
        covered,
        counter: Counter::new(Effort::BRIEF),
        played: 0,
        budget: budget(area),
        cancel,
    };
    let plain_deals = match spec.level() {
        Some(_) => usize::MAX,
        None if area <= PLAIN_MAX_AREA && spec.mines() * 100 <= area * PLAIN_MAX_PERCENT => {
            PLAIN_DEALS
        }
        None => 0,
    };
    for attempt in 0.. {
        prover.ground.deal(&mut prover.rng);
        let outcome = if attempt < plain_deals {
            prover.play(wanted.unwrap_or(Difficulty::Hard))?
        } else {
            // Counting after every repair is slow, so it is done only on request.
            repair::repair(&mut prover, wanted.unwrap_or(Difficulty::Medium))?
        };
        if outcome.left == 0 && wanted.is_none_or(|wanted| wanted == outcome.grade) {
            break;
        }
    }
    Ok(prover.ground.layout())
}

/// How far the solver got.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    /// The safe cells that it could not open.
    pub(super) left: usize,
    /// The hardest deduction that it needed.
    pub(super) grade: Difficulty,
}

/// Plays boards from the first click, within a budget.
pub(super) struct Prover<'a> {
    pub(super) ground: Ground,
    pub(super) rng: Rng,
    /// Where the last play ended.
    pub(super) field: Field,
    covered: Field,
    counter: Counter,
    played: usize,
    budget: usize,
    cancel: &'a AtomicBool,
}

impl Prover<'_> {
    pub(super) fn play(&mut self, limit: Difficulty) -> Result<Outcome, DealError> {
        if self.cancel.load(Ordering::Relaxed) {
            return Err(DealError::Cancelled);
        }
        if self.played + self.counter.work() > self.budget {
            return Err(DealError::NotFound);
        }
        self.field.copy_from(&self.covered);
        self.ground.open(&mut self.field, self.ground.start);
        let grade = self
            .ground
            .advance(&mut self.field, limit, &mut self.counter);
        // Copying and scanning the board costs something, however soon the play ends.
        let area = self.covered.unknown_count();
        self.played += area - self.field.unknown_count() + area / 16 + 8;
        Ok(Outcome {
            left: self.field.safe_cells_left(),
            grade,
        })
    }
}
