//! A hint as the steps that the player reads: whether there is a safe move,
//! where to look, why, and only then the cell.

use mines_engine::Cell;
use mines_engine::solver::{Clue, Consequence, Deduction, Reason};

use super::sentences as say;
use crate::art::Highlight;

/// Past these counts, the mines that a proof builds on are shown all at once.
const MOST_SINGLES_SPELLED_OUT: usize = 2;
const MOST_PAIRS_SPELLED_OUT: usize = 3;

/// What the button that leads to a step says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lead {
    #[default]
    Next,
    ShowMe,
    Why,
    /// To a new hint.
    Again,
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    pub lead: Lead,
    pub text: String,
    /// Of two marks on a cell, the later counts.
    pub marks: Vec<(Cell, Highlight)>,
    /// The cell to scroll to.
    pub centre: Option<Cell>,
    /// Whether `centre` is the move to make, and so gets the cursor.
    pub is_answer: bool,
}

impl Step {
    pub fn new(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }

    pub fn after(self, lead: Lead) -> Self {
        Self { lead, ..self }
    }

    pub fn marking(mut self, cells: &[Cell], highlight: Highlight) -> Self {
        self.marks
            .extend(cells.iter().map(|&cell| (cell, highlight)));
        self
    }

    pub fn answering(self, cell: Cell) -> Self {
        Self {
            centre: Some(cell),
            is_answer: true,
            ..self
        }
    }

    fn ringing(self, clues: &[Clue]) -> Self {
        let cells: Vec<Cell> = clues.iter().map(|clue| clue.cell).collect();
        Self {
            centre: cells.first().copied(),
            ..self.marking(&cells, Highlight::Clue)
        }
    }

    /// A step that shows `clues`, and the mines that `deduction` builds on.
    fn about(deduction: &Deduction, clues: &[Clue], sentences: &[String]) -> Self {
        Self::new(shell::i18n::sentences(sentences.iter().cloned()))
            .marking(&deduction.known, Highlight::Mine)
            .ringing(clues)
    }
}

/// The safe cell of `deduction` that is nearest to `focus`.
pub fn answer(deduction: &Deduction, focus: Cell) -> Cell {
    let distance = |cell: &&Cell| cell.x.abs_diff(focus.x) + cell.y.abs_diff(focus.y);
    *deduction
        .safe
        .iter()
        .min_by_key(distance)
        .expect("a hint should end in a safe cell")
}

/// The steps from "look here" to `answer`.
pub fn proof(
    groundwork: &[Deduction],
    last: &Deduction,
    answer: Cell,
    is_flagged: bool,
) -> Vec<Step> {
    let mut steps = vec![
        Step::new(say::look(last))
            .ringing(&last.clues)
            .after(Lead::ShowMe),
    ];
    steps.extend(lay_groundwork(groundwork));
    steps.extend(reasons(last));
    steps[1].lead = Lead::Why;
    let conclusion = Step::about(
        last,
        &last.clues,
        &[say::conclusion(answer, last.safe.len() - 1, is_flagged)],
    );
    steps.push(
        conclusion
            .marking(&last.mines, Highlight::Mine)
            .marking(&last.safe, Highlight::Safe)
            .answering(answer),
    );
    steps
}

fn lay_groundwork(groundwork: &[Deduction]) -> Vec<Step> {
    let (singles, pairs): (Vec<_>, Vec<_>) = groundwork
        .iter()
        .partition(|deduction| deduction.reason == Reason::Filled);
    let summary = |text, deductions: &[&Deduction]| {
        deductions.iter().fold(Step::new(text), |step, deduction| {
            step.marking(&deduction.mines, Highlight::Mine)
        })
    };
    if pairs.len() > MOST_PAIRS_SPELLED_OUT {
        return vec![summary(
            say::many_mines_proved(),
            &[singles, pairs].concat(),
        )];
    }
    let mut steps = Vec::new();
    if singles.len() > MOST_SINGLES_SPELLED_OUT {
        let clues: Vec<Clue> = singles.iter().map(|single| single.clues[0]).collect();
        steps.push(summary(say::many_filled(), &singles).ringing(&clues));
    } else {
        steps.extend(singles.into_iter().flat_map(reasons));
    }
    steps.extend(pairs.into_iter().flat_map(reasons));
    steps
}

fn reasons(deduction: &Deduction) -> Vec<Step> {
    let Deduction {
        reason,
        clues,
        mines,
        ..
    } = deduction;
    let text = match reason {
        Reason::Overlap { shared } => return overlap(deduction, shared),
        Reason::Contradiction {
            steps,
            broken,
            too_many,
        } => {
            return contradiction(deduction, steps, *broken, *too_many);
        }
        Reason::Satisfied => say::satisfied(clues[0]),
        Reason::Filled => say::filled(clues[0]),
        Reason::Pattern(pattern) => say::pattern(*pattern),
        Reason::Chain => say::chain(),
        Reason::AllMinesFound => say::all_mines_found(),
        Reason::CluesNeedAll { left } => say::clues_need_all(*left),
        Reason::MineCount { left } => say::mine_count(*left),
    };
    vec![Step::about(deduction, clues, &[text]).marking(mines, Highlight::Mine)]
}

/// Takes the two numbers one at a time, so that it is plain which is meant.
fn overlap(deduction: &Deduction, shared: &[Cell]) -> Vec<Step> {
    let (greater, lesser) = (deduction.clues[0], deduction.clues[1]);
    let step = |clue, remark| {
        Step::about(deduction, &[clue], &[say::needs(clue), remark])
            .marking(shared, Highlight::Area)
    };
    if deduction.mines.is_empty() {
        return vec![
            step(greater, say::all_shared()),
            step(lesser, say::met_by_shared()),
        ];
    }
    let with_mines = |step: Step| step.marking(&deduction.mines, Highlight::Mine);
    let mut steps = vec![
        step(lesser, say::shared_at_most()),
        with_mines(step(greater, say::rest_fills_own())),
    ];
    if !deduction.safe.is_empty() {
        steps.push(with_mines(step(lesser, say::met_by_shared())));
    }
    steps
}

fn contradiction(
    deduction: &Deduction,
    consequences: &[Consequence],
    broken: Clue,
    too_many: bool,
) -> Vec<Step> {
    let supposed = deduction.safe[0];
    let mut so_far = Step::about(deduction, &[], &[say::suppose(supposed)])
        .marking(&[supposed], Highlight::SupposedMine);
    let mut steps = vec![so_far.clone().ringing(&deduction.clues)];
    for Consequence { clue, cells, mines } in consequences {
        so_far = so_far.marking(
            cells,
            if *mines {
                Highlight::SupposedMine
            } else {
                Highlight::SupposedSafe
            },
        );
        steps.push(
            Step {
                text: say::consequence(*clue, *mines),
                ..so_far.clone()
            }
            .ringing(&[*clue]),
        );
    }
    steps.push(
        Step {
            text: say::broken(broken, too_many),
            ..so_far
        }
        .ringing(&[broken]),
    );
    steps
}
