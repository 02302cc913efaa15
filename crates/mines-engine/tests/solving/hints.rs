//! Every reason that a hint gives is checked from that reason alone.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::mem::discriminant;

use mines_engine::solver::{Clue, Deduction, Hint, Odds, Pattern, Reason, hint};
use mines_engine::{Cell, Game, Level, Position, Setup, Status};

use crate::{play, position};

type Supposed = BTreeMap<Cell, bool>;

/// The mines that `clue` still misses, and its cells that are still open to doubt.
fn needs(position: &Position, clue: Cell, supposed: &Supposed) -> (i32, Vec<Cell>) {
    let around = position
        .size()
        .neighbours(clue)
        .filter(|&cell| position.number(cell).is_none());
    let mines = around
        .clone()
        .filter(|cell| supposed.get(cell) == Some(&true))
        .count();
    (
        i32::from(position.number(clue).unwrap()) - mines as i32,
        around.filter(|cell| !supposed.contains_key(cell)).collect(),
    )
}

/// Whether `clues` can be satisfied with at most `spare` more mines.
fn can_satisfy(position: &Position, clues: &[Clue], supposed: &Supposed, spare: usize) -> bool {
    let needs: Vec<_> = clues
        .iter()
        .map(|clue| needs(position, clue.cell, supposed))
        .collect();
    if needs
        .iter()
        .any(|(missing, cells)| !(0..=cells.len().min(spare) as i32).contains(missing))
    {
        return false;
    }
    let tightest = needs
        .iter()
        .filter(|(_, cells)| !cells.is_empty())
        .min_by_key(|(_, cells)| cells.len());
    tightest.is_none_or(|(_, cells)| {
        (0..=spare.min(1)).any(|mine| {
            can_satisfy(
                position,
                clues,
                &with(supposed, cells[0], mine == 1),
                spare - mine,
            )
        })
    })
}

fn with(supposed: &Supposed, cell: Cell, mine: bool) -> Supposed {
    supposed.clone().into_iter().chain([(cell, mine)]).collect()
}

fn check(position: &Position, deduction: &Deduction) {
    let Deduction {
        reason,
        clues,
        known,
        mines,
        safe,
    } = deduction;
    let mut supposed: Supposed = known.iter().map(|&mine| (mine, true)).collect();
    let left_on_board = position.spec().mines() - known.len();
    match reason {
        Reason::AllMinesFound => assert_eq!(left_on_board, 0),
        Reason::MineCount { left } => assert_eq!(left_on_board, *left),
        Reason::CluesNeedAll { left } => {
            assert_eq!(left_on_board, *left);
            assert!(!can_satisfy(position, clues, &supposed, left - 1));
            assert!(
                safe.iter()
                    .all(|&cell| clues.iter().all(|clue| !clue.cell.is_near(cell)))
            );
        }
        _ => {
            for (cell, wrong) in mines
                .iter()
                .map(|&cell| (cell, false))
                .chain(safe.iter().map(|&cell| (cell, true)))
            {
                assert!(
                    !can_satisfy(
                        position,
                        clues,
                        &with(&supposed, cell, wrong),
                        left_on_board
                    ),
                    "{deduction:?}"
                );
            }
        }
    }
    if let Reason::Contradiction {
        steps,
        broken,
        too_many,
    } = reason
    {
        supposed.insert(safe[0], true);
        for step in steps {
            let (missing, cells) = needs(position, step.clue.cell, &supposed);
            assert_eq!(
                missing,
                if step.mines { cells.len() as i32 } else { 0 },
                "{deduction:?}"
            );
            assert!(step.cells.iter().all(|cell| cells.contains(cell)));
            supposed.extend(step.cells.iter().map(|&cell| (cell, step.mines)));
        }
        let (missing, cells) = needs(position, broken.cell, &supposed);
        assert!(
            if *too_many {
                missing < 0
            } else {
                missing > cells.len() as i32
            },
            "{deduction:?}"
        );
    }
}

#[test]
fn hints_are_true_through_whole_expert_games() {
    let mut reasons = HashSet::new();
    for seed in 0..60 {
        let setup = Setup::new(Level::Expert.spec(), seed);
        let mut game = Game::new(setup.spec);
        let mut focus = Cell::new(3, 3);
        play(&setup, &mut game, focus);
        while game.status() == Status::Playing {
            let (position, layout) = (game.position(), game.layout().unwrap().clone());
            let odds = Odds::of(&position).unwrap();
            let next = match hint(&position, &[], focus).unwrap() {
                Hint::Guess { .. } => {
                    assert_eq!(odds.safe_cells().next(), None, "seed {seed}");
                    game.size()
                        .cells()
                        .filter(|&cell| !game.is_open(cell) && !layout.is_mine(cell))
                        .take(1)
                        .collect()
                }
                Hint::Safe { groundwork, last } => {
                    let mut explained = BTreeSet::new();
                    for deduction in groundwork.iter().chain([&last]) {
                        assert!(
                            deduction.known.iter().all(|mine| explained.contains(mine)),
                            "seed {seed}"
                        );
                        check(&position, deduction);
                        explained.extend(deduction.mines.iter().copied());
                        reasons.insert(discriminant(&deduction.reason));
                    }
                    assert!(
                        last.safe.iter().all(|&cell| odds.risk(cell) == Some(0.0)),
                        "seed {seed}"
                    );
                    last.safe
                }
            };
            focus = next[0];
            for cell in next {
                play(&setup, &mut game, cell);
            }
        }
        assert_eq!(game.status(), Status::Won, "seed {seed}");
    }
    assert_eq!(reasons.len(), 9, "every kind of reason should have come up");
}

fn explain(rows: &[&str], mines: usize, flags: &[Cell]) -> (Vec<Deduction>, Deduction) {
    match hint(&position(rows, mines), flags, Cell::new(0, 0)).unwrap() {
        Hint::Safe { groundwork, last } => (groundwork, last),
        guess => panic!("{guess:?}"),
    }
}

#[test]
fn patterns_are_named() {
    let wall = |columns: &[u16]| columns.iter().map(|&x| Cell::new(x, 2)).collect::<Vec<_>>();
    // Each outer 2 has one proved mine beside it, and so reads as a 1.
    let (_, last) = explain(&["11011", ".222.", ".....", "....."], 5, &[]);
    assert_eq!(last.reason, Reason::Pattern(Pattern::OneTwoOne));
    assert_eq!((last.mines, last.safe), (wall(&[1, 3]), wall(&[0, 2, 4])));
    let (_, last) = explain(&["110011", ".2222.", "......", "......"], 5, &[]);
    assert_eq!(last.reason, Reason::Pattern(Pattern::OneTwoTwoOne));
    assert_eq!(
        (last.mines, last.safe),
        (wall(&[2, 3]), wall(&[0, 1, 4, 5]))
    );
}

#[test]
fn flags_shorten_a_hint_but_prove_nothing() {
    let rows = ["1.1.."];
    let (groundwork, last) = explain(&rows, 2, &[]);
    assert_eq!(
        (groundwork.len(), &last.reason, &last.safe[..]),
        (1, &Reason::Satisfied, &[Cell::new(3, 0)][..])
    );
    assert_eq!(
        explain(&rows, 2, &[Cell::new(1, 0)]),
        (Vec::new(), last.clone())
    );
    assert_eq!(explain(&rows, 2, &[Cell::new(3, 0)]), (groundwork, last));
    let toss = position(&["11", ".."], 1);
    assert_eq!(
        hint(&toss, &[Cell::new(0, 1)], Cell::new(0, 0)),
        Ok(Hint::Guess { exact: true })
    );
}
