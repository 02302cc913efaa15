//! Makes a needless guess lose, and a forced one safe.

use super::fair::redeal;
use crate::solver::Odds;
use crate::solver::field::{Field, State};
use crate::{Cell, Game, Layout};

/// Up to this area, looking at the whole board takes well under a frame.
const QUICK_AREA: usize = 10_000;

/// The layout in which opening `targets` gets what it deserves, if `layout` is not one.
pub(super) fn judge(seed: u64, game: &Game, layout: &Layout, targets: &[Cell]) -> Option<Layout> {
    if are_plainly_safe(game, targets) {
        return None;
    }
    let odds = Odds::of(&game.position()).ok()?;
    let safe: Vec<Cell> = odds.safe_cells().collect();
    let hits_a_mine = targets.iter().any(|&cell| layout.is_mine(cell));
    match (safe.is_empty(), hits_a_mine) {
        (true, true) => redeal(seed, game, layout, targets, false),
        (false, false) => {
            let guess = targets.iter().find(|cell| !safe.contains(cell))?;
            redeal(seed, game, layout, &[*guess], true)
        }
        _ => None,
    }
}

pub(super) fn is_slow(game: &Game, targets: &[Cell]) -> bool {
    game.size().area() > QUICK_AREA || !are_plainly_safe(game, targets)
}

/// Whether deductions from one or two numbers at a time prove them all.
fn are_plainly_safe(game: &Game, targets: &[Cell]) -> bool {
    let mut field = Field::new(&game.position());
    field.apply_local_rules();
    let is_safe = |&cell: &Cell| field.state(field.grid.place(cell)) == State::Safe;
    targets.iter().all(is_safe)
}
