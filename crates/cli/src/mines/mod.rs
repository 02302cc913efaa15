//! `parlour-cli mines`.

mod files;
mod review;
mod solving;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Solving(solving::Command),
    #[command(flatten)]
    Files(files::Command),
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Solving(command) => solving::run(command),
        Command::Files(command) => files::run(command),
    }
}
