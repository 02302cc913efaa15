//! The records of an eXtreme Gammon match. Each module below names the offsets of one kind.

use super::Fields;
use crate::formats::transcript::ReadError;
use crate::formats::transcript::script::{CellAction, GameScript, Moved, Script, signed_position};
use crate::formats::{IdError, IdField, Problem, text};
use crate::rules::{Board, Cube, PerSide, Rules, Setup, Side, Stage, Variant};
use crate::{Dice, Position};

const RECORD_BYTES: usize = 2560;
const KIND: usize = 8;

mod heading {
    pub const KIND: u8 = 0;
    pub const SHORT_NAMES: [usize; 2] = [9, 50];
    pub const SHORT_NAME_BYTES: u8 = 40;
    pub const LENGTH: usize = 92;
    /// The length of a money session.
    pub const UNLIMITED: u32 = 99_999;
    pub const VARIATION: usize = 96;
    pub const CRAWFORD: usize = 100;
    pub const JACOBY: usize = 101;
    pub const DATE: usize = 128;
    /// Delphi counts days from 30 December 1899.
    pub const DATE_OF_1970: f64 = 25_569.0;
    pub const VERSION: usize = 552;
    pub const NAMES: [usize; 2] = [880, 1138];
    pub const NAME_UNITS: usize = 128;
    pub const NAMES_SINCE: i32 = 24;
}

mod game {
    pub const KIND: u8 = 1;
    /// Also in a game's result.
    pub const SCORES: [usize; 2] = [12, 16];
    pub const IS_CRAWFORD: usize = 20;
    pub const TIES: usize = 64;
    pub const TIES_SINCE: i32 = 26;
}

/// Stands before every roll, whether or not there was a double.
mod cube {
    pub const KIND: u8 = 2;
    pub const PLAYER: usize = 12;
    pub const DOUBLED: usize = 16;
    pub const ANSWER: usize = 20;
    pub const CUBE: usize = 32;
    pub const BOARD: usize = 36;
}

mod play {
    pub const KIND: u8 = 3;
    pub const BOARD: usize = 9;
    /// Unlike the other boards, this is the mover's view.
    pub const AFTER: usize = 35;
    pub const PLAYER: usize = 64;
    pub const DICE: [usize; 2] = [100, 104];
    pub const CUBE: usize = 108;
    pub const IS_PLAYED: usize = 2308;
}

mod result {
    pub const KIND: u8 = 4;
    pub const WINNER: usize = 24;
    pub const POINTS: usize = 28;
}

pub(super) fn script(bytes: &[u8]) -> Result<Script, ReadError> {
    let records: Vec<_> = bytes.chunks_exact(RECORD_BYTES).map(Fields).collect();
    let (&heading, records) = (records.split_first())
        .filter(|(first, _)| first.kind() == heading::KIND)
        .ok_or(ReadError::Damaged)?;
    let variant = Variant {
        nackgammon: match heading.integer(heading::VARIATION) {
            0 => false,
            1 => true,
            2 => return Err(Problem::Variation("Hypergammon".into()).into()),
            3 => return Err(Problem::Variation("Longgammon".into()).into()),
            _ => return Err(ReadError::Damaged),
        },
        ..Variant::default()
    };
    let games = records.chunk_by(|_, next| next.kind() != game::KIND);
    let games = games.filter(|records| records[0].kind() == game::KIND);
    let games = games.map(|records| read_game(heading, variant, records));
    let mut games = games.collect::<Result<Vec<_>, _>>()?;
    // A position is stored as a game of one turn. Its decision is left to be made.
    let count = |kind| records.iter().filter(|it| it.kind() == kind).count();
    if let [only] = &mut games[..]
        && count(play::KIND) <= 1
        && count(result::KIND) == 0
    {
        leave_undecided(only);
    }
    Ok(Script {
        names: PerSide::new(name(heading, 0), name(heading, 1)),
        variant,
        games,
    })
}

pub(super) fn day_played(bytes: &[u8]) -> Option<i64> {
    let date = Fields(bytes.get(..RECORD_BYTES)?).array(heading::DATE);
    Some((f64::from_le_bytes(date) - heading::DATE_OF_1970) as i64)
}

fn name(heading: Fields, player: usize) -> String {
    let at = heading::NAMES[player];
    let units =
        (0..heading::NAME_UNITS).map(|unit| u16::from_le_bytes(heading.array(at + 2 * unit)));
    let units: Vec<u16> = units.take_while(|&unit| unit != 0).collect();
    if heading.integer(heading::VERSION) >= heading::NAMES_SINCE && !units.is_empty() {
        return String::from_utf16_lossy(&units);
    }
    text::decode(heading.short_string(heading::SHORT_NAMES[player], heading::SHORT_NAME_BYTES))
}

fn read_game(
    heading: Fields,
    variant: Variant,
    records: &[Fields],
) -> Result<GameScript, ReadError> {
    let length = match heading.count(heading::LENGTH)? {
        heading::UNLIMITED => 0,
        length => length,
    };
    let has_ties = length == 0 && heading.integer(heading::VERSION) >= game::TIES_SINCE;
    let ties = records[0].count(game::TIES).ok().filter(|_| has_ties);
    let (ties, score) = (ties.unwrap_or(0), records[0].score()?);
    let mut game = GameScript {
        score: Some(score),
        crawford_game: Some(records[0].flag(game::IS_CRAWFORD)),
        ..GameScript::new(Rules {
            length,
            crawford: heading.flag(heading::CRAWFORD),
            jacoby: length == 0 && heading.flag(heading::JACOBY),
            automatic_doubles: ties > 0,
        })
    };
    match start(records, variant.setup(game.rules)) {
        Ok(None) => game.ties = ties,
        Ok(Some(setup)) => game.start = Some(setup.into()),
        Err(field) => {
            let problem = IdError::Field(field).into();
            game.push(None, Side::White, CellAction::Fault(problem));
        }
    }
    for &record in records {
        match record.kind() {
            cube::KIND if record.integer(cube::DOUBLED) == 1 => read_double(&mut game, record),
            play::KIND => read_play(&mut game, record),
            result::KIND => {
                // The score has what the last win is capped at.
                let winner = record.side(result::WINNER);
                let points = match record.score()?[winner].saturating_sub(score[winner]) {
                    0 => record.count(result::POINTS)?,
                    gain => gain,
                };
                game.push(None, winner, CellAction::Win(points));
            }
            _ => {}
        }
    }
    Ok(game)
}

/// The state at a game's first turn, unless it is the `usual` one. The board in a game's own
/// record is often blank.
fn start(records: &[Fields], usual: Setup) -> Result<Option<Setup>, IdField> {
    let first = records.iter().find_map(|&it| match it.kind() {
        cube::KIND => Some((it, cube::BOARD, cube::CUBE, cube::PLAYER)),
        play::KIND => Some((it, play::BOARD, play::CUBE, play::PLAYER)),
        _ => None,
    });
    let Some((record, board, cube, player)) = first else {
        return Ok(None);
    };
    let board = record.board(board).ok_or(IdField::Board)?;
    let cube = record.cube(cube).ok_or(IdField::Cube)?;
    let is_usual = (board, cube) == (usual.board, usual.cube);
    Ok((!is_usual).then(|| Setup {
        board,
        cube,
        stage: Stage::Roll(record.side(player)),
        ..usual
    }))
}

fn read_double(game: &mut GameScript, record: Fields) {
    let side = record.side(cube::PLAYER);
    game.push(None, side, CellAction::Double(None));
    let answer = match record.integer(cube::ANSWER) {
        0 => CellAction::Drop,
        1 => CellAction::Take,
        2 => CellAction::Fault(Problem::Beaver),
        _ => return,
    };
    game.push(None, side.other(), answer);
}

fn read_play(game: &mut GameScript, record: Fields) {
    let [first, second] = play::DICE.map(|at| record.count(at).unwrap_or(0));
    let Some(dice) = Dice::new(first, second) else {
        return;
    };
    // The board may have been put right by hand after an illegal play.
    if let Some(board) = record.board(play::BOARD) {
        game.correct_last_play(board);
    }
    let side = record.side(play::PLAYER);
    let moved = match record.position(play::AFTER) {
        Some(after) if record.flag(play::IS_PLAYED) => {
            Moved::To(Board::seen_by(side, after).into())
        }
        _ => Moved::Unknown,
    };
    game.push(None, side, CellAction::Roll(dice, moved));
}

fn leave_undecided(game: &mut GameScript) {
    match game.cells.last_mut().map(|cell| &mut cell.action) {
        Some(CellAction::Roll(_, moved)) => *moved = Moved::Unknown,
        Some(CellAction::Take | CellAction::Drop) => drop(game.cells.pop()),
        _ => {}
    }
}

impl Fields<'_> {
    fn kind(self) -> u8 {
        self.0[KIND]
    }

    fn side(self, at: usize) -> Side {
        if self.integer(at) == 1 {
            Side::White
        } else {
            Side::Black
        }
    }

    fn score(self) -> Result<PerSide<u32>, ReadError> {
        let [white, black] = game::SCORES;
        Ok(PerSide::new(self.count(white)?, self.count(black)?))
    }

    fn position(self, at: usize) -> Option<Position> {
        signed_position(self.array(at).map(u8::cast_signed))
    }

    fn board(self, at: usize) -> Option<Board> {
        Some(Board::seen_by(Side::White, self.position(at)?))
    }

    /// How often it has been turned, below zero if Black owns it.
    fn cube(self, at: usize) -> Option<Cube> {
        let turns = self.integer(at);
        Some(Cube {
            value: 1u32.checked_shl(turns.unsigned_abs())?,
            owner: (turns != 0).then_some(if turns > 0 { Side::White } else { Side::Black }),
        })
    }
}
