//! A proof as the steps that the player reads: where to look, why, and only then the cell.

use mines_engine::Cell;
use mines_engine::solver::{Clue, Consequence, Deduction, Proof, Reason};

use super::draft::Draft;
use super::sentences as say;
use super::{Highlight, Step};

/// Of the groundwork, only this many steps are spelled out. What comes before is taken as known.
const MOST_GROUNDWORK_STEPS: usize = 3;

/// More numbers than this are ringed, and get no letters.
const MOST_LETTERS: usize = 3;

/// A longer supposition takes several numbers to a step.
const MOST_CONSEQUENCE_STEPS: usize = 4;

impl Draft<'_> {
    /// Adds the steps from "look here" to what `cell` is.
    pub fn prove(&mut self, Proof { groundwork, last }: &Proof, cell: Cell) {
        self.lay_groundwork(groundwork, last);
        match &last.reason {
            Reason::Satisfied => self.satisfied(last, cell, groundwork.last()),
            Reason::Filled => {
                let step = self.singles(std::slice::from_ref(last));
                self.end_with_mines(step, last, cell);
            }
            Reason::Overlap { shared } => self.pair(last, shared, cell),
            Reason::Pattern(_) => self.pattern(last, cell),
            Reason::Contradiction {
                steps,
                broken,
                too_many,
            } => self.contradiction(last, steps, *broken, *too_many, cell),
            Reason::Chain => self.chain(last, cell),
            Reason::AllMinesFound | Reason::CluesNeedAll { .. } | Reason::MineCount { .. } => {
                self.count(last, cell)
            }
        }
    }

    fn lay_groundwork(&mut self, groundwork: &[Deduction], last: &Deduction) {
        let is_single = |it: &Deduction| matches!(it.reason, Reason::Filled | Reason::Satisfied);
        let rounds = groundwork.chunk_by(|a, b| is_single(a) && a.reason == b.reason);
        let rounds: Vec<&[Deduction]> = rounds.collect();
        // The mine count builds on the whole board.
        let is_count = Self::mines_left(last).is_some();
        let spelled_out = if is_count { 0 } else { MOST_GROUNDWORK_STEPS };
        let (early, late) = rounds.split_at(rounds.len().saturating_sub(spelled_out));
        let early = early.concat();
        if !early.is_empty() {
            self.cleared.extend(early.iter().flat_map(|it| &it.safe));
            let mut mines: Vec<Cell> = early.iter().flat_map(|it| it.mines.clone()).collect();
            mines.retain(|mine| !self.flags.contains(mine));
            let step = self.step([say::known_already(!self.cleared.is_empty())]);
            self.push(
                step.marking(&mines, Highlight::KnownMine)
                    .marking(&self.cleared, Highlight::KnownSafe),
            );
        }
        for round in late {
            let step = match &round[0].reason {
                Reason::Overlap { shared } => self.pair_at_once(&round[0], shared),
                Reason::Pattern(_) => self.pattern_at_once(&round[0]),
                _ => self.singles(round),
            };
            self.push(step);
            self.cleared.extend(round.iter().flat_map(|it| &it.safe));
        }
    }

    /// One step for numbers that are all filled, or all satisfied.
    fn singles(&mut self, singles: &[Deduction]) -> Step {
        let all =
            |cells: fn(&Deduction) -> &[Cell]| singles.iter().flat_map(cells).copied().collect();
        let merged = Deduction {
            reason: singles[0].reason.clone(),
            clues: singles.iter().map(|it| it.clues[0]).collect(),
            known: all(|it| &it.known),
            mines: all(|it| &it.mines),
            safe: all(|it| &it.safe),
        };
        let names = (singles.len() <= MOST_LETTERS).then(|| self.names(&merged.clues));
        let is_beside = |cell: &Cell| merged.clues.iter().any(|clue| clue.cell.is_near(*cell));
        let text = match merged.reason {
            Reason::Filled => say::filled(names, &merged.clues, self.cleared.iter().any(is_beside)),
            _ => say::complete(names, merged.clues.len()),
        };
        self.showing_result(self.about(&merged, [text]), &merged)
    }

    /// Green ticks are kept for the answer.
    fn showing_result(&self, step: Step, deduction: &Deduction) -> Step {
        step.marking(&deduction.mines, Highlight::Mine)
            .marking(&deduction.safe, Highlight::KnownSafe)
    }

    fn end_with_mines(&mut self, mut step: Step, deduction: &Deduction, cell: Cell) {
        if deduction.mines.len() > 1 {
            let remark = say::one_of_them(&self.name(cell));
            let ending = self.step([step.text, remark]);
            step.letters.retain(|it| !ending.letters.contains(it));
            step.letters.extend(ending.letters);
            step.text = ending.text;
        }
        self.push(step.answering(cell));
    }

    fn satisfied(&mut self, deduction: &Deduction, cell: Cell, before: Option<&Deduction>) {
        let (clue, name) = (deduction.clues[0], self.names(&deduction.clues));
        match before.and_then(|_| self.steps.pop()) {
            Some(earlier) => {
                let mut step = self.about(deduction, [earlier.text, say::now_look(&name)]);
                step.marks.extend(earlier.marks);
                self.push(step);
            }
            None => {
                let sentences = [say::count_around(&name)];
                let warning = self.flag_warning(deduction);
                self.push(self.about(deduction, sentences.into_iter().chain(warning)));
            }
        }
        let step = self.conclude(deduction, cell, say::satisfied(&name, clue.number));
        (step.marks).retain(|it| !matches!(it.1, Highlight::Reduced(_)));
    }

    /// Points out two or more numbers, in the order in which they are read.
    fn look(&mut self, deduction: &Deduction, clues: &[Clue]) {
        let sentences = [say::look(&self.names(clues))].into_iter();
        let sentences = sentences
            .chain(say::reading(clues))
            .chain(self.flag_warning(deduction));
        self.push(self.reduced(deduction, sentences));
    }

    /// The number that is spoken of first, and the other.
    fn in_order(deduction: &Deduction) -> [Clue; 2] {
        let order = if deduction.mines.is_empty() {
            [0, 1]
        } else {
            [1, 0]
        };
        order.map(|index| deduction.clues[index])
    }

    /// What the first number says of the shared cells, what that means for the second, and
    /// what it means in turn for the first.
    fn pair_reasons(&mut self, deduction: &Deduction) -> Vec<String> {
        let [first, second] = Self::in_order(deduction);
        let [one, other] = [first, second].map(|clue| self.name(clue.cell));
        if deduction.mines.is_empty() {
            return vec![
                say::only_shared(&one, first),
                say::shares_all(&other, second),
            ];
        }
        let mut reasons = vec![
            say::shared_at_most(&one, first, &other),
            say::rest_are_mines(&other, second, deduction.mines.len()),
        ];
        if !deduction.safe.is_empty() {
            reasons.push(say::shared_completes(&other, first.missing, &one));
        }
        reasons
    }

    fn pair(&mut self, deduction: &Deduction, shared: &[Cell], cell: Cell) {
        self.look(deduction, &Self::in_order(deduction));
        let mut reasons = self.pair_reasons(deduction);
        let last = (!deduction.mines.contains(&cell))
            .then(|| reasons.pop())
            .flatten();
        for (reason, mines) in reasons.into_iter().zip([&[][..], &deduction.mines]) {
            let step = (self.reduced(deduction, [reason]))
                .marking(shared, Highlight::Area)
                .marking(mines, Highlight::Mine);
            match mines.contains(&cell) {
                true => self.end_with_mines(step, deduction, cell),
                false => self.push(step),
            }
        }
        if let Some(reason) = last {
            let step = self.conclude(deduction, cell, reason);
            (step.marks).extend(shared.iter().map(|&it| (it, Highlight::Area)));
        }
    }

    fn pair_at_once(&mut self, deduction: &Deduction, shared: &[Cell]) -> Step {
        let [greater, lesser] = [0, 1].map(|index| deduction.clues[index]);
        let [name, other] = [greater, lesser].map(|clue| self.name(clue.cell));
        let mut sentences = self.pair_reasons(deduction);
        if !deduction.mines.is_empty() {
            sentences.splice(
                ..2,
                [say::outnumbers(&name, greater, &other, lesser.missing)],
            );
        }
        if !deduction.safe.is_empty() {
            sentences.push(say::so_safe(deduction.safe.len()));
        }
        let step = self.reduced(deduction, sentences);
        self.showing_result(step.marking(shared, Highlight::Area), deduction)
    }

    /// A named pattern is a 1-2 from each end.
    fn pattern(&mut self, deduction: &Deduction, cell: Cell) {
        let clues = &deduction.clues;
        self.look(deduction, clues);
        for (is_second, [one, two]) in [false, true]
            .into_iter()
            .zip([[0, 1], [clues.len() - 1, clues.len() - 2]])
        {
            let (shared, own): (Vec<Cell>, Vec<Cell>) =
                (self.unproved(deduction, clues[two]).into_iter())
                    .partition(|it| it.is_near(clues[one].cell));
            let [one, two] = [one, two].map(|index| self.name(clues[index].cell));
            let text = say::one_two(&one, &two, is_second);
            let step = (self.reduced(deduction, [text]))
                .marking(&shared, Highlight::Area)
                .marking(&own, Highlight::Mine);
            if own.contains(&cell) {
                return self.push(step.answering(cell));
            }
            self.push(step);
        }
        let names = self.names(clues);
        self.conclude(deduction, cell, say::all_complete(&names));
    }

    fn pattern_at_once(&mut self, deduction: &Deduction) -> Step {
        let text = say::pattern(&self.names(&deduction.clues), deduction.clues.len());
        self.showing_result(self.reduced(deduction, [text]), deduction)
    }

    fn contradiction(
        &mut self,
        deduction: &Deduction,
        consequences: &[Consequence],
        broken: Clue,
        too_many: bool,
        cell: Cell,
    ) {
        let supposed = |mines| match mines {
            true => Highlight::SupposedMine,
            false => Highlight::SupposedSafe,
        };
        let (name, is_mine) = (self.name(cell), deduction.mines.contains(&cell));
        let subject = self.subject.replace(cell);
        let mut so_far = vec![(cell, supposed(!is_mine))];
        let add = |draft: &mut Self, sentences: Vec<String>, so_far: &[_]| {
            let mut step = draft.about(deduction, sentences);
            step.marks.extend(so_far);
            draft.push(step);
        };
        let opening = [say::suppose(&name, !is_mine)].into_iter();
        add(
            self,
            opening.chain(self.flag_warning(deduction)).collect(),
            &so_far,
        );
        let per_step = consequences.len().div_ceil(MOST_CONSEQUENCE_STEPS);
        for some in consequences.chunks(per_step.max(1)) {
            let mut sentences = Vec::new();
            for Consequence { clue, cells, mines } in some {
                sentences.push(say::consequence(&self.name(clue.cell), *mines, cells.len()));
                so_far.extend(cells.iter().map(|&cell| (cell, supposed(*mines))));
            }
            add(self, sentences, &so_far);
        }
        let text = say::broken(&self.name(broken.cell), broken.number, too_many);
        add(self, vec![text], &so_far);
        let step = self.conclude(deduction, cell, say::cannot_be(&name, !is_mine));
        (step.marks).retain(|it| !matches!(it.1, Highlight::Reduced(_)));
        self.subject = subject;
    }
}
