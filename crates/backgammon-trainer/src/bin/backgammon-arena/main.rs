//! Measures the computer player: against itself, against GNU Backgammon, and against
//! the clock. `build-aux/bench/backgammon.py` drives it.

mod duel;
mod gnubg;
mod tally;

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use backgammon_engine::net::Weights;
use backgammon_engine::player::{Computer, Level, Style};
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
        first: Computer,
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
}

fn parse_computer(text: &str) -> Result<Computer, String> {
    fn named<T: std::fmt::Debug + Copy>(all: &[T], name: &str) -> Result<T, String> {
        let matches = |value: &T| format!("{value:?}").eq_ignore_ascii_case(&name.replace('-', ""));
        all.iter()
            .copied()
            .find(matches)
            .ok_or(format!("{name} is none of {all:?}"))
    }
    let (level, style) = text.split_once(':').unwrap_or((text, "aggressive"));
    Ok(Computer {
        level: named(&Level::ALL, level)?,
        style: named(&Style::ALL, style)?,
        whim: 0,
    })
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Duel {
            first,
            second,
            pairs,
            seed,
        } => {
            let mut second = match second.parse() {
                Ok(port) => Player::Gnubg(Gnubg::connect(port)?),
                Err(_) => Player::Ours(parse_computer(&second).map_err(anyhow::Error::msg)?),
            };
            let records = duel::play(&mut Player::Ours(first), &mut second, pairs, seed)?;
            println!("{}", tally::report(&records));
        }
        Command::Speed => println!("{:.0}", evaluations_a_second()?),
    }
    Ok(())
}

fn evaluations_a_second() -> Result<f64> {
    let player = || Player::Ours(Computer::default());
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
