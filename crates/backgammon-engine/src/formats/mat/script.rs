//! What the tags and the layout of a match file mean.

use super::sheet::{self, GameSheet, Sheet, Tag, Tags};
use super::{
    CRAWFORD_TAG, CUBE_TAG, JACOBY_TAG, POSITION_TAG, TIES_TAG, UNUSED_TAG, VARIATION_TAG,
};
use crate::formats::error::quote;
use crate::formats::transcript::script::{Cell, CellAction, GameScript, Script};
use crate::formats::{FileError, Problem, ids};
use crate::rules::{PerSide, Rules, Side, Stage, Variant};

/// From this length on, a power of two is taken as a limit: matches have odd lengths.
const LOWEST_GALAXY_LIMIT: u32 = 8;

pub(in crate::formats) fn script(text: &str) -> Result<Script, FileError> {
    let sheet = sheet::parse(text)?;
    let (rules, variant) = (rules(&sheet), variant(&sheet.tags)?);
    let names = (sheet.games.iter().find_map(|game| game.names)).unwrap_or_default();
    let games = (sheet.games.into_iter().zip(1..)).map(|(game, number)| {
        let is_swapped = names.white != names.black
            && game.names == Some(PerSide::new(names.black, names.white));
        let mut game = game_script(game, number, rules, &sheet.tags)?;
        if is_swapped {
            swap_columns(&mut game);
        }
        Ok(game)
    });
    Ok(Script {
        names: PerSide::from_fn(|side| names[side].to_owned()),
        variant,
        games: games.collect::<Result<_, FileError>>()?,
    })
}

fn rules(sheet: &Sheet) -> Rules {
    let is_money = is_galaxy_money_game(sheet);
    Rules {
        crawford: sheet.tags.switch(CRAWFORD_TAG).unwrap_or(true),
        jacoby: sheet.tags.switch(JACOBY_TAG).unwrap_or(is_money),
        ..Rules::match_to(if is_money { 0 } else { sheet.length })
    }
}

/// Backgammon Galaxy writes a money game as a match of one game, with the most that can be
/// lost as its length.
fn is_galaxy_money_game(sheet: &Sheet) -> bool {
    let is_galaxy = |tag: &Tag| tag.value.to_ascii_lowercase().contains("galaxy");
    sheet.tags.get("Site").is_some_and(is_galaxy)
        && sheet.length >= LOWEST_GALAXY_LIMIT
        && sheet.length.is_power_of_two()
        && matches!(&sheet.games[..], [only] if only.score == Some(PerSide::default()))
}

fn variant(tags: &Tags) -> Result<Variant, FileError> {
    let is_nackgammon = |tag: &Tag| match tag.value.to_ascii_lowercase().as_str() {
        "" | "backgammon" | "standard" => Ok(false),
        "nackgammon" => Ok(true),
        _ => Err(Problem::Variation(quote(tag.value)).at(tag.line)),
    };
    Ok(Variant {
        nackgammon: tags.get(VARIATION_TAG).map_or(Ok(false), is_nackgammon)?,
        cubeless: tags.switch(CUBE_TAG) == Some(false),
    })
}

fn game_script(
    sheet: GameSheet,
    number: usize,
    rules: Rules,
    tags: &Tags,
) -> Result<GameScript, FileError> {
    let ties = tags.get(&format!("{TIES_TAG}{number}"));
    let count =
        |tag: &Tag| (tag.value.parse()).or(Err(Problem::unreadable(tag.value).at(tag.line)));
    let mut game = GameScript {
        line: Some(sheet.line),
        score: sheet.score,
        ties: ties.map_or(Ok(0), count)?,
        cells: sheet.cells,
        ..GameScript::new(Rules {
            jacoby: (tags.switch(&format!("{JACOBY_TAG}{number}"))).unwrap_or(rules.jacoby),
            automatic_doubles: ties.is_some(),
            ..rules
        })
    };
    let parse = |id: &str, line| ids::parse(id).map_err(|error| Problem::from(error).at(line));
    if let Some(tag) = tags.get(POSITION_TAG).filter(|_| number == 1) {
        let mut setup = parse(tag.value, tag.line)?;
        if let (Some(tag), Stage::Move { unused, .. }) = (tags.get(UNUSED_TAG), &mut setup.stage) {
            *unused = tag.value.bytes().map(|d| d.wrapping_sub(b'0')).collect();
        }
        game.crawford_game = Some(setup.crawford_game);
        game.start = Some(setup.into());
    } else if let Some(tag) = sheet.set_pos {
        match parse(&set_pos_as_xgid(tag.value, &game.cells), tag.line) {
            Ok(setup) => game.start = Some(setup.into()),
            Err(FileError { line, problem }) => {
                game.push(line, Side::White, CellAction::Fault(problem));
                game.cells.rotate_right(1);
            }
        }
    }
    // A first row with one cell, in a game that goes on, has it on the right.
    let mut steps = game.cells.iter_mut().filter(|cell| cell.action.is_step());
    if let (Some(first), Some(_), None) = (steps.next(), steps.next(), &game.start)
        && first.is_guess
    {
        first.side = Side::Black;
    }
    Ok(game)
}

/// `BOARD/CUBE`, where a minus gives the cube to the left player, with whoever acts
/// first on roll.
fn set_pos_as_xgid(value: &str, cells: &[Cell]) -> String {
    let (board, cube) = value.split_once('/').unwrap_or((value, "0"));
    let (doublings, owner) = match cube.strip_prefix('-') {
        Some(doublings) => (doublings, 1),
        None => (cube, if cube == "0" { 0 } else { -1 }),
    };
    let right_starts = cells.first().is_some_and(|cell| cell.side == Side::Black);
    let turn = if right_starts { -1 } else { 1 };
    format!("XGID={board}:{doublings}:{owner}:{turn}:00:0:0:0:0")
}

/// For a game in which the players have changed columns.
fn swap_columns(game: &mut GameScript) {
    game.score = game.score.map(|it| PerSide::new(it.black, it.white));
    for cell in &mut game.cells {
        cell.side = cell.side.other();
    }
}
