//! One thing to read, and what the board shows meanwhile.

use std::sync::Arc;

use mines_engine::{Cell, Game};
use shell::i18n;

use super::Highlight;
use super::sentences as say;
use crate::model::Turn;

/// A screen reader is told of this many cells of a kind.
const MOST_CELLS_SPOKEN: usize = 8;

/// What the button that leads to a step says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lead {
    #[default]
    Next,
    ShowMe,
    /// To a new hint.
    Again,
}

/// The name of a cell in a text, which the cell wears too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Letter(pub usize);

impl Letter {
    pub fn name(self) -> String {
        char::from(b'A' + (self.0 % 26) as u8).into()
    }

    /// What stands for it in [`Step::text`].
    pub fn placeholder(self) -> String {
        format!("{{{}}}", self.name())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    pub lead: Lead,
    /// With a [`Letter::placeholder`] wherever it names a cell.
    pub text: String,
    pub letters: Vec<(Cell, Letter)>,
    /// Of two marks on a cell, the later counts.
    pub marks: Vec<(Cell, Highlight)>,
    /// The cell to scroll to.
    pub centre: Option<Cell>,
    /// Whether `centre` is the move to make, and so gets the cursor.
    pub is_answer: bool,
    /// The board as it was, to show in place of the present one.
    pub past: Option<Arc<Game>>,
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
        self.centre = self.centre.or(cells.first().copied());
        self
    }

    pub fn answering(self, cell: Cell) -> Self {
        Self {
            centre: Some(cell),
            is_answer: true,
            ..self
        }
    }

    /// The text as Pango markup, in which `chip` writes each letter.
    pub fn markup(&self, chip: impl Fn(Letter) -> String) -> String {
        let text = glib::markup_escape_text(&self.text).into();
        let letters = self.letters.iter();
        letters.fold(text, |text: String, &(_, letter)| {
            text.replace(&letter.placeholder(), &chip(letter))
        })
    }

    /// The text for someone who cannot see the marks, with rows and columns as they show.
    pub fn spoken(&self, turn: Turn) -> String {
        let mut text = self.text.clone();
        for &(cell, letter) in &self.letters {
            let placed = say::letter_at(&letter.name(), turn.shown(cell));
            text = (text.replacen(&letter.placeholder(), &placed, 1))
                .replace(&letter.placeholder(), &letter.name());
        }
        let mut kinds: Vec<(Highlight, Vec<Cell>)> = Vec::new();
        for (&(cell, mark), index) in self.marks.iter().zip(1..) {
            let is_ring =
                matches!(mark, Highlight::Reduced(_)) && self.letters.iter().all(|it| it.0 != cell);
            let mark = if is_ring { Highlight::Clue } else { mark };
            match kinds.iter_mut().find(|(kind, _)| *kind == mark) {
                Some((_, cells)) if cells.len() > MOST_CELLS_SPOKEN => {}
                _ if say::mark_name(mark).is_none() => {}
                _ if self.marks[index..].iter().any(|it| it.0 == cell) => {}
                Some((_, cells)) => cells.push(turn.shown(cell)),
                None => kinds.push((mark, vec![turn.shown(cell)])),
            }
        }
        let lists = (kinds.iter()).filter_map(|(mark, cells)| {
            Some(say::cells_marked(
                &say::mark_name(*mark)?,
                cells,
                MOST_CELLS_SPOKEN,
            ))
        });
        i18n::sentences([text].into_iter().chain(lists))
    }
}
