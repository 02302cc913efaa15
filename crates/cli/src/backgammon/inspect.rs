//! `inspect`: checks a match file and sums it up.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use backgammon_engine::Win;
use backgammon_engine::formats::{MAX_FILE_BYTES, mat, saved};
use backgammon_engine::rules::{Ending, Match, Outcome, Side};
use serde::de::IgnoredAny;

use crate::{input, json};

#[derive(clap::Args)]
pub struct Options {
    /// A Jellyfish match file (.mat or .txt) or a saved game; - is standard input
    file: PathBuf,
    /// Print one JSON object
    #[arg(long, alias = "jsonl")]
    json: bool,
}

pub fn run(Options { file, json }: Options) -> Result<()> {
    let bytes = input::read(&file, MAX_FILE_BYTES)?;
    let play = if saved::is_saved_game(&bytes) {
        saved::read::<IgnoredAny>(&bytes).map(|saved| saved.play)
    } else {
        mat::read(&bytes)
    };
    let play = play.with_context(|| format!("cannot read {}", file.display()))?;
    if !json {
        return describe(&mut io::stdout().lock(), &play);
    }
    json::print(&serde_json::json!({
        "length": play.rules().length,
        "games": play.games().len(),
        "score": Side::BOTH.map(|side| play.score()[side]),
        "players": Side::BOTH.map(|side| &play.names[side]),
    }))
}

/// A player's name, with nothing in it that a terminal would act on.
fn name(play: &Match, side: Side) -> String {
    match play.names[side].as_str() {
        "" => format!("{side:?}"),
        name => name.replace(char::is_control, "\u{fffd}"),
    }
}

fn describe(out: &mut impl Write, play: &Match) -> Result<()> {
    let [left, right] = Side::BOTH.map(|side| name(play, side));
    match play.rules().length {
        0 => writeln!(out, "{left} against {right}, for money")?,
        length => writeln!(out, "{left} against {right}, {length}-point match")?,
    }
    for (number, game) in (1..).zip(play.games()) {
        let result = game
            .outcome()
            .map_or("unfinished".into(), |outcome| result(play, outcome));
        writeln!(
            out,
            "Game {number}: {result} ({}-{})",
            game.score().white,
            game.score().black
        )?;
    }
    if let Some(winner) = play.winner() {
        writeln!(out, "{} wins the match.", name(play, winner))?;
    }
    Ok(())
}

fn result(play: &Match, outcome: Outcome) -> String {
    let how = match (outcome.ending, outcome.win) {
        (Ending::Passed, _) => " on a passed double",
        (Ending::Resigned | Ending::Forfeited, _) => " by resignation",
        (Ending::BorneOff, Win::Single) => "",
        (Ending::BorneOff, Win::Gammon) => " with a gammon",
        (Ending::BorneOff, Win::Backgammon) => " with a backgammon",
    };
    let unit = if outcome.points == 1 {
        "point"
    } else {
        "points"
    };
    format!(
        "{} wins {} {unit}{how}",
        name(play, outcome.winner),
        outcome.points
    )
}
