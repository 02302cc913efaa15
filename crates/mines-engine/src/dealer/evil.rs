//! Makes a no-guess board evil: it needs several steps that no one or two numbers
//! settle, and needs them before the endgame.
//!
//! A mine changes places with a safe cell anywhere. The change is kept if the board
//! still needs no guess, and has no fewer such steps.

use super::DealError;
use super::prover::Prover;
use crate::Spec;

const HARD_STEPS: usize = 3;

/// The endgame has this many unknown mines at most, or a fifth of a small board's.
const ENDGAME_MINES: usize = 10;

/// The ground of `prover` must need no guess.
pub(super) fn harden(prover: &mut Prover, spec: Spec) -> Result<(), DealError> {
    let endgame = ENDGAME_MINES.min(spec.mines() / 5);
    let mut steps = prover.hard_steps(endgame)?;
    while steps < Some(HARD_STEPS) {
        let Prover { ground, rng, .. } = &mut *prover;
        let cells = ground.allowed().len();
        if spec.mines() == 0 || spec.mines() == cells {
            return Err(DealError::NotFound);
        }
        let swapped = [true, false].map(|is_mine| {
            loop {
                let place = ground.allowed()[rng.below(cells)];
                if ground.is_mine(place) == is_mine {
                    break place;
                }
            }
        });
        swapped.into_iter().for_each(|place| ground.toggle(place));
        match prover.hard_steps(endgame)? {
            now if now >= steps => steps = now,
            _ => swapped.into_iter().for_each(|it| prover.ground.toggle(it)),
        }
    }
    Ok(())
}
