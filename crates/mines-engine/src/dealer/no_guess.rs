//! Boards that the solver has played through from the first click.
//!
//! Dealing until a board passes makes every passing board equally likely, and
//! the standard levels are never dealt otherwise. Dense and large boards almost
//! never pass, and are [repaired](super::repair) or [swept](super::sweep) instead.

use std::sync::atomic::AtomicBool;

use super::prover::{Outcome, Prover};
use super::repair::{Leeway, repair};
use super::{DealError, evil, sweep};
use crate::solver::field::Place;
use crate::{Cell, Difficulty, Layout, Rng, Setup, Spec};

/// A custom board within these limits first gets some plain deals.
const PLAIN_DEALS: usize = 200;
const PLAIN_MAX_AREA: usize = 2500;
const PLAIN_MAX_PERCENT: usize = 25;

/// After this many failures, or a third of the work, a board may have other corners
/// rather than not be dealt.
const CORNER_FAILURES: usize = 100;

/// From this area on, a repair would not succeed where sweeps have failed.
const LARGE_AREA: usize = 10_000;
/// The work allowed for sweeping such a board: about two seconds' worth.
const LARGE_BUDGET: usize = 20_000_000;

/// The work allowed otherwise, in cells played: a few seconds' worth, less for a
/// tiny board, and more for a huge one.
fn budget(area: usize) -> usize {
    area.saturating_mul(200_000).min(100_000_000) + area * 400
}

pub(super) fn generate(
    setup: &Setup,
    start: Cell,
    rng: Rng,
    cancel: &AtomicBool,
) -> Result<Layout, DealError> {
    let (spec, wanted) = (setup.spec, setup.difficulty);
    let is_first = setup.generator == Setup::FIRST_GENERATOR && !is_beyond_repair(spec);
    let is_swept = !is_first && sweep::suits(spec, wanted);
    let is_only_swept = is_swept && spec.size().area() >= LARGE_AREA;
    let budget = match is_only_swept {
        true => LARGE_BUDGET,
        false => budget(spec.size().area()),
    };
    let mut prover = Prover::new(spec, start, rng, budget, cancel);
    let finish = |prover: &mut Prover| {
        if setup.is_evil() {
            evil::harden(prover, spec)?;
        }
        Ok(prover.ground.layout())
    };
    let passes =
        |outcome: Outcome| outcome.left == 0 && wanted.is_none_or(|wanted| wanted == outcome.grade);

    for _ in 0..plain_deals(spec) {
        prover.ground.deal(&mut prover.rng);
        if passes(prover.play(wanted.unwrap_or(Difficulty::Hard))?) {
            return finish(&mut prover);
        }
    }

    // Counting after every repair is slow, so it is done only on request.
    let limit = wanted.unwrap_or(Difficulty::Medium);
    let (mut corners, mut failures) = (Corners::default(), 0);
    loop {
        prover.ground.deal(&mut prover.rng);
        let is_hard_going = failures >= CORNER_FAILURES || prover.spent() > budget / 3;
        let outcome = if is_first || is_hard_going && !is_only_swept {
            Some(repair(&mut prover, limit, Leeway::Anywhere)?)
        } else if is_swept {
            sweep::sweep(&mut prover, limit)?
        } else {
            corners.hold(&mut prover);
            Some(repair(&mut prover, limit, Leeway::NotCorners)?)
        };
        match outcome {
            Some(outcome) if passes(outcome) => return finish(&mut prover),
            Some(outcome) if outcome.left == 0 => {}
            _ => failures += 1,
        }
    }
}

fn plain_deals(spec: Spec) -> usize {
    let area = spec.size().area();
    match spec.level() {
        Some(_) => usize::MAX,
        None if area <= PLAIN_MAX_AREA && spec.mines() * 100 <= area * PLAIN_MAX_PERCENT => {
            PLAIN_DEALS
        }
        None => 0,
    }
}

/// Boards that would take the first generator many times its budget. None of its
/// seeds stands for such a board, so they are free to deal as the second's do.
fn is_beyond_repair(spec: Spec) -> bool {
    let area = spec.size().area();
    area >= 640_000 && (30..90).contains(&(spec.mines() * 100 / area))
}

/// What the first deal put in the corners. Mines there make a board easier to
/// prove, so with new corners for each attempt, the one that succeeds would favour them.
#[derive(Default)]
struct Corners(Vec<(Place, bool)>);

impl Corners {
    /// Gives a new deal the corners of the first, at the cost of cells elsewhere.
    fn hold(&mut self, Prover { ground, rng, .. }: &mut Prover) {
        let grid = ground.grid;
        let is_corner = |&place: &Place| super::repair::is_corner(&grid, place);
        if self.0.is_empty() {
            let corners = grid.places().filter(is_corner);
            self.0 = corners.map(|it| (it, ground.is_mine(it))).collect();
        }
        for &(corner, is_mine) in &self.0 {
            if ground.is_mine(corner) == is_mine {
                continue;
            }
            let mut others = ground.allowed().to_vec();
            others.retain(|other| ground.is_mine(*other) == is_mine && !is_corner(other));
            if !others.is_empty() {
                ground.toggle(corner);
                ground.toggle(others[rng.below(others.len())]);
            }
        }
    }
}
