//! Measures the computer player: against itself, against GNU Backgammon, and against
//! the clock. `build-aux/bench/backgammon.py` drives it.

mod duel;
mod gnubg;
mod honesty;
mod summary;

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use backgammon_engine::net::Weights;
use backgammon_engine::player::{Level, Skill, Style};
use backgammon_engine::{Position, eval};
use clap::Parser;

use duel::Player;
use gnubg::Gnubg;

/// Measures the backgammon engine
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Plays money games without the cube, and reports on the first player
    Duel {
        /// LEVEL or LEVEL:STYLE, such as expert:out-for-blood
        #[arg(value_parser = parse_computer)]
        first: (Skill, Style),
        /// The same, or the loopback port on which gnubg listens
        second: String,
        /// How many sets of dice to play, each from both sides
        #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(2..))]
        pairs: u64,
        /// Decides the dice
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Prints how many contact positions the net evaluates a second, each from scratch
    Speed,
    /// Counts how often the intervals of rollouts hold the exact value of a bear-off
    Honesty {
        /// How many random bear-offs to roll out
        #[arg(long, default_value_t = 200)]
        positions: u32,
        /// The games of each rollout
        #[arg(long, default_value_t = 1296)]
        games: u32,
    },
}

fn parse_computer(text: &str) -> Result<(Skill, Style), String> {
    let (level, style) = text.split_once(':').unwrap_or((text, "aggressive"));
    let is_named = |it: &Style| format!("{it:?}").eq_ignore_ascii_case(&style.replace('-', ""));
    Ok((
        Skill::named(&level.to_lowercase()).ok_or(format!("{level} is no level"))?,
        Style::ALL
            .into_iter()
            .find(is_named)
            .ok_or(format!("{style} is none of {:?}", Style::ALL))?,
    ))
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Duel {
            first: (skill, style),
            second,
            pairs,
            seed,
        } => {
            let mut second = match second.parse() {
                Ok(port) => Player::Gnubg(Gnubg::connect(port)?),
                Err(_) => {
                    let (skill, style) = parse_computer(&second).map_err(anyhow::Error::msg)?;
                    Player::Ours(skill, style)
                }
            };
            let records = duel::play(&mut Player::Ours(skill, style), &mut second, pairs, seed)?;
            println!("{}", summary::report(&records));
        }
        Command::Honesty { positions, games } => honesty::report(positions, games)?,
        Command::Speed => println!("{:.0}", evaluations_a_second()?),
    }
    Ok(())
}

fn evaluations_a_second() -> Result<f64> {
    let player = || Player::Ours(Skill::Level(Level::default()), Style::default());
    let records = duel::play(&mut player(), &mut player(), 25, 1)?;
    let met = records
        .iter()
        .flatten()
        .flat_map(|record| &record.positions);
    let positions: Vec<Position> = met.copied().filter(Position::has_contact).collect();
    let count = 100_000;
    let started = Instant::now();
    for position in positions.iter().cycle().take(count) {
        black_box(eval::evaluate(Weights::embedded(), position));
    }
    Ok(count as f64 / started.elapsed().as_secs_f64())
}
