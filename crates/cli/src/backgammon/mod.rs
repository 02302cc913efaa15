//! `parlour-cli backgammon`.

mod analyse;
mod convert;
mod inspect;
mod match_files;
mod review;
mod rollout;
mod selfplay;
mod shared;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    /// Rank the plays of a roll, or weigh a double
    #[command(alias = "analyze")]
    Analyse(analyse::Options),
    /// Write a match file again as .mat or .sgf
    Convert(convert::Options),
    /// Check a match file, and sum it up
    Inspect(inspect::Options),
    /// Give the players of matches their performance ratings
    Review(review::Options),
    /// Play a position out many times, to find what it, a play or a double is worth
    Rollout(rollout::Options),
    /// Write a match of the strongest level against itself
    Selfplay(selfplay::Options),
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Analyse(options) => analyse::run(options),
        Command::Convert(options) => convert::run(options),
        Command::Inspect(options) => inspect::run(options),
        Command::Review(options) => review::run(options),
        Command::Rollout(options) => rollout::run(options),
        Command::Selfplay(options) => selfplay::run(options),
    }
}
