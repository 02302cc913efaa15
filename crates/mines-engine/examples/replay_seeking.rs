//! Times random seeks in a replay, for `build-aux/bench/replays.py`.
//!
//! Prints the median and the slowest seek, in milliseconds.

use std::error::Error;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use mines_engine::Rng;
use mines_engine::formats::{self, Content};
use mines_engine::playback::Playback;

const SEEKS: usize = 500;
/// The same seeks are made this often, and each counts with its least time, which leaves out the
/// time that the system gave to other programs.
const ROUNDS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let name = std::env::args()
        .nth(1)
        .ok_or("usage: replay_seeking FILE")?;
    let Content::Replay(replay) = formats::read(&name, &std::fs::read(&name)?)?.content else {
        return Err("the file is a board, not a replay".into());
    };
    let mut playback = Playback::new(Arc::new(replay.recording));
    let mut times = [f64::INFINITY; SEEKS];
    for _ in 0..ROUNDS {
        let mut rng = Rng::new(1);
        playback.seek_moves(0);
        for time in &mut times {
            let ms = rng.below(playback.result().time_ms as usize + 1) as u32;
            let start = Instant::now();
            playback.seek(ms);
            black_box(playback.figures());
            *time = time.min(start.elapsed().as_secs_f64() * 1000.0);
        }
    }
    times.sort_by(f64::total_cmp);
    println!("{} {}", times[SEEKS / 2], times[SEEKS - 1]);
    Ok(())
}
