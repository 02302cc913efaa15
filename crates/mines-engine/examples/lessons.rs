//! Times the making of each lesson's positions, and prints one of them.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use mines_engine::formats::write_position;
use mines_engine::learn::{Topic, generate};

const POSITIONS: u32 = 100;

fn main() {
    let never = AtomicBool::new(false);
    for topic in Topic::ALL {
        let time = |seed: u32| {
            let start = Instant::now();
            generate(topic, seed.into(), &never);
            start.elapsed()
        };
        let times: Vec<Duration> = (0..POSITIONS).map(time).collect();
        let mean = times.iter().sum::<Duration>() / POSITIONS;
        let slowest = times.into_iter().max().unwrap_or_default();
        println!("{}: mean {mean:.1?}, slowest {slowest:.1?}", topic.id());
        if let Some(exercise) = generate(topic, 0, &never) {
            println!("{}", write_position(&exercise.game().position()));
        }
    }
}
