//! `review`: rates the players of matches.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use backgammon_engine::analysis::Depth;
use backgammon_engine::formats::transcript::Transcript;
use backgammon_engine::performance::{Grade, Performance};
use backgammon_engine::review::Review;
use backgammon_engine::rules::{Match, PerSide, Side};
use serde_json::json;

use super::match_files::{self, name};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Options {
    /// Match files (.mat, .txt, .sgf or .xg) or saved games; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many rolls to look ahead
    #[arg(long, default_value = "2", value_parser = parse_depth, value_name = "0|1|2")]
    plies: Depth,
    /// Print one JSON object for each match
    #[arg(long, alias = "jsonl")]
    json: bool,
}

fn parse_depth(text: &str) -> Result<Depth, &'static str> {
    match text {
        "0" => Ok(Depth::ZeroPly),
        "1" => Ok(Depth::OnePly),
        "2" => Ok(Depth::TwoPly),
        _ => Err("the depth is 0, 1 or 2"),
    }
}

/// A file that cannot be read does not stop the others.
pub fn run(Options { files, plies, json }: Options) -> Result<()> {
    let mut refused = 0;
    for file in &files {
        let transcript = match match_files::read(file) {
            Ok(transcript) => transcript,
            Err(error) if files.len() == 1 => return Err(error),
            Err(error) => {
                eprintln!("{error:#}");
                refused += 1;
                continue;
            }
        };
        let performances = rate(&transcript.play, plies, !json);
        if json {
            print_json(file, &transcript, &performances)?;
        } else {
            match_files::warn(file, &transcript);
            let [left, right] = Side::BOTH.map(|side| {
                let name = name(&transcript.play, side);
                format!("{name} {}", in_words(&performances[side]))
            });
            writeln!(io::stdout(), "{}: {left}; {right}", file.display())?;
        }
    }
    ensure!(
        refused == 0,
        "{refused} of {} files could not be read",
        files.len()
    );
    Ok(())
}

fn rate(play: &Match, depth: Depth, show_progress: bool) -> PerSide<Performance> {
    let entries: usize = play.games().iter().map(|game| game.history().len()).sum();
    let progress = Progress::new("Reviewing", entries as u64, show_progress);
    let review = Review::of(play, depth, |_, _| {
        progress.advance(1);
        ControlFlow::Continue(())
    });
    Performance::of_match(play, &review.expect("nothing breaks the review off"))
}

fn print_json(file: &Path, transcript: &Transcript, both: &PerSide<Performance>) -> Result<()> {
    let play = &transcript.play;
    let rounded = |rating: Option<f32>| rating.map(|it| (f64::from(it) * 100.0).round() / 100.0);
    let players = Side::BOTH.map(|side| {
        let own = &both[side];
        json!({
            "name": play.names[side],
            "pr": rounded(own.rating()),
            "grade": own.grade().map(grade),
            "checker_pr": rounded(own.checker_rating()),
            "cube_pr": rounded(own.cube_rating()),
            "checker_decisions": own.checkers.decisions,
            "cube_decisions": own.cube.decisions,
        })
    });
    crate::json::print(&json!({
        "file": file.to_string_lossy(),
        "length": play.rules().length,
        "games": play.games().len(),
        "score": Side::BOTH.map(|side| play.score()[side]),
        "players": players,
        "left_out": match_files::left_out(transcript),
    }))
}

fn in_words(performance: &Performance) -> String {
    let Some(rating) = performance.rating() else {
        return "had no decision to make".into();
    };
    let part = |rating: Option<f32>| rating.map_or("none".into(), |it| format!("{it:.1}"));
    format!(
        "PR {rating:.1}, {} (checkers {}, cube {})",
        grade(Grade::of(rating)),
        part(performance.checker_rating()),
        part(performance.cube_rating()),
    )
}

fn grade(grade: Grade) -> &'static str {
    match grade {
        Grade::WorldChampion => "world champion",
        Grade::WorldClass => "world class",
        Grade::Expert => "expert",
        Grade::Advanced => "advanced",
        Grade::Intermediate => "intermediate",
        Grade::Casual => "casual",
        Grade::Beginner => "beginner",
        Grade::Distracted => "distracted",
    }
}
