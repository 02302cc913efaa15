//! Turns a dealt board into one that needs no guess, by hill climbing.
//!
//! Where the solver is stuck, a mine changes places with a safe cell close by,
//! and the board is played again from the first click. A change that gets no
//! less far is kept. Mines only ever take short steps, so they stay evenly
//! spread, and the last play is the proof of the whole board.

use super::DealError;
use super::prover::{Outcome, Prover};
use super::reserve::Reserve;
use crate::Difficulty;
use crate::solver::field::{Field, Grid, Place, State};
use crate::solver::local::NEARBY;

/// After this many changes without progress, one is kept even if it is worse.
const PATIENCE: usize = 60;

/// A board is given up after this many such setbacks for each hundred cells.
const SETBACKS_PER_HUNDRED: usize = 20;

/// Mines can bury a corner that has to stay safe, and a new deal is then quicker
/// than digging it out. Such a board gets this many for each thousand cells.
const FEW_SETBACKS: usize = 3;

/// Changes made at once stay apart: one for this many stuck cells at most.
const CELLS_PER_CHANGE: usize = 12;

/// The rings of cells along the edge that keep their share of the mines.
const OUTER_RINGS: u16 = 2;

/// What a repair may change.
#[derive(Clone, Copy)]
pub(super) enum Leeway<'a> {
    /// Any cell outside the opening.
    Anywhere,
    /// The same, but the corners stay as dealt.
    NotCorners,
    /// The same, in the part of a reserve that is unknown in a position. Plays start from there.
    Reserve(&'a Reserve, &'a Field),
}

impl Leeway<'_> {
    pub(super) fn allows(self, grid: &Grid, place: Place) -> bool {
        match self {
            Self::Anywhere => true,
            Self::NotCorners => !is_corner(grid, place),
            Self::Reserve(reserve, position) => {
                position.is_unknown(place) && reserve.contains(place) && !is_corner(grid, place)
            }
        }
    }
}

pub(super) fn is_corner(grid: &Grid, place: Place) -> bool {
    let (cell, size) = (grid.cell(place), grid.size());
    [0, size.width() - 1].contains(&cell.x) && [0, size.height() - 1].contains(&cell.y)
}

pub(super) fn repair(
    prover: &mut Prover,
    limit: Difficulty,
    leeway: Leeway,
) -> Result<Outcome, DealError> {
    let area = prover.ground.grid.size().area();
    let mut setbacks = match leeway {
        Leeway::Anywhere => area.div_ceil(100) * SETBACKS_PER_HUNDRED,
        Leeway::NotCorners => FEW_SETBACKS * area.div_ceil(1000),
        Leeway::Reserve(..) => FEW_SETBACKS,
    };
    let play = |prover: &mut Prover| match leeway {
        Leeway::Reserve(reserve, position) => prover.play_part(position, &reserve.reach, limit),
        _ => prover.play(limit),
    };
    let mut best = play(prover)?;
    let mut stuck = Vec::new();
    find_stuck(&prover.field, leeway, &mut stuck);
    let (mut batch, mut idle) = (1, 0);
    let mut changed = Vec::new();
    while best.left > 0 && setbacks > 0 {
        changed.clear();
        for _ in 0..batch {
            changed.extend(
                swap_near(prover, leeway, &stuck, idle > PATIENCE * 3 / 4)
                    .into_iter()
                    .flatten(),
            );
        }
        let outcome = play(prover)?;
        let is_better = outcome.left < best.left;
        idle = if is_better { 0 } else { idle + 1 };
        if outcome.left <= best.left || idle > PATIENCE {
            if outcome.left > best.left || idle > 2 * PATIENCE {
                (idle, setbacks) = (0, setbacks - 1);
            }
            best = outcome;
            find_stuck(&prover.field, leeway, &mut stuck);
        } else {
            for &place in &changed {
                prover.ground.toggle(place);
            }
        }
        // A large board is stuck in many places, and each play of it is costly.
        batch = if is_better { batch * 2 } else { batch / 2 }
            .min(stuck.len() / CELLS_PER_CHANGE)
            .max(1);
    }
    Ok(best)
}

/// The unknown cells beside a number or, failing those, beside any known cell.
fn find_stuck(field: &Field, leeway: Leeway, stuck: &mut Vec<Place>) {
    stuck.clear();
    stuck.extend(field.clues().flat_map(|clue| field.unknown_around(clue)));
    if stuck.is_empty() {
        let is_walled = |&place: &Place| {
            field
                .grid
                .around(place)
                .iter()
                .any(|&next| field.state(next) == State::Mine)
        };
        match leeway {
            Leeway::Reserve(reserve, _) => {
                let unknown = reserve.places().filter(|&place| field.is_unknown(place));
                stuck.extend(unknown.filter(is_walled));
            }
            _ => stuck.extend(field.unknown_places().filter(is_walled)),
        }
    }
    if !matches!(leeway, Leeway::Anywhere) {
        // A corner stays as it is, so its neighbours have to change for it.
        let corners = stuck.iter().filter(|&&place| is_corner(&field.grid, place));
        let around: Vec<Place> = corners.flat_map(|&it| field.grid.around(it)).collect();
        stuck.extend(
            around
                .into_iter()
                .filter(|&it| field.state(it) != State::Border),
        );
    }
}

/// Exchanges a stuck cell with a different one nearby, and returns the two.
///
/// Left alone, mines would gather along the edges, where they are easiest to
/// prove. So only a `desperate` change moves one to or from there.
fn swap_near(
    prover: &mut Prover,
    leeway: Leeway,
    stuck: &[Place],
    desperate: bool,
) -> Option<[Place; 2]> {
    let Prover {
        ground, rng, field, ..
    } = prover;
    let opening = ground.grid.around(ground.start);
    let may_change = |place: Place| {
        field.state(place) != State::Border
            && place != ground.start
            && !opening.contains(&place)
            && leeway.allows(&ground.grid, place)
    };
    let ring = |place: Place| {
        let (cell, size) = (ground.grid.cell(place), ground.grid.size());
        cell.x
            .min(cell.y)
            .min(size.width() - 1 - cell.x)
            .min(size.height() - 1 - cell.y)
            .min(OUTER_RINGS)
    };
    let pair = (0..NEARBY.len()).find_map(|_| {
        let one = stuck[rng.below(stuck.len())];
        let other = ground.grid.shift(one, NEARBY[rng.below(NEARBY.len())]);
        let is_change =
            ground.is_mine(one) != ground.is_mine(other) && may_change(one) && may_change(other);
        (is_change && (desperate || ring(one) == ring(other))).then_some([one, other])
    })?;
    for place in pair {
        ground.toggle(place);
    }
    Some(pair)
}
