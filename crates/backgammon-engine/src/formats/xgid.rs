//! eXtreme Gammon's identifier, without its `XGID=` label.

use super::notation::parse_dice;
use super::{IdError, IdField};
use crate::rules::{Board, Cube, PerSide, Rules, Setup, Side, Stage};
use crate::{BAR, Checkers};

/// The rule bit for the Crawford game in a match, and for Jacoby otherwise.
const RULE_BIT: u32 = 1;

pub(super) fn write(setup: &Setup) -> String {
    let board = write_board(&setup.board);
    let sign = |side| if side == Side::White { 1 } else { -1 };
    let dice = match setup.stage {
        Stage::Opening | Stage::Roll(_) => "00".to_owned(),
        Stage::Move { dice, .. } => dice.to_string(),
        Stage::Doubling(_) => "D".to_owned(),
    };
    let rule = setup.crawford_game || setup.rules.jacoby && !setup.rules.is_match();
    format!(
        "{board}:{}:{}:{}:{dice}:{}:{}:{}:{}:{}",
        setup.cube.value.trailing_zeros(),
        setup.cube.owner.map_or(0, sign),
        setup.stage.on_roll().map_or(1, sign),
        setup.score.white,
        setup.score.black,
        u8::from(rule),
        setup.rules.length,
        Cube::MAX.ilog2(),
    )
}

pub(super) fn write_board(board: &Board) -> String {
    (0..=BAR).map(|index| letter(board, index)).collect()
}

/// The character for White's point `index`; 0 is Black's bar.
fn letter(board: &Board, index: u8) -> char {
    let on = |side, place: u8| match place {
        0 => 0,
        _ => board.checkers(side)[usize::from(place)],
    };
    match (on(Side::White, index), on(Side::Black, BAR - index)) {
        (0, 0) => '-',
        (0, black) => char::from(b'a' + black - 1),
        (white, _) => char::from(b'A' + white - 1),
    }
}

pub(super) fn parse(id: &str) -> Result<Setup, IdError> {
    let fields: Vec<&str> = id.splitn(11, ':').map(str::trim).collect();
    // The cube limit, which comes last, is ignored, and older identifiers lack it.
    let (&[board, cube, owner, turn, dice, white, black, rule, length], [] | [_]) =
        fields.split_first_chunk().ok_or(IdError::Unrecognised)?
    else {
        return Err(IdError::Unrecognised);
    };
    // Text of some other kind fails here, before any complaint about a part of it.
    if !board.bytes().all(|c| c == b'-' || c.is_ascii_alphabetic()) && cube.parse::<u32>().is_err()
    {
        return Err(IdError::Unrecognised);
    }
    let number = |text: &str, field| text.parse::<u32>().or(Err(IdError::Field(field)));
    let score = |text| number(text, IdField::Score);
    let (length, rule) = (score(length)?, score(rule)? & RULE_BIT != 0);
    let value = 1u32.checked_shl(number(cube, IdField::Cube)?);
    Ok(Setup {
        rules: Rules {
            jacoby: rule && length == 0,
            ..Rules::match_to(length)
        },
        score: PerSide::new(score(white)?, score(black)?),
        crawford_game: rule && length > 0,
        board: parse_board(board)?,
        cube: Cube {
            value: value.ok_or(IdError::Field(IdField::Cube))?,
            owner: match owner {
                "0" => None,
                _ => Some(parse_side(owner, IdField::Cube)?),
            },
        },
        stage: parse_stage(dice, parse_side(turn, IdField::Turn)?)?,
        resignation: None,
    })
}

fn parse_side(sign: &str, field: IdField) -> Result<Side, IdError> {
    match sign {
        "1" => Ok(Side::White),
        "-1" => Ok(Side::Black),
        _ => Err(IdError::Field(field)),
    }
}

fn parse_stage(dice: &str, side: Side) -> Result<Stage, IdError> {
    match dice {
        "00" => Ok(Stage::Roll(side)),
        "D" | "d" => Ok(Stage::Doubling(side)),
        "B" | "b" | "R" | "r" => Err(IdError::Beaver),
        _ => parse_dice(dice)
            .map(|dice| Stage::rolled(side, dice))
            .ok_or(IdError::Field(IdField::Dice)),
    }
}

fn parse_board(text: &str) -> Result<Board, IdError> {
    let bar = usize::from(BAR);
    if text.len() != bar + 1 {
        return Err(IdError::Field(IdField::Board));
    }
    let mut checkers = PerSide::<Checkers>::default();
    for (index, letter) in text.bytes().enumerate() {
        match letter {
            b'-' => {}
            b'A'..=b'Z' if index != 0 => checkers.white[index] = letter - b'A' + 1,
            b'a'..=b'z' if index != bar => checkers.black[bar - index] = letter - b'a' + 1,
            _ => return Err(IdError::Field(IdField::Board)),
        }
    }
    Ok(Board::new(checkers)?)
}
