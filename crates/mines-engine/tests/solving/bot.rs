//! The bot.

use std::collections::HashMap;

use mines_engine::bot::{Bot, best_move};
use mines_engine::solver::{Impossible, Odds};
use mines_engine::{Cell, FirstClick, Layout, Level, Rng, Spec};

use crate::{classic, layouts, position, showing, small_position};

/// How many of `layouts` perfect play wins after opening `cell`.
fn wins_after(layouts: &[&Layout], cell: Cell, covered: &[Cell]) -> usize {
    let mut by_number: HashMap<u8, Vec<&Layout>> = HashMap::new();
    for &layout in layouts {
        if let Some(number) = layout.number(cell) {
            by_number.entry(number).or_default().push(layout);
        }
    }
    let covered: Vec<Cell> = covered
        .iter()
        .copied()
        .filter(|&other| other != cell)
        .collect();
    let wins = |layouts: &Vec<&Layout>| match layouts.len() {
        1 => 1,
        _ => covered
            .iter()
            .map(|&next| wins_after(layouts, next, &covered))
            .max()
            .unwrap(),
    };
    by_number.values().map(wins).sum()
}

#[test]
fn small_endgames_are_played_perfectly() {
    let mut guesses = 0;
    for seed in 0..2500 {
        let position = small_position(&mut Rng::new(seed));
        let odds = Odds::of(&position).unwrap();
        let is_doubtful = |&cell: &Cell| odds.risk(cell).is_some_and(|risk| risk < 1.0);
        let covered: Vec<Cell> = position.size().cells().filter(is_doubtful).collect();
        let best = best_move(&position).unwrap();
        assert_eq!(best.is_none(), covered.is_empty(), "seed {seed}");
        if odds.safe_cells().next().is_some() {
            assert_eq!(odds.risk(best.unwrap()), Some(0.0), "seed {seed}");
        } else if (1..=8).contains(&covered.len()) {
            let layouts = layouts(&position);
            let wins = |cell| wins_after(&layouts.iter().collect::<Vec<_>>(), cell, &covered);
            assert_eq!(
                best.map(wins),
                covered.iter().copied().map(wins).max(),
                "seed {seed}"
            );
            guesses += 1;
        }
    }
    assert!(guesses > 200);
}

#[test]
fn a_move_is_found_in_any_possible_position() {
    assert_eq!(
        best_move(&position(&["....."; 30], 30)),
        Ok(Some(Cell::new(0, 0)))
    );
    assert_eq!(best_move(&position(&["2."], 1)), Err(Impossible));
    let layout = classic(Spec::custom(80, 80, 3000).unwrap(), 2);
    let tangle = showing(&layout, |cell| {
        cell.x % 2 == 1 && cell.y % 2 == 1 && matches!(layout.number(cell), Some(3..=5))
    });
    assert_eq!(tangle.number(best_move(&tangle).unwrap().unwrap()), None);
}

#[test]
fn the_bot_wins_about_as_often_as_the_best_known() {
    let mut bot = Bot::new(Level::Easy.spec(), FirstClick::Safe);
    let wins = (0..1500).filter(|&game| bot.play(7, game)).count();
    // The best known rate is 81.8%; the margin is three standard deviations.
    assert!((1182..=1272).contains(&wins), "{wins}");
}
