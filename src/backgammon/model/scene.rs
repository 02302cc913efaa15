//! What the board shows, as plain data. A scene need not be a legal position.

use backgammon_engine::rules::{Board, Cube, Game, PerSide, Phase, Side};
use backgammon_engine::{BAR, Checkers, Dice, OFF, Step};

/// A part of the board that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// A point, from 1 to 24 as White counts.
    Point(u8),
    Bar(Side),
    Tray(Side),
    /// An index into [`Scene::dice`].
    Die(usize),
    Cube,
    /// Anywhere else on the board.
    Felt,
}

impl Spot {
    /// The spot that `side` calls `place`: [`OFF`], a point, or [`BAR`].
    pub fn at(side: Side, place: u8) -> Self {
        match (place, side) {
            (OFF, _) => Self::Tray(side),
            (BAR, _) => Self::Bar(side),
            (_, Side::White) => Self::Point(place),
            (_, Side::Black) => Self::Point(BAR - place),
        }
    }

    /// What `side` calls this spot, if its checkers can stand there.
    pub fn place(self, side: Side) -> Option<u8> {
        match (self, side) {
            (Self::Point(point), Side::White) => Some(point),
            (Self::Point(point), Side::Black) => Some(BAR - point),
            (Self::Bar(owner), _) if owner == side => Some(BAR),
            (Self::Tray(owner), _) if owner == side => Some(OFF),
            _ => None,
        }
    }
}

/// What the player did on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, glib::Boxed)]
#[boxed_type(name = "BackgammonInput")]
pub enum Input {
    /// A click, a tap, or Space or Enter on the cursor.
    Click(Spot),
    /// A right click, a long press, or the Menu key on the cursor.
    SecondaryClick(Spot),
    /// The top checker of a spot has been picked up.
    Lift(Spot),
    /// The lifted checker was let go; over `from` when it was taken off the board or back. It
    /// returns there unless the handler sets a scene in which it has moved.
    Drop { from: Spot, to: Spot },
}

/// One die on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DieFace {
    /// From 1 to 6, or 0 for a die that waits to be rolled.
    pub value: u8,
    pub used: bool,
    pub side: Side,
}

/// The doubling cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CubeFace {
    pub value: u32,
    pub owner: Option<Side>,
    /// The side that has to take or pass.
    pub offered_to: Option<Side>,
}

/// A move drawn on the board, in the numbering of `side`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    pub side: Side,
    pub from: u8,
    pub to: u8,
}

/// The room for one checker of `side` on its `place`, with `below` others under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub side: Side,
    pub place: u8,
    pub below: u8,
}

/// Everything on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// Each side's checkers, by its own place numbers.
    pub checkers: PerSide<Checkers>,
    pub dice: Vec<DieFace>,
    pub cube: Option<CubeFace>,
    pub selected: Option<Spot>,
    /// Where the selected checker may go.
    pub targets: Vec<Spot>,
    pub arrows: Vec<Arrow>,
    /// A worse play, to compare with the arrows.
    pub rejected: Vec<Arrow>,
    /// The checkers that can move.
    pub playable: Vec<Spot>,
    /// The index of the die that a click plays.
    pub leading_die: Option<usize>,
    /// Where the checkers of the last move stood, and where they stand now.
    pub vacated: Vec<Slot>,
    pub arrived: Vec<Slot>,
    /// Whether the way that `numbered_for` travels is drawn.
    pub shows_direction: bool,
    /// The side whose home board lies where the preferences put the player's.
    pub near: Side,
    /// The side whose point numbers are printed on the frame.
    pub numbered_for: Side,
    /// The sides whose checkers can be dragged.
    pub movable: Vec<Side>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            checkers: PerSide::default(),
            dice: Vec::new(),
            cube: None,
            selected: None,
            targets: Vec::new(),
            arrows: Vec::new(),
            rejected: Vec::new(),
            playable: Vec::new(),
            leading_die: None,
            vacated: Vec::new(),
            arrived: Vec::new(),
            shows_direction: false,
            near: Side::White,
            numbered_for: Side::White,
            movable: Vec::new(),
        }
    }
}

impl DieFace {
    /// The two dice of a roll, or four for doubles; those that are not in `unused` are used.
    pub fn roll(side: Side, dice: Dice, unused: &[u8]) -> Vec<Self> {
        let values = [dice.high(), dice.low()].repeat(if dice.is_double() { 2 } else { 1 });
        let count = |dice: &[u8], value| dice.iter().filter(|&&die| die == value).count();
        let face = |(index, &value): (usize, &u8)| {
            let used = count(&values[index..], value) > count(unused, value);
            Self { value, used, side }
        };
        values.iter().enumerate().map(face).collect()
    }
}

impl Arrow {
    /// One arrow for each step.
    pub fn of_steps(side: Side, steps: &[Step]) -> Vec<Self> {
        steps
            .iter()
            .map(|step| Self {
                side,
                from: step.from,
                to: step.to(),
            })
            .collect()
    }
}

impl Scene {
    /// The checkers and the cube, with no dice.
    pub fn of_board(board: &Board, cube: Cube) -> Self {
        Self {
            checkers: PerSide::from_fn(|side| *board.checkers(side)),
            cube: Some(CubeFace {
                value: cube.value,
                owner: cube.owner,
                offered_to: None,
            }),
            ..Self::default()
        }
    }

    /// The board before the first roll.
    pub fn start() -> Self {
        Self::of_board(&Board::START, Cube::CENTRED)
    }

    /// A game as it stands, with its dice and any offered cube.
    pub fn of_game(game: &Game) -> Self {
        let mut scene = Self::of_board(&game.board(), game.cube());
        if let (Some(side), Some(turn)) = (game.on_roll(), game.turn()) {
            scene.dice = DieFace::roll(side, turn.dice(), turn.unused());
        }
        if let Phase::Doubled(side) = game.phase() {
            scene.cube = Some(CubeFace {
                value: 2 * game.cube().value,
                owner: None,
                offered_to: Some(side),
            });
        }
        if !game.has_cube() {
            scene.cube = None;
        }
        scene
    }

    /// How many checkers `side` has on its `place`.
    pub fn count(&self, side: Side, place: u8) -> u8 {
        self.checkers[side][usize::from(place)]
    }

    /// Whose checkers stand on `spot`, and how many.
    pub fn occupant(&self, spot: Spot) -> Option<(Side, u8)> {
        Side::BOTH.into_iter().find_map(|side| {
            let count = self.count(side, spot.place(side)?);
            (count > 0).then_some((side, count))
        })
    }
}
