//! Times the review of Expert games that the bot plays a click at a time, without flags.
//!
//!     cargo run -p mines-engine --example reviewing

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use mines_engine::recording::Kind;
use mines_engine::review::Review;
use mines_engine::{Action, Cell, Game, Level, Recording, Setup, bot, dealer};

const GAMES: u64 = 300;

fn played(seed: u64, cancel: &AtomicBool) -> Recording {
    let setup = Setup::new(Level::Expert.spec(), seed);
    let layout = dealer::first_deal(&setup, Cell::new(3, 3), cancel).expect("Classic always deals");
    let mut game = Game::with_layout(layout.clone());
    let mut recording = Recording::with_layout(setup, layout);
    let mut next = Some(Cell::new(3, 3));
    while let Some(cell) = next.filter(|_| !game.status().is_over()) {
        // Some long waits, for the review to explain.
        let wait_ms = if recording.events.len() % 20 == 19 {
            4000
        } else {
            300
        };
        recording.push(
            recording.end_ms() + wait_ms,
            Kind::Play(Action::Reveal(cell)),
        );
        game.play(Action::Reveal(cell));
        next = bot::best_move(&game.position()).ok().flatten();
    }
    recording
}

fn main() {
    let cancel = AtomicBool::new(false);
    let time = |seed| {
        let (recording, start) = (played(seed, &cancel), Instant::now());
        std::hint::black_box(Review::of(&recording, &cancel));
        start.elapsed()
    };
    let mut times: Vec<_> = (0..GAMES).map(time).collect();
    times.sort_unstable();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    println!(
        "{GAMES} games: median {:.1?}, 99% within {:.1?}, longest {:.1?}",
        at(50),
        at(99),
        at(100)
    );
}
