//! Proves what one chosen cell is.

use std::sync::atomic::AtomicBool;

use super::{Deduction, ProofFinder, Reason, Technique};
use crate::solver::Odds;
use crate::solver::cancel::Cancel;
use crate::solver::count::{Counter, Effort};
use crate::solver::field::Place;
use crate::solver::local::NEARBY;
use crate::{Cell, Position};

/// `last` settles a cell, and builds on `groundwork`, in order. Unlike that of a
/// [`Hint`](super::Hint), the groundwork may prove cells safe too, and later steps leave those out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub groundwork: Vec<Deduction>,
    pub last: Deduction,
}

impl Proof {
    /// The hardest technique that it takes.
    pub fn technique(&self) -> Technique {
        let earlier = self.groundwork.iter().map(Technique::of);
        earlier.fold(Technique::of(&self.last), Ord::max)
    }
}

/// A short proof that `cell` is a mine, or that it is safe. There is none if it is neither
/// for certain, or soon after `cancel` is set. `flags` count as they do for a hint.
pub fn prove(
    position: &Position,
    flags: &[Cell],
    cell: Cell,
    cancel: &AtomicBool,
) -> Option<Proof> {
    let odds = Odds::cancellable(position, cancel)?.ok()?;
    try_prove(position, &odds, flags, cell, cancel).ok()?
}

pub(crate) fn try_prove<C: Cancel>(
    position: &Position,
    odds: &Odds,
    flags: &[Cell],
    cell: Cell,
    cancel: C,
) -> Result<Option<Proof>, C::Error> {
    let Some(risk) = odds.risk(cell).filter(|&risk| risk == 0.0 || risk == 1.0) else {
        return Ok(None);
    };
    let mut finder = ProofFinder::new(position, flags, cell, cancel)?;
    let last = finder.settle_focus(risk == 1.0, odds)?;
    let public = |mut deduction: Deduction| {
        deduction.known.retain(|&known| finder.is_mine(known));
        deduction
    };
    let groundwork = finder.groundwork(&last)?.into_iter();
    Ok(Some(Proof {
        groundwork: groundwork
            .map(|index| public(finder.proofs[index].clone()))
            .collect(),
        last: public(last),
    }))
}

impl<C: Cancel> ProofFinder<'_, C> {
    /// Proves cells, a round of the easiest rule at a time, until the focus follows.
    fn settle_focus(&mut self, is_mine: bool, odds: &Odds) -> Result<Deduction, C::Error> {
        let cell = self.field.grid.cell(self.focus);
        loop {
            self.prove_filled()?;
            if let Some(&index) = self.proof_of.get(&cell) {
                return Ok(self.proofs[index].clone());
            }
            let direct = self
                .beside_focus()
                .filter(|it| it.mines.contains(&cell) || it.safe.contains(&cell));
            if let Some(direct) = self.easiest(direct)? {
                return Ok(direct);
            }
            let clues = || self.field.clues();
            let mut round: Vec<_> = clues().filter_map(|clue| self.satisfied(clue)).collect();
            if round.is_empty() {
                for clue in clues() {
                    self.cancel.check()?;
                    round.extend(self.pairs(clue));
                }
            }
            if round.is_empty() {
                return self.settle_focus_at_length(is_mine, odds);
            }
            for deduction in round {
                self.cancel.check()?;
                self.record(deduction);
            }
        }
    }

    /// What the numbers around the focus prove, alone or with one other.
    fn beside_focus(&self) -> impl Iterator<Item = Deduction> {
        let around = self.field.grid.around(self.focus).into_iter();
        around
            .filter(|&clue| self.field.is_clue(clue))
            .flat_map(move |clue| {
                let overlaps = NEARBY
                    .iter()
                    .filter_map(move |&to| self.field.overlap(clue, to));
                let pairs = overlaps.map(move |overlap| self.pair(clue, &overlap));
                // A number that needs nothing is clearer by itself.
                let pairs = pairs.filter(|pair| pair.clues.iter().all(|it| it.missing > 0));
                self.satisfied(clue).into_iter().chain(pairs)
            })
    }

    fn settle_focus_at_length(&self, is_mine: bool, odds: &Odds) -> Result<Deduction, C::Error> {
        let mut counter = Counter::new(Effort::FULL);
        if let Some(chain) = self.chain_to(self.focus, is_mine, &mut counter)? {
            return Ok(chain);
        }
        let cell = self.field.grid.cell(self.focus);
        if let Some(mut count) = self.mine_count(&mut counter, odds)?
            && count.safe.contains(&cell)
        {
            let is_new = |&safe: &Cell| self.field.is_unknown(self.field.grid.place(safe));
            count.safe.retain(is_new);
            return Ok(count);
        }
        let clues: Vec<Place> = self.field.clues().collect();
        let left = self.field.mines_left();
        Ok(Deduction {
            known: self.all_proved(),
            ..self.verdict_on(self.focus, is_mine, Reason::MineCount { left }, &clues)
        })
    }
}
