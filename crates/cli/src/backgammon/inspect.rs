//! `inspect`: checks a match file and sums it up.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use backgammon_engine::Win;
use backgammon_engine::formats::transcript::Transcript;
use backgammon_engine::rules::{Ending, Game, Match, Side};

use super::match_files::{self, name};
use crate::json;

#[derive(clap::Args)]
pub struct Options {
    /// A match file (.mat, .txt, .sgf, .xg or .xgp) or a saved game; - is standard input
    file: PathBuf,
    /// Print one JSON object
    #[arg(long, alias = "jsonl")]
    json: bool,
}

pub fn run(Options { file, json }: Options) -> Result<()> {
    let transcript = match_files::read(&file)?;
    if !json {
        return describe(&mut io::stdout().lock(), &transcript);
    }
    let play = &transcript.play;
    json::print(&serde_json::json!({
        "length": play.rules().length,
        "games": play.games().len(),
        "score": Side::BOTH.map(|side| play.score()[side]),
        "players": Side::BOTH.map(|side| &play.names[side]),
        "misplays": play.games().iter().map(Game::misplay_count).sum::<usize>(),
        "left_out": match_files::left_out(&transcript),
    }))
}

fn describe(out: &mut impl Write, transcript: &Transcript) -> Result<()> {
    let play = &transcript.play;
    let [left, right] = Side::BOTH.map(|side| name(play, side));
    match play.rules().length {
        0 => writeln!(out, "{left} against {right}, for money")?,
        length => writeln!(out, "{left} against {right}, {length}-point match")?,
    }
    for (number, game) in (1..).zip(play.games()) {
        let result = result(play, game);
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
    for remark in &transcript.remarks {
        writeln!(out, "{}", match_files::describe(remark))?;
    }
    Ok(())
}

fn result(play: &Match, game: &Game) -> String {
    let Some(outcome) = game.outcome() else {
        return "unfinished".into();
    };
    let how = match (outcome.ending, outcome.win) {
        _ if game.is_result_only() => "",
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
