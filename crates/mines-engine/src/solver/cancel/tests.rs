//! Cancels work at a chosen check, which a thread and a flag could not aim at.

use std::cell::Cell as Shared;

use super::{Cancel, Cancelled};
use crate::bot::try_best_move;
use crate::solver::Odds;
use crate::solver::count::{Counter, Effort};
use crate::solver::field::Field;
use crate::solver::hint::try_hint;
use crate::{Cell, Layout, Position, Rng, Size};

/// Counts the checks, and fails those after the first `allowed`.
struct Countdown {
    allowed: usize,
    checks: Shared<usize>,
}

impl Countdown {
    fn new(allowed: usize) -> Self {
        let checks = Shared::new(0);
        Self { allowed, checks }
    }
}

impl Cancel for &Countdown {
    type Error = Cancelled;

    fn check(self) -> Result<(), Cancelled> {
        let earlier = self.checks.replace(self.checks.get() + 1);
        (earlier < self.allowed).then_some(()).ok_or(Cancelled)
    }
}

/// Numbers at every other cell of every other row: one region, and few easy deductions.
fn lattice(side: usize, seed: u64) -> Position {
    let (size, mut rng) = (Size::new(side, side).unwrap(), Rng::with_stream(seed, 0));
    let is_open = |cell: Cell| cell.x % 2 == 1 && cell.y % 2 == 1;
    let mines = size
        .cells()
        .filter(|&cell| !is_open(cell) && rng.below(10) < 4);
    let layout = Layout::new(size, mines).unwrap();
    let cells = size
        .cells()
        .map(|cell| layout.number(cell).filter(|_| is_open(cell)));
    Position::new(layout.spec(), cells.collect())
}

/// `work` says whether it finished. Wherever it is cancelled, it must go no further.
fn assert_stops_midway(work: impl Fn(&Position, &Countdown) -> bool) {
    for seed in 0..12 {
        let position = lattice(5 + seed as usize % 3 * 2, seed);
        let whole = Countdown::new(usize::MAX);
        assert!(work(&position, &whole));
        let checks = whole.checks.get();
        assert!(checks > position.size().area());
        for allowed in (0..checks).step_by(checks / 40 + 1).chain([checks - 1]) {
            let cancel = Countdown::new(allowed);
            assert!(!work(&position, &cancel), "seed {seed}, check {allowed}");
            assert_eq!(cancel.checks.get(), allowed + 1, "seed {seed}");
        }
    }
}

#[test]
fn the_odds_stop_midway() {
    assert_stops_midway(|position, cancel| Odds::try_of(position, cancel).is_ok());
}

#[test]
fn a_hint_stops_midway() {
    assert_stops_midway(|position, cancel| {
        try_hint(position, &[], Cell::new(0, 0), cancel).is_ok()
    });
}

#[test]
fn the_bot_stops_midway() {
    assert_stops_midway(|position, cancel| try_best_move(position, cancel).is_ok());
}

#[test]
fn one_hard_region_is_checked_all_the_way_through() {
    let mut field = Field::new(&lattice(15, 1));
    field.apply_singles();
    let (mut counter, cancel) = (Counter::new(Effort::FULL), Countdown::new(usize::MAX));
    assert!(matches!(counter.try_count(&field, &cancel), Ok(Some(_))));
    assert!(counter.work() > 100_000, "{}", counter.work());
    assert!(cancel.checks.get() > counter.work() / 100);
}
