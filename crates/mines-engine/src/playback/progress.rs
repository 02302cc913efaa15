//! How much of a board's 3BV is solved.
//!
//! The 3BV is made of tasks: each opening, and each number that no opening uncovers. A task is
//! solved when all of its cells are open, which for an opening means its empty ones.

use crate::{Cell, Game, Layout};

const NO_TASK: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Progress {
    /// Each cell's task.
    tasks: Vec<u32>,
    /// How many cells of each task are covered.
    covered: Vec<u32>,
    /// The open cells as they were last seen.
    open: Vec<bool>,
    solved: u32,
}

impl Progress {
    pub fn of(game: &Game) -> Self {
        let Some(layout) = game.layout() else {
            return Self::default();
        };
        let size = layout.size();
        let mut progress = Self {
            tasks: vec![NO_TASK; size.area()],
            open: vec![false; size.area()],
            ..Self::default()
        };
        for cell in size.cells() {
            progress.find_task(layout, cell);
        }
        for (index, cell) in size.cells().enumerate() {
            progress.see(index, game.is_open(cell));
        }
        progress
    }

    pub fn bbbv(&self) -> u32 {
        self.covered.len() as u32
    }

    pub fn solved(&self) -> u32 {
        self.solved
    }

    /// Catches up with a move around `origin`, or with its undoing, in the time that the move took.
    pub fn follow(&mut self, game: &Game, origin: Cell) {
        let size = game.size();
        let mut waiting = vec![origin];
        self.see(size.index(origin), game.is_open(origin));
        while let Some(cell) = waiting.pop() {
            let neighbours = size.neighbours(cell);
            waiting
                .extend(neighbours.filter(|&next| self.see(size.index(next), game.is_open(next))));
        }
    }

    /// Notes whether a cell is open, and returns whether that is news.
    fn see(&mut self, index: usize, is_open: bool) -> bool {
        if std::mem::replace(&mut self.open[index], is_open) == is_open {
            return false;
        }
        if let Some(covered) = self.covered.get_mut(self.tasks[index] as usize) {
            self.solved -= u32::from(*covered == 0);
            *covered = if is_open { *covered - 1 } else { *covered + 1 };
            self.solved += u32::from(*covered == 0);
        }
        true
    }

    /// Adds the task that `seed` belongs to, if it has one that is not known yet.
    fn find_task(&mut self, layout: &Layout, seed: Cell) {
        let size = layout.size();
        let is_empty = |cell| layout.number(cell) == Some(0);
        let is_task =
            || is_empty(seed) || !(layout.is_mine(seed) || size.neighbours(seed).any(is_empty));
        if self.tasks[size.index(seed)] != NO_TASK || !is_task() {
            return;
        }
        let task = self.bbbv();
        self.tasks[size.index(seed)] = task;
        let mut cells = 1;
        let mut waiting = Vec::from_iter(is_empty(seed).then_some(seed));
        while let Some(cell) = waiting.pop() {
            for next in size.neighbours(cell).filter(|&next| is_empty(next)) {
                if std::mem::replace(&mut self.tasks[size.index(next)], task) == NO_TASK {
                    cells += 1;
                    waiting.push(next);
                }
            }
        }
        self.covered.push(cells);
    }
}
