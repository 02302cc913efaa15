//! Makes a forced guess safe by dealing the hidden mines again.

use crate::solver::Odds;
use crate::solver::count::{Counter, Effort};
use crate::solver::field::{Field, Place, State};
use crate::{Cell, Game, Layout, Rng};

/// How far from the guess mines may move. All may, unless the position is too
/// tangled to count.
const REACHES: [u16; 4] = [u16::MAX, 12, 6, 3];

/// A layout that fits all that `game` shows and leaves `targets` safe, drawn
/// fairly. There is none for a player who had a safe move, or chose a certain mine.
pub(super) fn rescue(seed: u64, game: &Game, layout: &Layout, targets: &[Cell]) -> Option<Layout> {
    let has_safe_cell = Odds::of(&game.position())
        .ok()?
        .safe_cells()
        .next()
        .is_some();
    (!has_safe_cell).then(|| redeal(seed, game, layout, targets, false))?
}

/// A layout that fits all that `game` shows, drawn fairly among those in which
/// `targets` are all mines, or all safe.
pub(super) fn redeal(
    seed: u64,
    game: &Game,
    layout: &Layout,
    targets: &[Cell],
    are_mines: bool,
) -> Option<Layout> {
    let position = game.position();
    let guess = *targets.first()?;
    let size = game.size();
    // Stream 0 is the first deal's. No two moves of a game share this one.
    let stream = 1 + game.opened() as u64 * size.area() as u64 + size.index(guess) as u64;
    let mut rng = Rng::with_stream(seed, stream);
    let mut counter = Counter::new(Effort::FULL);
    for reach in REACHES {
        let mut field = Field::new(&position);
        for cell in size.cells().filter(|&cell| !game.is_open(cell)) {
            if targets.contains(&cell) {
                field.settle(field.grid.place(cell), are_mines);
            } else if cell.x.abs_diff(guess.x).max(cell.y.abs_diff(guess.y)) > reach {
                field.settle(field.grid.place(cell), layout.is_mine(cell));
            }
        }
        field.apply_local_rules();
        counter.count(&field)?;
        if counter.is_exact() {
            let proved = field
                .grid
                .places()
                .filter(|&place| field.state(place) == State::Mine);
            let mines: Vec<Place> = proved.chain(counter.draw(&field, &mut rng)).collect();
            return Layout::new(size, mines.into_iter().map(|place| field.grid.cell(place))).ok();
        }
    }
    None
}
