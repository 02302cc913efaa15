//! The rules: what a move does to the board.

use crate::{Cell, Layout, Position, Size, Spec};

/// What a player has put on a covered cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    Blank,
    Flag,
    Question,
}

/// A move. It names its outcome ("put a flag"), not a control ("right click"),
/// so a recording means the same under any settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Reveal(Cell),
    /// Opens the unflagged neighbours of a number that has that many flags around it.
    Chord(Cell),
    Mark(Cell, Mark),
}

impl Action {
    pub fn cell(self) -> Cell {
        match self {
            Action::Reveal(cell) | Action::Chord(cell) | Action::Mark(cell, _) => cell,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// No cell is open yet.
    Ready,
    Playing,
    Won,
    Lost,
}

impl Status {
    pub fn is_over(self) -> bool {
        matches!(self, Status::Won | Status::Lost)
    }
}

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Covered,
    Flag,
    Question,
    Open(u8),
    /// After a loss: a mine that was neither flagged nor hit.
    Mine,
    /// After a loss: a mine that was opened.
    Exploded,
    /// After a loss: a flag on a safe cell.
    WrongFlag,
}

/// What a move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Nothing,
    Marked(Mark),
    /// This many cells opened, mines included: see [`Game::status`].
    Opened(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayError {
    #[error("the mines are for another size of board or another mine count")]
    OtherSpec,
    #[error("the mines contradict what the board shows")]
    Contradiction,
}

/// An open cell keeps its question mark underneath, for Undo to bring back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Tile {
    open: bool,
    mark: Mark,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Step {
    Marked { cell: Cell, before: Mark },
    Opened(Vec<Cell>),
}

/// A board in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    spec: Spec,
    layout: Option<Layout>,
    tiles: Vec<Tile>,
    flags: usize,
    open_safe: usize,
    open_mines: usize,
    history: Vec<Step>,
}

impl Game {
    /// A covered board without mines. It can be marked, but nothing opens before [`Game::lay`].
    pub fn new(spec: Spec) -> Self {
        Self {
            spec,
            layout: None,
            tiles: vec![
                Tile {
                    open: false,
                    mark: Mark::Blank
                };
                spec.size().area()
            ],
            flags: 0,
            open_safe: 0,
            open_mines: 0,
            history: Vec::new(),
        }
    }

    pub fn with_layout(layout: Layout) -> Self {
        let spec = layout.spec();
        Self {
            layout: Some(layout),
            ..Self::new(spec)
        }
    }

    /// Lays the mines, or moves hidden ones. No open cell may change.
    pub fn lay(&mut self, layout: Layout) -> Result<(), LayError> {
        if layout.spec() != self.spec {
            return Err(LayError::OtherSpec);
        }
        if let Some(old) = &self.layout
            && self
                .size()
                .cells()
                .any(|cell| self.is_open(cell) && old.number(cell) != layout.number(cell))
        {
            return Err(LayError::Contradiction);
        }
        self.layout = Some(layout);
        Ok(())
    }

    pub fn spec(&self) -> Spec {
        self.spec
    }

    pub fn size(&self) -> Size {
        self.spec.size()
    }

    pub fn layout(&self) -> Option<&Layout> {
        self.layout.as_ref()
    }

    pub fn status(&self) -> Status {
        match self.open_safe {
            _ if self.open_mines > 0 => Status::Lost,
            0 => Status::Ready,
            open if open == self.spec.safe_cells() => Status::Won,
            _ => Status::Playing,
        }
    }

    /// Mines less flags, right or wrong.
    pub fn mines_left(&self) -> i64 {
        match self.status() {
            Status::Won => 0,
            _ => self.spec.mines() as i64 - self.flags as i64,
        }
    }

    /// How many safe cells are open.
    pub fn opened(&self) -> usize {
        self.open_safe
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.tile(cell).open
    }

    /// The player's own mark on `cell`; `None` once it is open.
    pub fn mark(&self, cell: Cell) -> Option<Mark> {
        let tile = self.tile(cell);
        (!tile.open).then_some(tile.mark)
    }

    pub fn face(&self, cell: Cell) -> Face {
        let Some(mark) = self.mark(cell) else {
            return self.number(cell).map_or(Face::Exploded, Face::Open);
        };
        match (self.status(), mark) {
            (Status::Won, _) => Face::Flag,
            (Status::Lost, Mark::Flag) if self.number(cell).is_some() => Face::WrongFlag,
            (_, Mark::Flag) => Face::Flag,
            (Status::Lost, _) if self.number(cell).is_none() => Face::Mine,
            (_, Mark::Question) => Face::Question,
            (_, Mark::Blank) => Face::Covered,
        }
    }

    /// What the player knows. A mine that was hit counts as covered.
    pub fn position(&self) -> Position {
        let seen = |cell| {
            if self.is_open(cell) {
                self.number(cell)
            } else {
                None
            }
        };
        Position::new(self.spec, self.size().cells().map(seen).collect())
    }

    /// The cells that `action` would open itself, before any empty one spreads.
    pub fn targets(&self, action: Action) -> Vec<Cell> {
        let size = self.size();
        if self.status().is_over() || !size.contains(action.cell()) {
            return Vec::new();
        }
        match action {
            Action::Reveal(cell) if self.tile(cell).can_open() => vec![cell],
            Action::Chord(cell) if self.is_satisfied(cell) => size
                .neighbours(cell)
                .filter(|&next| self.tile(next).can_open())
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Plays a move. One that is off the board, or after the end, does nothing.
    pub fn play(&mut self, action: Action) -> Change {
        match action {
            Action::Mark(cell, mark) => self.put_mark(cell, mark),
            _ => self.open(self.targets(action)),
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    /// Takes back the last move that changed something, and says whether there
    /// was one. The first opening stays: only it was promised to be safe.
    pub fn undo(&mut self) -> bool {
        match self.history.pop() {
            None => return false,
            Some(Step::Marked { cell, before }) => self.set_mark(cell, before),
            Some(Step::Opened(cells)) => {
                self.open_safe -= cells.len() - std::mem::take(&mut self.open_mines);
                let size = self.size();
                cells
                    .into_iter()
                    .for_each(|cell| self.tiles[size.index(cell)].open = false);
            }
        }
        true
    }

    fn tile(&self, cell: Cell) -> Tile {
        self.tiles[self.size().index(cell)]
    }

    fn number(&self, cell: Cell) -> Option<u8> {
        self.layout.as_ref()?.number(cell)
    }

    fn is_satisfied(&self, cell: Cell) -> bool {
        let flags = self
            .size()
            .neighbours(cell)
            .filter(|&next| self.mark(next) == Some(Mark::Flag));
        self.is_open(cell) && self.number(cell).map(usize::from) == Some(flags.count())
    }

    fn put_mark(&mut self, cell: Cell, mark: Mark) -> Change {
        if self.status().is_over() || !self.size().contains(cell) {
            return Change::Nothing;
        }
        let Some(before) = self.mark(cell).filter(|&before| before != mark) else {
            return Change::Nothing;
        };
        self.history.push(Step::Marked { cell, before });
        self.set_mark(cell, mark);
        Change::Marked(mark)
    }

    fn set_mark(&mut self, cell: Cell, mark: Mark) {
        let index = self.size().index(cell);
        let before = std::mem::replace(&mut self.tiles[index].mark, mark);
        self.flags =
            self.flags + usize::from(mark == Mark::Flag) - usize::from(before == Mark::Flag);
    }

    /// Opens `cells` and spreads from the empty ones. The list is its own queue.
    fn open(&mut self, mut cells: Vec<Cell>) -> Change {
        let size = self.size();
        let Some(layout) = self.layout.as_ref().filter(|_| !cells.is_empty()) else {
            return Change::Nothing;
        };
        cells
            .iter()
            .for_each(|&cell| self.tiles[size.index(cell)].open = true);
        self.open_mines = cells.iter().filter(|&&cell| layout.is_mine(cell)).count();
        let mut done = 0;
        while let Some(&cell) = cells.get(done) {
            done += 1;
            if layout.number(cell) != Some(0) {
                continue;
            }
            size.neighbours(cell).for_each(|next| {
                let tile = &mut self.tiles[size.index(next)];
                if tile.can_open() {
                    tile.open = true;
                    cells.push(next);
                }
            });
        }
        let is_first_opening = self.open_safe == 0 && self.open_mines == 0;
        self.open_safe += done - self.open_mines;
        if is_first_opening {
            self.history.clear();
        } else {
            self.history.push(Step::Opened(cells));
        }
        Change::Opened(done)
    }
}

impl Tile {
    fn can_open(self) -> bool {
        !self.open && self.mark != Mark::Flag
    }
}
