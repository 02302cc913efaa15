//! Plays boards through, within a budget.

use std::sync::atomic::{AtomicBool, Ordering};

use super::DealError;
use crate::solver::count::{Counter, Effort};
use crate::solver::field::{Field, Place};
use crate::solver::ground::{Ground, settle_by_counting};
use crate::{Cell, Difficulty, FirstClick, Rng, Spec};

/// How far the solver got.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    /// The safe cells that it could not open.
    pub(super) left: usize,
    /// The hardest deduction that it needed.
    pub(super) grade: Difficulty,
}

pub(super) struct Prover<'a> {
    pub(super) ground: Ground,
    pub(super) rng: Rng,
    /// Where the last play ended.
    pub(super) field: Field,
    covered: Field,
    counter: Counter,
    /// The work done and allowed, in cells played.
    played: usize,
    budget: usize,
    cancel: &'a AtomicBool,
}

impl<'a> Prover<'a> {
    pub(super) fn new(
        spec: Spec,
        start: Cell,
        rng: Rng,
        budget: usize,
        cancel: &'a AtomicBool,
    ) -> Self {
        let covered = Field::covered(spec);
        Self {
            ground: Ground::new(spec, start, FirstClick::Opening),
            rng,
            field: covered.clone(),
            covered,
            counter: Counter::new(Effort::BRIEF),
            played: 0,
            budget,
            cancel,
        }
    }

    /// Plays from the first click.
    pub(super) fn play(&mut self, limit: Difficulty) -> Result<Outcome, DealError> {
        self.check()?;
        self.begin();
        let outcome = self.advance(limit);
        // Copying and scanning the board costs something, however soon the play ends.
        let area = self.covered.unknown_count();
        self.spend(area - self.field.unknown_count() + area / 16 + 8);
        Ok(outcome)
    }

    /// Plays from the first click, and counts the steps that no one or two numbers settle
    /// and that leave more than `endgame` mines unknown. `None` if it has to guess.
    pub(super) fn hard_steps(&mut self, endgame: usize) -> Result<Option<usize>, DealError> {
        let (mut steps, mut outcome) = (0, self.play(Difficulty::Medium)?);
        while outcome.left > 0 {
            self.check()?;
            if !settle_by_counting(&mut self.field, &mut self.counter) || self.field.safe.is_empty()
            {
                return Ok(None);
            }
            steps += usize::from(self.field.mines_left() > endgame);
            let before = outcome.left;
            outcome = self.advance(Difficulty::Medium);
            self.spend(before - outcome.left);
        }
        Ok(Some(steps))
    }

    /// Plays on from `position`, where play can change only `part`. The field
    /// must be that position, or the end of such a play.
    pub(super) fn play_part(
        &mut self,
        position: &Field,
        part: &[Place],
        limit: Difficulty,
    ) -> Result<Outcome, DealError> {
        self.check()?;
        self.spend(part.len());
        if limit == Difficulty::Hard {
            // The mine count can settle cells anywhere.
            self.field.copy_from(position);
            self.spend(self.covered.unknown_count() / 128);
        } else {
            self.field.copy_part_from(position, part);
        }
        Ok(self.advance(limit))
    }

    fn advance(&mut self, limit: Difficulty) -> Outcome {
        let grade = self
            .ground
            .advance(&mut self.field, limit, &mut self.counter);
        Outcome {
            left: self.field.safe_cells_left(),
            grade,
        }
    }

    /// Covers the field, and makes the first click.
    pub(super) fn begin(&mut self) {
        self.field.copy_from(&self.covered);
        self.ground.open(&mut self.field, self.ground.start);
    }

    pub(super) fn spend(&mut self, cells: usize) {
        self.played += cells;
    }

    pub(super) fn spent(&self) -> usize {
        self.played + self.counter.work()
    }

    /// Fails when it is time to give up.
    pub(super) fn check(&self) -> Result<(), DealError> {
        if self.cancel.load(Ordering::Relaxed) {
            return Err(DealError::Cancelled);
        }
        if self.spent() > self.budget {
            return Err(DealError::NotFound);
        }
        Ok(())
    }
}
