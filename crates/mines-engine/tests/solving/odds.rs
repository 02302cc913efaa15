//! Probabilities and verdicts.

use mines_engine::solver::{Impossible, Odds, Verdict, judge, judge_loss};
use mines_engine::{Action, Cell, Game, Layout, Position, Rng, Size, Spec};

use crate::{classic, layouts, position, showing, small_position};

#[test]
fn small_boards_agree_with_brute_force() {
    let mut impossible = 0;
    for seed in 0..1500 {
        let mut rng = Rng::new(seed);
        let mut position = small_position(&mut rng);
        if seed % 2 == 1 {
            // One wrong number or mine count makes many positions impossible.
            let mut cells = position.cells().to_vec();
            let index = rng.below(cells.len());
            cells[index] = Some(rng.below(4) as u8);
            let mines = (position.spec().mines() + rng.below(2)).min(cells.len() - 1);
            position = Position::new(Spec::new(position.size(), mines).unwrap(), cells);
        }
        let layouts = layouts(&position);
        let odds = Odds::of(&position);
        assert_eq!(odds.is_err(), layouts.is_empty(), "seed {seed}");
        let Ok(odds) = odds else {
            impossible += 1;
            continue;
        };
        for cell in position
            .size()
            .cells()
            .filter(|&cell| position.number(cell).is_none())
        {
            let mined = layouts.iter().filter(|layout| layout.is_mine(cell)).count();
            let risk = odds.risk(cell).unwrap();
            assert!(
                (risk - mined as f64 / layouts.len() as f64).abs() < 1e-12,
                "seed {seed}"
            );
            assert_eq!(
                (risk == 0.0, risk == 1.0),
                (mined == 0, mined == layouts.len()),
                "seed {seed}"
            );
        }
    }
    assert!(impossible > 100);
}

#[test]
fn a_number_above_eight_is_impossible() {
    assert_eq!(
        Odds::of(&position(&["...", ".9.", "..."], 8)),
        Err(Impossible)
    );
}

fn assert_sound(odds: &Odds, layout: &Layout) {
    for cell in layout.size().cells() {
        let wrong = if layout.is_mine(cell) { 0.0 } else { 1.0 };
        assert!(
            odds.risk(cell)
                .is_none_or(|risk| risk != wrong && (0.0..=1.0).contains(&risk))
        );
    }
}

#[test]
fn a_large_board_is_exact_beyond_the_range_of_floats() {
    let layout = classic(Spec::custom(200, 200, 8250).unwrap(), 1);
    let odds = Odds::of(&showing(&layout, |cell| cell.x % 10 < 3 && cell.y % 10 < 2)).unwrap();
    assert!(odds.is_exact());
    assert_sound(&odds, &layout);
    assert!((odds.risks().iter().flatten().sum::<f64>() - 8250.0).abs() < 1e-6);
}

#[test]
fn a_tangle_is_estimated_and_says_so() {
    let layout = classic(Spec::custom(80, 80, 2000).unwrap(), 2);
    let odds = Odds::of(&showing(&layout, |cell| cell.x % 2 == 1 && cell.y % 2 == 1)).unwrap();
    assert!(!odds.is_exact());
    assert_sound(&odds, &layout);
    assert!((odds.risks().iter().flatten().sum::<f64>() - 2000.0).abs() < 40.0);
}

#[test]
fn moves_are_judged_by_what_could_be_seen() {
    let verdict = |rows: &[&str], mines, x, y| {
        let judgement = Odds::of(&position(rows, mines))
            .unwrap()
            .judge(&[Cell::new(x, y)])
            .unwrap();
        (judgement.verdict, judgement.safe_move)
    };
    let wall = ["121", "...", "..."];
    assert_eq!(
        verdict(&wall, 3, 1, 1),
        (Verdict::Safe, Some(Cell::new(1, 1)))
    );
    assert_eq!(
        verdict(&wall, 3, 0, 1),
        (Verdict::Mistake, Some(Cell::new(1, 1)))
    );
    assert_eq!(
        verdict(&wall, 3, 0, 2),
        (Verdict::NeedlessGuess, Some(Cell::new(1, 1)))
    );
    assert_eq!(
        verdict(&["11", ".."], 1, 0, 1),
        (Verdict::ForcedGuess, None)
    );
}

#[test]
fn a_loss_is_judged_as_its_last_move_was() {
    let mines = [Cell::new(0, 2), Cell::new(2, 2)];
    let mut game = Game::with_layout(Layout::new(Size::new(3, 4).unwrap(), mines).unwrap());
    assert_eq!(judge(&game, Action::Reveal(Cell::new(0, 0))), None);
    game.play(Action::Reveal(Cell::new(0, 0)));
    assert_eq!(judge_loss(&game), None);
    let before = judge(&game, Action::Reveal(mines[0]));
    game.play(Action::Reveal(mines[0]));
    assert_eq!(judge_loss(&game), before);
    assert_eq!(before.unwrap().verdict, Verdict::Mistake);
}
