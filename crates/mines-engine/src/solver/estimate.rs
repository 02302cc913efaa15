//! Rough odds for the regions that are too tangled to count.

use super::cancel::Cancel;
use super::count::Counter;
use super::field::{Field, Place};

const ROUNDS: usize = 24;

/// An estimate stays this far from 0 and 1, which stand for proofs.
const MARGIN: f64 = 0.005;

/// Adjusts `risks` until each number in a tangled region expects about as many
/// mines as it shows, and the board about as many as it holds.
pub(crate) fn estimate_tangled<C: Cancel>(
    field: &Field,
    counter: &Counter,
    risks: &mut [f64],
    cancel: C,
) -> Result<(), C::Error> {
    if counter
        .rest_risk()
        .is_none_or(|risk| risk == 0.0 || risk == 1.0)
    {
        return Ok(());
    }
    let mut tangled = vec![false; risks.len()];
    for place in counter.tangled_cells() {
        tangled[place] = true;
    }
    let is_tangled = |&clue: &Place| field.unknown_around(clue).any(|place| tangled[place]);
    let clues: Vec<Place> = field.clues().filter(is_tangled).collect();
    for _ in 0..ROUNDS {
        for &clue in &clues {
            cancel.check()?;
            fit(field, clue, risks);
        }
    }

    let is_inland = |&place: &Place| field.is_inland(place);
    let (inland, frontier): (Vec<Place>, Vec<Place>) = field.unknown_places().partition(is_inland);
    cancel.check()?;
    let left = field.mines_left() as f64 - frontier.iter().map(|&place| risks[place]).sum::<f64>();
    for &place in &inland {
        risks[place] = (left / inland.len() as f64).clamp(MARGIN, 1.0 - MARGIN);
    }
    Ok(())
}

/// One step of iterative scaling: multiplies the odds ratios around `clue`.
#[inline(always)]
fn fit(field: &Field, clue: Place, risks: &mut [f64]) {
    let cells = field.unknown_around(clue).count() as f64;
    let expected: f64 = field.unknown_around(clue).map(|place| risks[place]).sum();
    let wanted = f64::from(field.missing(clue));
    let (up, down) = (wanted / expected, (cells - wanted) / (cells - expected));
    for place in field.unknown_around(clue) {
        let (mined, clear) = (risks[place] * up, (1.0 - risks[place]) * down);
        risks[place] = (mined / (mined + clear)).clamp(MARGIN, 1.0 - MARGIN);
    }
}
