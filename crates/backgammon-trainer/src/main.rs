//! Trains the backgammon engine's nets by self-play.

mod gradient;
mod matrix;
mod optimiser;
mod selfplay;
mod starts;
mod training;

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use backgammon_engine::net::Weights;
use clap::Parser;

use starts::Kind;
use training::{Progress, Training};

const GAMES_A_CHECKPOINT: u32 = 2500;
/// Starts a checkpoint, and gives the version of its layout.
const MAGIC: &[u8] = b"PLRRUN02";

/// Trains the backgammon engine's nets by self-play. Run it again to resume.
#[derive(Parser)]
#[command(version)]
struct Options {
    /// How many games the whole run plays
    #[arg(long, default_value_t = 110_000)]
    games: u32,
    /// Decides the starting weights and all dice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Weights to start from, in place of random ones
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The folder for weights.bin and the checkpoint
    folder: PathBuf,
}

fn main() -> Result<()> {
    let Options {
        games,
        seed,
        from,
        folder,
    } = Options::parse();
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let checkpoint = folder.join("checkpoint");
    let resumed = load(&checkpoint)
        .with_context(|| format!("cannot resume from {}", checkpoint.display()))?;
    let mut training = match resumed {
        Some(training) => training,
        None => Training::new(seed, from.as_deref().map(read_weights).transpose()?),
    };
    ensure!(
        training.seed == seed,
        "the checkpoint is of a run with seed {}",
        training.seed
    );

    let started = Instant::now();
    let mut progress = Default::default();
    while training.games < games {
        training.round(games, &mut progress);
        if training.games.is_multiple_of(GAMES_A_CHECKPOINT) || training.games >= games {
            replace(&folder.join("weights.bin"), &training.player.to_bytes())?;
            replace(
                &checkpoint,
                &postcard::to_extend(&training, MAGIC.to_vec())?,
            )?;
            let seconds = started.elapsed().as_secs();
            println!("{} of {games} games, {seconds} s", training.games);
            report(std::mem::take(&mut progress));
        }
    }
    Ok(())
}

fn report(progress: [Progress; Kind::SHARES.len()]) {
    for ((kind, _), sums) in Kind::SHARES.into_iter().zip(progress) {
        println!(
            "  {kind:?}: {} positions, off by {:.4} from one ply ahead; shortlists lose {:.4}",
            sums.samples,
            (sums.squared_error / sums.samples.max(1) as f32).sqrt(),
            sums.scout_loss / sums.choices.max(1) as f32,
        );
    }
}

fn read_weights(path: &Path) -> Result<Weights> {
    let read = || anyhow::Ok(Weights::from_bytes(&fs::read(path)?)?);
    read().with_context(|| format!("cannot start from {}", path.display()))
}

fn load(path: &Path) -> Result<Option<Training>> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        bytes => bytes?,
    };
    let body = bytes
        .strip_prefix(MAGIC)
        .context("it is not a checkpoint of this version")?;
    Ok(Some(postcard::from_bytes(body)?))
}

/// Writes a file so that a run that is stopped leaves the old one or the new one.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_extension("part");
    fs::write(&draft, bytes)
        .and_then(|()| fs::rename(&draft, path))
        .with_context(|| format!("cannot write {}", path.display()))
}
