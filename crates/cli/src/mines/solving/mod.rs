//! The commands that use the solver.

mod analyse;
mod arguments;
mod bot;
mod generate;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    /// Work out each covered cell's chance of being a mine, and the best move
    #[command(alias = "analyze")]
    Analyse(analyse::Options),
    /// Deal boards, ordinary or needing no guess
    Generate(generate::Options),
    /// Let the bot play, and count its wins
    Bot(bot::Options),
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Analyse(options) => analyse::run(&options),
        Command::Generate(options) => generate::run(&options),
        Command::Bot(options) => bot::run(&options),
    }
}
