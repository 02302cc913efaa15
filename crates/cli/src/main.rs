//! `parlour-cli`: Parlour's engines on the command line.
//!
//! The exit status is 0 on success, 1 when the work fails and 2 for a wrong command line.

mod backgammon;
mod input;
mod json;
mod mines;
mod output;
mod progress;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Parlour's engines on the command line
#[derive(Parser)]
#[command(name = "parlour-cli", version, propagate_version = true)]
struct Cli {
    #[command(subcommand)]
    game: Game,
}

#[derive(Subcommand)]
enum Game {
    /// Analyse, generate and convert minesweeper boards and replays
    #[command(subcommand)]
    Mines(mines::Command),
    /// Analyse backgammon positions, and read and write matches
    #[command(subcommand)]
    Backgammon(backgammon::Command),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().game {
        Game::Mines(command) => mines::run(command),
        Game::Backgammon(command) => backgammon::run(command),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has all that it wanted.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // With standard error gone too, the status is all that is left to give.
            let _ = writeln!(io::stderr(), "parlour-cli: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
