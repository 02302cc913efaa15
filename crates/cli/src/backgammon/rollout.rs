//! `rollout`: what a position, some plays or a double are worth when played out.

use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::{Context, Result, bail, ensure};
use backgammon_engine::analysis::{self, Depth};
use backgammon_engine::cube::Stakes;
use backgammon_engine::formats::{diagram, notation, position_id};
use backgammon_engine::rollout::{CubeRollout, Estimate, Rollout};
use backgammon_engine::rules::{Action, Match, PerSide, Setup, Side, Stage};
use backgammon_engine::{Dice, Play, Position};
use serde::{Deserialize, Serialize};

use super::shared::{self, Doubling, QuotedChances, cube_action, parse_dice};
use crate::json;
use crate::progress::Progress;

/// How many plays are rolled out when none is named.
const BEST_PLAYS: u16 = 3;

#[derive(clap::Args)]
pub struct Options {
    /// A Position ID, PositionID:MatchID or XGID
    #[arg(
        required_unless_present = "jsonl",
        conflicts_with = "jsonl",
        allow_hyphen_values = true
    )]
    id: Option<String>,
    /// How many games to play, from 2 to 10,000,000, for each play or course of the cube
    #[arg(long, value_name = "N", default_value_t = 1296)]
    games: u32,
    /// Any word or number: the same one gives the same result
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Roll out plays of this roll, such as 31
    #[arg(long, value_parser = parse_dice, conflicts_with_all = ["cube", "jsonl"])]
    dice: Option<Dice>,
    /// A play to roll out, such as "8/5 6/5"; may be repeated
    #[arg(long, conflicts_with_all = ["cube", "jsonl", "best"])]
    play: Vec<String>,
    /// Roll out the N best plays at 2-ply [default with --dice: 3]
    #[arg(long, value_name = "N", conflicts_with = "cube", value_parser = clap::value_parser!(u16).range(1..))]
    best: Option<u16>,
    /// Roll out a double by the side on roll
    #[arg(long)]
    cube: bool,
    /// Play with the ID's cube, at its score
    #[arg(long)]
    cubeful: bool,
    /// Play at the ID's score, but without doubling
    #[arg(long, conflicts_with_all = ["cube", "cubeful"])]
    at_score: bool,
    /// Stop each game after so many turns, and let the net judge the rest
    #[arg(long, value_name = "TURNS", value_parser = clap::value_parser!(u32).range(1..))]
    truncate: Option<u32>,
    /// Count the results as they fall, without taking the luck out
    #[arg(long)]
    keep_luck: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Answer each line {"position": ID} of standard input, which may also have "dice"
    #[arg(long)]
    jsonl: bool,
}

#[derive(Deserialize)]
struct Request {
    position: String,
    dice: Option<Dice>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Position(Figures),
    Plays { moves: Vec<Move> },
    Cube(#[serde(serialize_with = "serialize_cube")] CubeRollout),
}

#[derive(Serialize)]
struct Figures {
    equity: f32,
    error: f32,
    chances: QuotedChances,
    games: u32,
}

impl From<Estimate> for Figures {
    fn from(estimate: Estimate) -> Self {
        Self {
            equity: estimate.equity,
            error: estimate.error,
            chances: estimate.chances.into(),
            games: estimate.games,
        }
    }
}

#[derive(Serialize)]
struct Move {
    result: String,
    play: String,
    #[serde(flatten)]
    figures: Figures,
}

fn serialize_cube<S: serde::Serializer>(cube: &CubeRollout, out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct WithErrors {
        #[serde(flatten)]
        doubling: Doubling,
        no_double_error: f32,
        double_take_error: f32,
        games: u32,
    }
    let answer = WithErrors {
        doubling: cube.analysis.into(),
        no_double_error: cube.no_double.error,
        double_take_error: cube.double_take.error,
        games: cube.no_double.games,
    };
    answer.serialize(out)
}

pub fn run(options: Options) -> Result<()> {
    let mut rollout = Rollout::new(options.games, shared::seed(options.seed.as_deref()))?;
    if let Some(turns) = options.truncate {
        rollout = rollout.truncated(turns);
    }
    if options.keep_luck {
        rollout = rollout.keeping_luck();
    }
    let Some(id) = &options.id else {
        return json::serve(|Request { position, dice }| {
            roll_out(
                &rollout,
                &shared::read(&position, dice)?,
                dice.is_some(),
                &options,
            )
        });
    };
    let setup = shared::read(id, options.dice)?;
    let answer = roll_out(&rollout, &setup, options.dice.is_some(), &options)?;
    if options.json {
        return json::print(&answer);
    }
    let mut out = io::stdout().lock();
    let board = diagram::write(&setup, &PerSide::default());
    writeln!(out, "{}\n", board.trim_end())?;
    print(&mut out, &answer)?;
    Ok(writeln!(
        out,
        "\n{} games; the intervals are of 95%.",
        options.games
    )?)
}

fn roll_out(
    rollout: &Rollout,
    setup: &Setup,
    was_given_dice: bool,
    options: &Options,
) -> Result<Answer> {
    ensure!(!setup.board.is_over(), "the game is over");
    let side = setup.stage.on_roll().unwrap_or(Side::White);
    let position = setup.board.position(side);
    let stakes = if options.cubeful || options.cube {
        Stakes::new(setup, side)
    } else if options.at_score {
        Stakes::new(setup, side).without_cube()
    } else {
        Stakes::cubeless()
    };
    let line = Progress::new(
        "Games",
        options.games.into(),
        !options.json && !options.jsonl,
    );
    let mut shown = 0;
    let progress = |done: u32, _| {
        line.advance((done - std::mem::replace(&mut shown, done)).into());
        ControlFlow::Continue(())
    };

    if options.cube {
        let cube = rollout.cube(&position, &stakes, progress);
        return cube
            .map(Answer::Cube)
            .context("the side on roll cannot double, or could gain nothing by it");
    }
    if !was_given_dice && options.play.is_empty() && options.best.is_none() {
        return Ok(Answer::Position(
            rollout.position(&position, &stakes, progress).into(),
        ));
    }
    let plays = chosen_plays(setup, &position, &stakes, options)?;
    let estimates = rollout.plays(&plays, &stakes, progress);
    let describe = |(play, estimate): (&Play, Estimate)| Move {
        result: position_id::write(&play.result()),
        play: notation::write(&position, play.steps()),
        figures: estimate.into(),
    };
    let mut moves: Vec<_> = plays.iter().zip(estimates).map(describe).collect();
    moves.sort_by(|a, b| b.figures.equity.total_cmp(&a.figures.equity));
    Ok(Answer::Plays { moves })
}

fn chosen_plays(
    setup: &Setup,
    position: &Position,
    stakes: &Stakes,
    options: &Options,
) -> Result<Vec<Play>> {
    let Stage::Move { side, dice, .. } = setup.stage else {
        bail!("no dice were given, and the ID holds none");
    };
    if options.play.is_empty() {
        let ranked = analysis::rank(position, dice, stakes, Depth::TwoPly);
        let best = ranked
            .iter()
            .take(options.best.unwrap_or(BEST_PLAYS).into());
        return Ok(best.map(|entry| entry.play).collect());
    }
    let (legal, start) = (
        position.legal_plays(dice),
        Match::from_setup(setup.clone())?,
    );
    let read = |text: &str| {
        let mut game = start.clone();
        let steps = notation::parse(game.game().turn().context("nobody has rolled")?, text)?;
        game.apply(side, Action::Move(steps))?;
        let after = game.game().turn().map(|turn| *turn.position());
        let play = legal.iter().find(|play| Some(*play.after()) == after);
        play.copied().context("it does not use the whole roll")
    };
    let plays = options
        .play
        .iter()
        .map(|text| read(text).with_context(|| format!("cannot play “{text}”")));
    plays.collect()
}

fn print(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    match answer {
        Answer::Position(figures) => print_table(out, &[("On roll", figures)]),
        Answer::Plays { moves } if moves.is_empty() => writeln!(out, "No move is legal."),
        Answer::Plays { moves } => {
            let rows: Vec<_> = moves.iter().map(|it| (&*it.play, &it.figures)).collect();
            print_table(out, &rows)
        }
        Answer::Cube(cube) => {
            let (held, taken) = (cube.no_double.into(), cube.double_take.into());
            print_table(out, &[("No double", &held), ("Double, take", &taken)])?;
            writeln!(out, "Double, pass  {:+.4}", cube.analysis.double_pass)?;
            writeln!(out, "\n{}.", cube_action(&cube.analysis))
        }
    }
}

fn print_table(out: &mut impl Write, rows: &[(&str, &Figures)]) -> io::Result<()> {
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    writeln!(
        out,
        "{:width$}   Equity              Win  Gammon  Gammoned",
        ""
    )?;
    for (
        name,
        Figures {
            equity,
            error,
            chances,
            ..
        },
    ) in rows
    {
        let [win, gammon, gammoned] =
            [chances.win, chances.win_gammon, chances.lose_gammon].map(|p| 100.0 * p);
        writeln!(
            out,
            "{name:width$}  {equity:+.4} ± {error:.4}  {win:5.1}%  {gammon:5.1}%  {gammoned:7.1}%"
        )?;
    }
    Ok(())
}
