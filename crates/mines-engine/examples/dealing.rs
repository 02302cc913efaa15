//! Measures no-guess deals from random first clicks: how long they take, and how
//! often cells near the edge are mines.
//!
//! `cargo run --release -p mines-engine --example dealing -- WIDTH HEIGHT MINES BOARDS GENERATOR [easy|medium|hard]`
//!
//! Hard boards of generator 3 are Evil.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use mines_engine::{Cell, Difficulty, Mode, Rng, Setup, Size, Spec, dealer};

const PLACES: [&str; 5] = ["corner", "by a corner", "edge", "second ring", "inside"];

fn place(cell: Cell, size: Size) -> usize {
    let x = cell.x.min(size.width() - 1 - cell.x);
    let y = cell.y.min(size.height() - 1 - cell.y);
    match (x.min(y), x.max(y)) {
        (0, 0) => 0,
        (0, 1) => 1,
        (0, _) => 2,
        (1, _) => 3,
        _ => 4,
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number = |index: usize| arguments[index].parse::<usize>().expect("a number");
    let spec = Spec::custom(number(0), number(1), number(2)).expect("a possible board");
    let size = spec.size();
    let (mut counts, mut failed) = ([(0_u32, 0_u32); PLACES.len()], 0);
    let (mut total, mut longest) = (Duration::ZERO, Duration::ZERO);
    for seed in 0..number(3) as u64 {
        let setup = Setup {
            mode: Mode::NoGuessing,
            generator: number(4) as u8,
            difficulty: arguments.get(5).map(|grade| match grade.as_str() {
                "easy" => Difficulty::Easy,
                "medium" => Difficulty::Medium,
                _ => Difficulty::Hard,
            }),
            ..Setup::new(spec, seed)
        };
        let start = size.cell(Rng::with_stream(seed, 1).below(size.area()));
        let began = Instant::now();
        let dealt = dealer::first_deal(&setup, start, &AtomicBool::new(false));
        (total, longest) = (total + began.elapsed(), longest.max(began.elapsed()));
        let Ok(layout) = dealt else {
            failed += 1;
            continue;
        };
        for cell in size.cells() {
            let (mines, cells) = &mut counts[place(cell, size)];
            (*mines, *cells) = (*mines + u32::from(layout.is_mine(cell)), *cells + 1);
        }
    }
    let mean = total / number(3) as u32;
    print!("mean {mean:.2?}, longest {longest:.2?}, {failed} failed");
    for (name, (mines, cells)) in PLACES.iter().zip(counts).filter(|it| it.1.1 > 0) {
        print!(
            ", {name} {:.1}%",
            100.0 * f64::from(mines) / f64::from(cells)
        );
    }
    println!();
}
