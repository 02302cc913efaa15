//! GNU Backgammon's Match ID: cube, turn, dice and score in 12 characters.

use super::position_id::{decode, encode};
use super::{IdError, IdField};
use crate::rules::{Board, Cube, PerSide, Resignation, Rules, Setup, Side, Stage};
use crate::{Dice, Position, Win};

const BYTES: usize = 9;

/// Some bits of the ID: the offset of the lowest, and how many.
#[derive(Clone, Copy)]
struct Field(u32, u32);

const CUBE: Field = Field(0, 4);
const OWNER: Field = Field(4, 2);
const ON_ROLL: Field = Field(6, 1);
const CRAWFORD: Field = Field(7, 1);
const STATE: Field = Field(8, 3);
const TO_ACT: Field = Field(11, 1);
const DOUBLED: Field = Field(12, 1);
const RESIGNED: Field = Field(13, 2);
const FIRST_DIE: Field = Field(15, 3);
const SECOND_DIE: Field = Field(18, 3);
const LENGTH: Field = Field(21, 15);
const BLACK_SCORE: Field = Field(36, 15);
const WHITE_SCORE: Field = Field(51, 15);
const NO_JACOBY: Field = Field(66, 1);

const CENTRED: u32 = 3;
const NO_GAME: u32 = 0;
const PLAYING: u32 = 1;
const FINISHED: u32 = 2;

impl Field {
    fn largest(self) -> u32 {
        (1 << self.1) - 1
    }

    fn get(self, bits: u128) -> u32 {
        (bits >> self.0) as u32 & self.largest()
    }

    fn holding(self, value: u32) -> u128 {
        u128::from(value.min(self.largest())) << self.0
    }
}

/// GNU Backgammon draws its player 1 at the bottom.
fn player(side: Side) -> u32 {
    u32::from(side == Side::White)
}

fn side(player: u32) -> Side {
    if player == 1 {
        Side::White
    } else {
        Side::Black
    }
}

pub(super) fn write(setup: &Setup) -> String {
    let on_roll = setup.stage.on_roll().unwrap_or(Side::White);
    let doubled = matches!(setup.stage, Stage::Doubling(_));
    let offering = setup.resignation.map(|offer| offer.by);
    let offering = offering.or(doubled.then_some(on_roll));
    let (state, [first, second]) = match setup.stage {
        _ if setup.board.is_over() => (FINISHED, [0, 0]),
        Stage::Opening => (NO_GAME, [0, 0]),
        Stage::Move { dice, .. } => (PLAYING, dice.into()),
        Stage::Roll(_) | Stage::Doubling(_) => (PLAYING, [0, 0]),
    };
    let fields = [
        (CUBE, setup.cube.value.trailing_zeros()),
        (OWNER, setup.cube.owner.map_or(CENTRED, player)),
        (ON_ROLL, player(on_roll)),
        (CRAWFORD, setup.crawford_game.into()),
        (STATE, state),
        (TO_ACT, player(offering.map_or(on_roll, Side::other))),
        (DOUBLED, doubled.into()),
        (
            RESIGNED,
            setup.resignation.map_or(0, |r| r.win.multiplier()),
        ),
        (FIRST_DIE, first.max(second).into()),
        (SECOND_DIE, first.min(second).into()),
        (LENGTH, setup.rules.length),
        (BLACK_SCORE, setup.score.black),
        (WHITE_SCORE, setup.score.white),
        (NO_JACOBY, (!setup.rules.jacoby).into()),
    ];
    let bits = fields.iter().map(|(field, value)| field.holding(*value));
    encode(bits.sum(), BYTES)
}

/// The set-up in which `position` is the view of the side on roll.
pub(super) fn parse(id: &str, position: Position) -> Result<Setup, IdError> {
    let bits = decode(id, BYTES)?;
    let length = LENGTH.get(bits);
    let owner = match OWNER.get(bits) {
        CENTRED => None,
        player @ (0 | 1) => Some(side(player)),
        _ => return Err(IdError::Field(IdField::Cube)),
    };
    let resignation = Win::with_multiplier(RESIGNED.get(bits)).map(|win| Resignation {
        by: side(TO_ACT.get(bits)).other(),
        win,
    });
    Ok(Setup {
        rules: Rules {
            jacoby: length == 0 && NO_JACOBY.get(bits) == 0,
            ..Rules::match_to(length)
        },
        score: PerSide::new(WHITE_SCORE.get(bits), BLACK_SCORE.get(bits)),
        crawford_game: length > 0 && CRAWFORD.get(bits) == 1,
        board: Board::seen_by(side(ON_ROLL.get(bits)), position),
        cube: Cube {
            value: 1 << CUBE.get(bits),
            owner,
        },
        stage: stage(bits, &position)?,
        resignation,
    })
}

fn stage(bits: u128, position: &Position) -> Result<Stage, IdError> {
    let on_roll = side(ON_ROLL.get(bits));
    let dice = (FIRST_DIE.get(bits) as u8, SECOND_DIE.get(bits) as u8);
    let is_unstarted = STATE.get(bits) == NO_GAME && *position == Position::START;
    match (dice, DOUBLED.get(bits) == 1) {
        ((0, 0), true) => Some(Stage::Doubling(on_roll)),
        ((0, 0), false) if is_unstarted => Some(Stage::Opening),
        ((0, 0), false) => Some(Stage::Roll(on_roll)),
        ((first, second), false) => Dice::new(first, second).map(|d| Stage::rolled(on_roll, d)),
        (_, true) => None,
    }
    .ok_or(IdError::Field(IdField::Dice))
}
