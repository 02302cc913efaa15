//! `parlour-scores`: a world-wide high score server for Mines.

mod clock;
mod log;
mod serve;
mod store;
mod web;

use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::{Args, Parser, Subcommand};

use store::{Removal, Store};

/// A world-wide high score server for Parlour's Mines.
#[derive(Parser)]
#[command(name = "parlour-scores", version)]
struct Options {
    /// Where to listen
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8642")]
    listen: String,

    /// sqlite:FILE, or postgres://USER:PASSWORD@HOST/NAME
    #[arg(
        long,
        global = true,
        value_name = "URL",
        env = "PARLOUR_SCORES_DATABASE",
        hide_env_values = true,
        default_value = "sqlite:parlour-scores.sqlite"
    )]
    database: String,

    #[command(flatten)]
    limits: web::Limits,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Delete scores from the database, also while servers run on it
    Remove(Target),
}

#[derive(Args)]
#[group(required = true, multiple = false)]
struct Target {
    /// Every score under this nickname, which becomes free again
    #[arg(long)]
    nickname: Option<String>,

    /// The score with this id
    #[arg(long, value_name = "ID")]
    score: Option<i64>,
}

#[tokio::main]
async fn main() -> ExitCode {
    match run(Options::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            log::line(format_args!("parlour-scores: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

async fn run(options: Options) -> anyhow::Result<()> {
    let store = Store::open(&options.database)
        .await
        .context("cannot open the database")?;
    let outcome = match options.command {
        Some(Command::Remove(target)) => remove(&store, target).await,
        None => serve::serve(&options.listen, web::router(store.clone(), options.limits)).await,
    };
    store.close().await;
    outcome
}

async fn remove(store: &Store, target: Target) -> anyhow::Result<()> {
    let removal = match target.score {
        Some(id) => Removal::Score(id),
        None => Removal::Nickname(target.nickname.unwrap_or_default()),
    };
    let count = store.remove(removal).await?;
    ensure!(count > 0, "there is no such score");
    println!("Scores removed: {count}");
    Ok(())
}
