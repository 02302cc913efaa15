//! What a file says happened, whatever its format. Nothing here has met the rules.

use crate::formats::Problem;
use crate::rules::{Board, PerSide, Rules, Setup, Side, Variant};
use crate::{BAR, Checkers, Dice, Position};

pub struct Script {
    pub names: PerSide<String>,
    pub variant: Variant,
    pub games: Vec<GameScript>,
}

pub struct GameScript {
    pub line: Option<usize>,
    pub rules: Rules,
    /// The score before the game.
    pub score: Option<PerSide<u32>>,
    /// Whether this is the Crawford game, in a format that says so.
    pub crawford_game: Option<bool>,
    /// The board, cube and turn of a game that was set up.
    pub start: Option<Box<Setup>>,
    /// How many tied opening rolls doubled the cube.
    pub ties: u8,
    pub cells: Vec<Cell>,
}

/// One thing that a player did.
pub struct Cell {
    pub line: Option<usize>,
    pub action: CellAction,
    /// Whose it seems to be.
    pub side: Side,
    /// Whether `side` rests on spacing alone, so that the order of play is a better guide.
    pub is_guess: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum CellAction {
    Roll(Dice, Moved),
    /// A double, with the cube's new value if that is given.
    Double(Option<u32>),
    Take,
    Drop,
    Win(u32),
    /// The loser's cell beside a win, which adds nothing to it.
    Loss,
    /// Text that is no part of the game.
    Aside(Problem),
    /// A part of the game that cannot be read.
    Fault(Problem),
}

/// What was done with a roll.
#[derive(Clone, PartialEq, Eq)]
pub enum Moved {
    /// Moves in the usual notation; empty if nothing moved.
    Written(String),
    /// The file does not say.
    Unknown,
    /// Whatever led to this board.
    To(Box<Board>),
    /// Whatever led to this position, which may be the view of either side.
    ToView(Box<Position>),
}

impl GameScript {
    pub fn new(rules: Rules) -> Self {
        Self {
            line: None,
            rules,
            score: None,
            crawford_game: None,
            start: None,
            ties: 0,
            cells: Vec::new(),
        }
    }

    /// Adds a cell of a format that leaves no doubt whose it is.
    pub fn push(&mut self, line: Option<usize>, side: Side, action: CellAction) {
        self.cells.push(Cell {
            line,
            action,
            side,
            is_guess: false,
        });
    }

    /// Has the last play end on `board`, and says whether there is a play.
    pub fn correct_last_play(&mut self, board: Board) -> bool {
        let mut cells = self.cells.iter_mut().rev();
        let last = cells.find_map(|cell| match &mut cell.action {
            CellAction::Roll(_, moved) => Some(moved),
            _ => None,
        });
        last.map(|moved| *moved = Moved::To(board.into())).is_some()
    }

    pub fn first_double(&self) -> Option<&Cell> {
        (self.cells.iter()).find(|cell| matches!(cell.action, CellAction::Double(_)))
    }
}

impl CellAction {
    /// Whether this is a step of the game, and not its result or a comment.
    pub fn is_step(&self) -> bool {
        !matches!(self, Self::Win(_) | Self::Loss | Self::Aside(_))
    }
}

/// The position in the 26 numbers of Snowie and eXtreme Gammon: the opponent's bar, the
/// viewer's points with opposing checkers below zero, and the viewer's bar.
pub fn signed_position(counts: [i8; 26]) -> Option<Position> {
    let (mut mine, mut theirs) = (Checkers::default(), Checkers::default());
    let bar = usize::from(BAR);
    for (place, count) in counts.into_iter().enumerate() {
        if place == bar || place > 0 && count > 0 {
            mine[place] = count.unsigned_abs();
        } else {
            theirs[bar - place] = count.unsigned_abs();
        }
    }
    Position::new(mine, theirs).ok()
}
