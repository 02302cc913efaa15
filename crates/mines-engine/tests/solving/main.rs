//! The solver, dealer, codes and bot, against slow and simple versions of them.

mod bot;
mod cancelling;
mod codes;
mod dealing;
mod hints;
mod odds;
mod reviews;
mod severe;

use std::sync::atomic::AtomicBool;

use mines_engine::solver::Odds;
use mines_engine::{Action, Cell, Game, Layout, Position, Rng, Setup, Size, Spec, Status, dealer};

static GO_ON: AtomicBool = AtomicBool::new(false);

/// A position from rows of digits and dots.
fn position(rows: &[&str], mines: usize) -> Position {
    let size = Size::new(rows[0].len(), rows.len()).unwrap();
    let cells = rows
        .concat()
        .chars()
        .map(|symbol| symbol.to_digit(10).map(|number| number as u8))
        .collect();
    Position::new(Spec::new(size, mines).unwrap(), cells)
}

/// What `layout` shows at the safe cells that `is_open` picks.
fn showing(layout: &Layout, mut is_open: impl FnMut(Cell) -> bool) -> Position {
    let cells = layout
        .size()
        .cells()
        .map(|cell| layout.number(cell).filter(|_| is_open(cell)));
    Position::new(layout.spec(), cells.collect())
}

fn classic(spec: Spec, seed: u64) -> Layout {
    dealer::first_deal(&Setup::new(spec, seed), Cell::new(0, 0), &GO_ON).unwrap()
}

/// A board of up to 20 cells, opened here and there.
fn small_position(rng: &mut Rng) -> Position {
    let size = Size::new(2 + rng.below(4), 2 + rng.below(3)).unwrap();
    let mines: Vec<Cell> = size.cells().skip(1).filter(|_| rng.below(10) < 3).collect();
    showing(&Layout::new(size, mines).unwrap(), |cell| {
        cell == Cell::new(0, 0) || rng.below(5) < 2
    })
}

/// Every layout that fits a small position, by trying them all.
fn layouts(position: &Position) -> Vec<Layout> {
    let size = position.size();
    let covered: Vec<Cell> = size
        .cells()
        .filter(|&cell| position.number(cell).is_none())
        .collect();
    let choices = (0..1_u32 << covered.len())
        .filter(|choice| choice.count_ones() as usize == position.spec().mines());
    let laid = choices.map(|choice| {
        let mines = covered
            .iter()
            .enumerate()
            .filter(|(bit, _)| choice >> bit & 1 == 1);
        Layout::new(size, mines.map(|(_, &cell)| cell)).unwrap()
    });
    laid.filter(|layout| showing(layout, |cell| position.number(cell).is_some()) == *position)
        .collect()
}

/// Plays a move as the window does.
fn play(setup: &Setup, game: &mut Game, cell: Cell) {
    if let Some(layout) = dealer::prepare(setup, game, Action::Reveal(cell), &GO_ON).unwrap() {
        game.lay(layout).unwrap();
    }
    game.play(Action::Reveal(cell));
}

/// Opens certainly safe cells until there are none.
fn play_safely(game: &mut Game) {
    while game.status() == Status::Playing {
        let odds = Odds::of(&game.position()).unwrap();
        if odds
            .safe_cells()
            .map(|cell| game.play(Action::Reveal(cell)))
            .count()
            == 0
        {
            break;
        }
    }
}
