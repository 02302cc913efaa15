//! `analyse`: every play of a roll, best first.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use backgammon_engine::Dice;
use backgammon_engine::analysis::{self, Candidate, CubeAnalysis, Plies};
use backgammon_engine::cube::Stakes;
use backgammon_engine::formats::{diagram, notation, position_id};
use backgammon_engine::rules::{Match, PerSide, Setup, Stage};
use serde::{Deserialize, Serialize};

use super::shared::{Doubling, QuotedChances, cube_action, parse_dice, read};
use crate::json;

#[derive(clap::Args)]
pub struct Options {
    /// A Position ID, PositionID:MatchID or XGID
    #[arg(
        required_unless_present = "jsonl",
        conflicts_with = "jsonl",
        allow_hyphen_values = true
    )]
    id: Option<String>,
    /// The roll, such as 31. Without one, here or in the ID, a double is weighed
    #[arg(long, value_parser = parse_dice, conflicts_with = "jsonl")]
    dice: Option<Dice>,
    /// How many rolls to look ahead
    #[arg(long, default_value = "2", value_parser = parse_depth, value_name = "0|1|2|3")]
    plies: Plies,
    /// Count the ID's cube and score in the equities of plays
    #[arg(long)]
    cubeful: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Answer each line {"position": ID, "dice": [3, 1]} of standard input
    #[arg(long)]
    jsonl: bool,
}

fn parse_depth(text: &str) -> Result<Plies, &'static str> {
    let plies = text.parse().ok().and_then(Plies::new);
    plies.ok_or("the depth is 0, 1, 2 or 3")
}

#[derive(Deserialize)]
struct Request {
    position: String,
    dice: Option<Dice>,
}

#[derive(Serialize)]
struct Answer {
    moves: Vec<Move>,
}

#[derive(Serialize)]
struct Move {
    result: String,
    play: String,
    equity: f32,
    plies: u8,
    chances: QuotedChances,
}

const NO_DICE: &str = "no dice were given, and the ID holds none";

pub fn run(options: Options) -> Result<()> {
    let Some(id) = &options.id else {
        return json::serve(|Request { position, dice }| {
            rank(&read(&position, dice)?, &options).context(NO_DICE)
        });
    };
    let setup = read(id, options.dice)?;
    let answer = rank(&setup, &options);
    if options.json {
        return match answer {
            Some(answer) => json::print(&answer),
            None => json::print(&Doubling::from(weigh_cube(setup, options.plies)?)),
        };
    }
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "{}\n",
        diagram::write(&setup, &PerSide::default()).trim_end()
    )?;
    match answer {
        Some(answer) => print_moves(&mut out, &answer.moves),
        None => print_cube(&mut out, &weigh_cube(setup, options.plies)?),
    }
}

fn rank(setup: &Setup, options: &Options) -> Option<Answer> {
    let Stage::Move { side, dice, .. } = setup.stage else {
        return None;
    };
    let position = setup.board.position(side);
    let stakes = if options.cubeful {
        Stakes::new(setup, side)
    } else {
        Stakes::cubeless()
    };
    let moves = analysis::candidates(&position, dice, &stakes, options.plies)
        .into_iter()
        .map(
            |Candidate {
                 ranked: entry,
                 plies,
                 ..
             }| Move {
                result: position_id::write(&entry.play.result()),
                play: notation::write(&position, entry.play.steps()),
                equity: entry.equity,
                plies: plies as u8,
                chances: entry.chances.into(),
            },
        );
    Some(Answer {
        moves: moves.collect(),
    })
}

fn print_moves(out: &mut impl Write, moves: &[Move]) -> Result<()> {
    let Some(best) = moves.first() else {
        return Ok(writeln!(out, "No move is legal.")?);
    };
    let width = moves
        .iter()
        .map(|entry| entry.play.len())
        .fold("Play".len(), usize::max);
    writeln!(
        out,
        "      {:width$}  Equity    Loss     Win  Gammon  Gammoned  Plies",
        "Play"
    )?;
    for (
        number,
        Move {
            play,
            equity,
            plies,
            chances,
            ..
        },
    ) in (1..).zip(moves)
    {
        let loss = best.equity - equity;
        let [win, gammon, gammoned] =
            [chances.win, chances.win_gammon, chances.lose_gammon].map(|p| 100.0 * p);
        writeln!(
            out,
            "{number:4}. {play:width$}  {equity:+6.3}  {loss:6.3}  {win:5.1}%  {gammon:5.1}%  {gammoned:7.1}%  {plies:5}"
        )?;
    }
    Ok(())
}

fn weigh_cube(setup: Setup, plies: Plies) -> Result<CubeAnalysis> {
    ensure!(!setup.board.is_over(), "the game is over");
    CubeAnalysis::of_game_at(Match::from_setup(setup)?.game(), plies)
        .context("no dice were given, and nobody can double here")
}

fn print_cube(out: &mut impl Write, cube: &CubeAnalysis) -> Result<()> {
    writeln!(out, "Winning chances {:5.1}%", 100.0 * cube.chances.win())?;
    writeln!(out, "No double       {:+.3}", cube.no_double)?;
    writeln!(out, "Double, take    {:+.3}", cube.double_take)?;
    writeln!(out, "Double, pass    {:+.3}", cube.double_pass)?;
    Ok(writeln!(out, "\n{}.", cube_action(cube))?)
}
