//! Steps in the writing. A cell keeps its letter from the first of them to the last.

use std::collections::HashSet;

use mines_engine::solver::{Clue, Deduction};
use mines_engine::{Cell, Position};

use super::sentences as say;
use super::{Highlight, Letter, Step};

pub struct Draft<'a> {
    pub position: &'a Position,
    pub flags: HashSet<Cell>,
    /// The cells that earlier steps have proved safe.
    pub cleared: Vec<Cell>,
    /// The cell that all of it is about, which always wears its letter.
    pub subject: Option<Cell>,
    pub steps: Vec<Step>,
    named: Vec<Cell>,
}

impl<'a> Draft<'a> {
    pub fn new(position: &'a Position, flags: &[Cell]) -> Self {
        Self {
            position,
            flags: flags.iter().copied().collect(),
            cleared: Vec::new(),
            subject: None,
            steps: Vec::new(),
            named: Vec::new(),
        }
    }

    /// With the first letters given to `cells`.
    pub fn naming(self, cells: &[Cell]) -> Self {
        let named = cells.to_vec();
        Self { named, ..self }
    }

    /// What stands for `cell` in a text.
    pub fn name(&mut self, cell: Cell) -> String {
        let known = self.named.iter().position(|&named| named == cell);
        let index = known.unwrap_or_else(|| {
            self.named.push(cell);
            self.named.len() - 1
        });
        Letter(index).placeholder()
    }

    /// Such as "A, B and C".
    pub fn names(&mut self, clues: &[Clue]) -> String {
        say::list(clues.iter().map(|clue| self.name(clue.cell)).collect())
    }

    /// A step in which the cells that `sentences` name wear their letters.
    pub fn step(&self, sentences: impl IntoIterator<Item = String>) -> Step {
        let mut step = Step::new(shell::i18n::sentences(sentences));
        let letters = self.named.iter().copied().zip((0..).map(Letter));
        let is_named = |(_, letter): &(Cell, Letter)| step.text.contains(&letter.placeholder());
        step.centre = letters.clone().find(is_named).map(|(cell, _)| cell);
        step.letters = letters
            .filter(|it| is_named(it) || Some(it.0) == self.subject)
            .collect();
        step
    }

    /// A step that shows the clues of `deduction`, and what it builds on. A flag is mark enough.
    pub fn about(
        &self,
        deduction: &Deduction,
        sentences: impl IntoIterator<Item = String>,
    ) -> Step {
        let mut step = self.step(sentences);
        for clue in &deduction.clues {
            match self.named.iter().position(|&it| it == clue.cell) {
                _ if step.letters.iter().any(|it| it.0 == clue.cell) => {}
                Some(index) => step.letters.push((clue.cell, Letter(index))),
                None => step = step.marking(&[clue.cell], Highlight::Clue),
            }
        }
        let mut known = deduction.known.clone();
        known.retain(|mine| !self.flags.contains(mine));
        step.marking(&known, Highlight::KnownMine)
            .marking(&self.cleared, Highlight::KnownSafe)
    }

    /// The same, with each clue drawn as the mines that it still needs.
    pub fn reduced(
        &self,
        deduction: &Deduction,
        sentences: impl IntoIterator<Item = String>,
    ) -> Step {
        let reduced = deduction.clues.iter().filter(|it| it.missing < it.number);
        reduced.fold(self.about(deduction, sentences), |step, clue| {
            step.marking(&[clue.cell], Highlight::Reduced(clue.missing))
        })
    }

    /// The cells around `clue` that `deduction` does not take as proved.
    pub fn unproved(&self, deduction: &Deduction, clue: Clue) -> Vec<Cell> {
        let around = self.position.size().neighbours(clue.cell);
        around
            .filter(|&cell| self.position.number(cell).is_none())
            .filter(|cell| !deduction.known.contains(cell) && !self.cleared.contains(cell))
            .collect()
    }

    /// A warning, if a flag beside the clues counts for nothing in `deduction`.
    pub fn flag_warning(&self, deduction: &Deduction) -> Option<String> {
        let mut cells = (deduction.clues.iter()).flat_map(|&clue| self.unproved(deduction, clue));
        cells
            .any(|cell| self.flags.contains(&cell))
            .then(say::flag_is_unproved)
    }

    pub fn push(&mut self, step: Step) {
        self.steps.push(step);
    }

    /// Ends the proof of `cell` with `reason`, and what follows from it.
    pub fn conclude(&mut self, deduction: &Deduction, cell: Cell, reason: String) -> &mut Step {
        let mut sentences = vec![reason];
        if deduction.mines.contains(&cell) {
            sentences.push(say::so_mine(&self.name(cell)));
        } else {
            sentences.push(say::so_safe(deduction.safe.len()));
            let flagged = deduction.safe.iter().filter(|it| self.flags.contains(it));
            sentences.extend(say::flags_are_wrong(flagged.count()));
        }
        let step = (self.reduced(deduction, sentences))
            .marking(&deduction.mines, Highlight::Mine)
            .marking(&deduction.safe, Highlight::Safe);
        self.push(step.answering(cell));
        self.steps.last_mut().expect("one was just added")
    }
}
