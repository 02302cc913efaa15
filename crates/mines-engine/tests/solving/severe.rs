//! Evil boards and Strict games.

use std::collections::BTreeSet;

use mines_engine::solver::Odds;
use mines_engine::{
    Action, Cell, Game, Layout, Level, Recording, Rng, Setup, Spec, Status, code, dealer,
};

use crate::{GO_ON, play};

type Cells = BTreeSet<(u16, u16)>;

/// Opens what one or two numbers prove, and adds to the known `mines`. Says whether there was any.
fn take_easy_steps(game: &mut Game, mines: &mut Cells) -> bool {
    let (position, size) = (game.position(), game.size());
    let clue = |cell: Cell| {
        let covered = size.neighbours(cell).filter(|&it| !game.is_open(it));
        let (known, unknown): (Cells, Cells) = covered
            .map(|it| (it.x, it.y))
            .partition(|it| mines.contains(it));
        Some((usize::from(position.number(cell)?) - known.len(), unknown))
    };
    let mut clues: Vec<_> = size.cells().filter_map(clue).collect();
    clues.retain(|(_, cells)| !cells.is_empty());
    // Paired with this, a number stands alone.
    clues.push((0, Cells::new()));
    let (known, mut safe) = (mines.len(), Cells::new());
    for (more, ours) in &clues {
        for (fewer, theirs) in &clues {
            if *more == fewer + ours.difference(theirs).count() {
                mines.extend(ours.difference(theirs));
                safe.extend(theirs.difference(ours));
            }
        }
    }
    for &(x, y) in &safe {
        game.play(Action::Reveal(Cell::new(x, y)));
    }
    mines.len() > known || !safe.is_empty()
}

/// How many mines are unknown at each step that takes more than two numbers.
fn hard_steps(layout: Layout, start: Cell) -> Vec<usize> {
    let (total, mut mines, mut steps) = (layout.spec().mines(), Cells::new(), Vec::new());
    let mut game = Game::with_layout(layout);
    game.play(Action::Reveal(start));
    while game.status() == Status::Playing {
        if !take_easy_steps(&mut game, &mut mines) {
            steps.push(total - mines.len());
            let odds = Odds::of(&game.position()).unwrap();
            let opened = odds.safe_cells().map(|it| game.play(Action::Reveal(it)));
            assert!(opened.count() > 0, "the board needs a guess");
            let is_mine = |&it: &Cell| odds.risk(it) == Some(1.0);
            mines.extend(game.size().cells().filter(is_mine).map(|it| (it.x, it.y)));
        }
    }
    assert_eq!(game.status(), Status::Won);
    steps
}

#[test]
fn an_evil_board_has_three_hard_steps_before_its_endgame() {
    let endgames = [
        (Level::Expert.spec(), 10),
        (Level::Normal.spec(), 8),
        (Level::Easy.spec(), 2),
        (Level::Pocket.spec(), 2),
        (Spec::custom(20, 12, 70).unwrap(), 10),
    ];
    for (spec, endgame) in endgames {
        for seed in 0..3 {
            let start = spec.size().cell(Rng::new(seed).below(spec.size().area()));
            let layout = dealer::first_deal(&Setup::new(spec, seed).evil(), start, &GO_ON);
            let steps = hard_steps(layout.unwrap(), start);
            let early = steps.iter().filter(|&&unknown| unknown > endgame).count();
            assert!(early >= 3, "{spec:?}, seed {seed}: {steps:?}");
        }
    }
}

#[test]
fn a_board_that_cannot_be_evil_is_refused() {
    for (side, mines) in [(3, 1), (4, 7), (5, 24)] {
        let setup = Setup::new(Spec::custom(side, side, mines).unwrap(), 1).evil();
        assert_eq!(
            dealer::first_deal(&setup, Cell::new(1, 1), &GO_ON),
            Err(dealer::DealError::NotFound)
        );
    }
}

#[test]
fn in_strict_a_needless_guess_always_loses_and_no_other_move_does() {
    let (mut needless, mut forced) = (0, 0);
    for seed in 0..25 {
        let setup = Setup::new(Spec::custom(9, 9, 20).unwrap(), seed).strict();
        let (mut game, mut rng) = (Game::new(setup.spec), Rng::new(seed));
        play(&setup, &mut game, Cell::new(4, 4));
        while game.status() == Status::Playing {
            let odds = Odds::of(&game.position()).unwrap();
            let is_guess = |&it: &Cell| odds.risk(it).is_some_and(|it| 0.0 < it && it < 1.0);
            let guesses: Vec<_> = game.size().cells().filter(is_guess).collect();
            let guess = (!guesses.is_empty()).then(|| guesses[rng.below(guesses.len())]);
            let safe = odds.safe_cells().next();
            if let Some(guess) = guess.filter(|_| safe.is_some()) {
                let mut rash = game.clone();
                assert!(dealer::is_slow(&setup, &rash, Action::Reveal(guess)));
                play(&setup, &mut rash, guess);
                assert_eq!(rash.status(), Status::Lost);
                needless += 1;
            }
            forced += usize::from(safe.is_none());
            play(&setup, &mut game, safe.or(guess).unwrap());
        }
        assert_eq!(game.status(), Status::Won);
    }
    assert!(needless > 100 && forced > 10, "{needless}, {forced}");
}

#[test]
fn codes_and_recordings_keep_both() {
    let usual = Setup::new(Level::Expert.spec(), 7);
    for (setup, kinds) in [
        (usual, [false, false]),
        (usual.evil(), [true, false]),
        (usual.strict(), [false, true]),
    ] {
        let coded = code::decode(&code::encode(&setup, None, None)).unwrap();
        let recorded = Recording::from_bytes(&Recording::new(setup).to_bytes()).unwrap();
        for read in [coded.setup, recorded.setup] {
            assert_eq!([read.is_evil(), read.is_strict()], kinds);
        }
    }
}
