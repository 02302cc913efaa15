//! Times what the window asks of the records, with few games and with many.
//!
//! `cargo run -p records --example many_games [FOLDER]` leaves the largest
//! database in FOLDER, to start the game on.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use records::mines::{Category, Figures, FinishedGame, GameUid, Store, Summary};
use records::{Records, Result};

const SIZES: [u64; 2] = [100, 100_000];
const RECORDING_BYTES: usize = 3000;
const ROUNDS: usize = 9;

fn easy() -> Category {
    Category {
        width: 8,
        height: 8,
        mines: 10,
        mode: "classic".into(),
    }
}

/// All in one category, which is the worst case for the lists.
fn game(number: u64) -> FinishedGame {
    let figures = Figures {
        time_ms: 5000 + number * 7919 % 60_000,
        ..Figures::default()
    };
    FinishedGame {
        uid: GameUid(number),
        summary: Summary {
            category: easy(),
            finished_at: 1_700_000_000,
            won: true,
            ranked: number.is_multiple_of(5),
            paused: false,
            nickname: "Ada".into(),
            comment: String::new(),
            figures,
        },
        recording: vec![0; RECORDING_BYTES],
        day: None,
        send: false,
    }
}

/// The median time from opening the file to the answer.
fn time(folder: &Path, query: fn(&mut Store) -> Result<()>) -> Result<Duration> {
    let once = |_| {
        let start = Instant::now();
        Records::open(folder).run(query).wait()?;
        Ok(start.elapsed())
    };
    let mut times = (0..ROUNDS).map(once).collect::<Result<Vec<_>>>()?;
    times.sort();
    Ok(times[ROUNDS / 2])
}

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let chosen = std::env::args_os().nth(1).map(PathBuf::from);
    let folder = chosen.as_deref().unwrap_or(scratch.path());
    let records = Records::<Store>::open(folder);
    let mut stored = 0;
    for size in SIZES {
        let fill = move |store: &mut Store| {
            (stored..size).try_for_each(|number| store.finish_game(&game(number)).map(drop))
        };
        records.run(fill).wait()?;
        stored = size;

        let start = time(folder, |store| store.current_game().map(drop))?;
        let table = time(folder, |store| {
            store.categories()?;
            store.high_scores(&easy(), 25).map(drop)
        })?;
        let finish = time(folder, |store| store.finish_game(&game(50)).map(drop))?;
        println!("{size} games: start {start:.1?}, table {table:.1?}, storing a win {finish:.1?}");
    }
    Ok(())
}
