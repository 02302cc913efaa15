//! `parlour-cli mines bot`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use mines_engine::bot::Bot;
use rayon::prelude::*;
use serde::Serialize;

use super::arguments::{Board, Promise};
use crate::json;
use crate::progress::Progress;

/// The standard deviations that make a 95% interval.
const Z: f64 = 1.96;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    board: Board,
    /// What the first click is promised
    #[arg(
        long,
        value_name = "PROMISE",
        ignore_case = true,
        default_value = "opening"
    )]
    first_click: Promise,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Play the same boards on every run [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print JSON
    #[arg(long, alias = "jsonl")]
    json: bool,
}

#[derive(Serialize)]
struct WinCount {
    games: u64,
    wins: u64,
    seed: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let (spec, games) = (options.board.spec()?, options.games);
    let seed = options.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let progress = Progress::new("Games", games, !options.json);
    let play = |bot: &mut Bot, game| {
        let won = bot.play(seed, game);
        progress.advance(1);
        u64::from(won)
    };
    let wins = (0..games)
        .into_par_iter()
        .map_init(|| Bot::new(spec, options.first_click.into()), play)
        .sum();
    drop(progress);
    if options.json {
        return json::print(&WinCount { games, wins, seed });
    }
    let [low, high] = wilson_interval(wins, games).map(|share| 100.0 * share);
    let percent = 100.0 * wins as f64 / games as f64;
    Ok(writeln!(
        io::stdout(),
        "Won {wins} of {games}: {percent:.2}% (95% interval {low:.2}% to {high:.2}%), seed {seed}"
    )?)
}

fn wilson_interval(wins: u64, games: u64) -> [f64; 2] {
    let (wins, games) = (wins as f64, games as f64);
    let margin = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-margin, margin]
        .map(|margin| ((wins + Z * Z / 2.0 + margin) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_interval_matches_a_worked_example() {
        let [low, high] = super::wilson_interval(81, 263);
        assert!((low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4);
    }
}
