//! `parlour-cli backgammon`.

mod analyse;
mod inspect;
mod selfplay;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    /// Rank the plays of a roll, or weigh a double
    #[command(alias = "analyze")]
    Analyse(analyse::Options),
    /// Check a match file, and sum it up
    Inspect(inspect::Options),
    /// Write a match of the strongest level against itself
    Selfplay(selfplay::Options),
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Analyse(options) => analyse::run(options),
        Command::Inspect(options) => inspect::run(options),
        Command::Selfplay(options) => selfplay::run(options),
    }
}
