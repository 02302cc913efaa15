//! Every reason that a hint gives is checked from that reason alone.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::mem::discriminant;

use mines_engine::solver::{Clue, Deduction, Hint, Odds, Pattern, Reason, Ways, hint, prove};
use mines_engine::{Cell, Game, Level, Position, Rng, Setup, Status};

use crate::{GO_ON, layouts, play, position, small_position};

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

fn check(position: &Position, deduction: &Deduction, cleared: &[Cell]) {
    let Deduction {
        reason,
        clues,
        known,
        mines,
        safe,
    } = deduction;
    let mut supposed: Supposed = known.iter().map(|&mine| (mine, true)).collect();
    supposed.extend(cleared.iter().map(|&cell| (cell, false)));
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
        supposed.insert(*safe.iter().chain(mines).next().unwrap(), mines.is_empty());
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
                        check(&position, deduction, &[]);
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

#[test]
fn any_certain_cell_is_proved_from_what_came_before() {
    let (mut rng, mut reasons) = (Rng::with_stream(5, 0), HashSet::new());
    for _ in 0..1500 {
        let position = small_position(&mut rng);
        let odds = Odds::of(&position).unwrap();
        for cell in position.size().cells() {
            let proof = prove(&position, &[], cell, &GO_ON);
            assert_eq!(proof.is_some(), matches!(odds.risk(cell), Some(0.0 | 1.0)));
            let Some(proof) = proof else { continue };
            let (mut mines, mut cleared) = (Vec::new(), Vec::new());
            for deduction in proof.groundwork.iter().chain([&proof.last]) {
                assert!(deduction.known.iter().all(|mine| mines.contains(mine)));
                // Two steps of one round may prove the same cell.
                let earlier = cleared.iter().filter(|it| !deduction.safe.contains(it));
                let earlier: Vec<Cell> = earlier.copied().collect();
                if !matches!(deduction.reason, Reason::CluesNeedAll { .. }) {
                    check(&position, deduction, &earlier);
                }
                mines.extend(&deduction.mines);
                cleared.extend(&deduction.safe);
            }
            assert!(mines.iter().all(|&it| odds.risk(it) == Some(1.0)));
            assert!(cleared.iter().all(|&it| odds.risk(it) == Some(0.0)));
            assert!(proof.last.mines.contains(&cell) || proof.last.safe.contains(&cell));
            reasons.insert(discriminant(&proof.last.reason));
        }
    }
    assert!(reasons.len() >= 8);
}

#[test]
fn the_ways_cover_every_layout_and_agree_on_the_answer() {
    let (mut rng, mut listed) = (Rng::with_stream(6, 0), 0);
    for _ in 0..3000 {
        let position = small_position(&mut rng);
        let Ok(Hint::Safe { last, .. }) = hint(&position, &[], Cell::new(0, 0)) else {
            continue;
        };
        if !matches!(last.reason, Reason::Chain | Reason::MineCount { .. }) {
            continue;
        }
        let ways = Ways::of(&position, &last, &[], last.safe[0]).unwrap();
        assert_eq!(ways.agree_on(last.safe[0]), Some(false), "{position:?}");
        for layout in layouts(&position) {
            let mines =
                |group: &Vec<Cell>| group.iter().filter(|&&it| layout.is_mine(it)).count() as u8;
            assert!(ways.ways.contains(&ways.groups.iter().map(mines).collect()));
        }
        listed += 1;
    }
    assert!(listed > 20);
}
