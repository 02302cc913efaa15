//! No-guess boards, fair re-deals and the Board of the Day.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use mines_engine::dealer::{self, DealError};
use mines_engine::solver::{Hint, Odds, Reason, hint};
use mines_engine::{
    Action, Cell, Difficulty, Game, Layout, Level, Mode, Rng, Setup, Size, Spec, Status,
};

use crate::{GO_ON, layouts, play, play_safely, showing};

fn setup(mode: Mode, spec: Spec, seed: u64) -> Setup {
    Setup {
        mode,
        ..Setup::new(spec, seed)
    }
}

fn custom(width: usize, height: usize, mines: usize) -> Spec {
    Spec::custom(width, height, mines).unwrap()
}

fn needs_no_guess(layout: &Layout, start: Cell) -> bool {
    let mut game = Game::with_layout(layout.clone());
    game.play(Action::Reveal(start));
    play_safely(&mut game);
    game.status() == Status::Won
}

#[test]
fn no_guess_boards_need_no_guess_from_any_first_click() {
    let customs = [
        custom(30, 16, 170),
        custom(30, 16, 200),
        custom(3, 40, 30),
        custom(9, 9, 50),
        custom(5, 5, 24),
    ];
    let small = Level::ALL
        .map(Level::spec)
        .into_iter()
        .chain(customs)
        .flat_map(|spec| (0..8).map(move |seed| (spec, seed)));
    for (spec, seed) in small.chain([(custom(200, 200, 8250), 1)]) {
        let start = spec.size().cell(if seed == 0 {
            0
        } else {
            Rng::new(seed).below(spec.size().area())
        });
        let layout =
            dealer::first_deal(&setup(Mode::NoGuessing, spec, seed), start, &GO_ON).unwrap();
        assert_eq!(layout.spec(), spec);
        assert!(needs_no_guess(&layout, start), "{spec:?}, seed {seed}");
    }
}

/// The hardest deduction that following the hints takes.
fn grade(setup: &Setup) -> Difficulty {
    let mut game = Game::new(setup.spec);
    let start = Cell::new(2, 2);
    play(setup, &mut game, start);
    let mut hardest = Difficulty::Easy;
    while let Hint::Safe { groundwork, last } = hint(&game.position(), &[], start).unwrap() {
        for deduction in groundwork.iter().chain([&last]) {
            hardest = hardest.max(match deduction.reason {
                Reason::Satisfied | Reason::Filled => Difficulty::Easy,
                Reason::Overlap { .. } | Reason::Pattern(_) => Difficulty::Medium,
                _ => Difficulty::Hard,
            });
        }
        for cell in last.safe {
            play(setup, &mut game, cell);
        }
    }
    assert_eq!(game.status(), Status::Won);
    hardest
}

#[test]
fn a_board_is_as_hard_as_was_asked() {
    for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        for (spec, seed) in Level::ALL
            .map(Level::spec)
            .into_iter()
            .chain([custom(16, 16, 90), custom(40, 40, 480)])
            .zip(0..)
        {
            let setup = Setup {
                difficulty: Some(difficulty),
                ..setup(Mode::NoGuessing, spec, seed)
            };
            assert_eq!(grade(&setup), difficulty, "{spec:?}");
        }
    }
}

/// Fails unless `draws` holds just the `expected` layouts, about equally often.
fn assert_uniform(draws: impl Iterator<Item = Layout>, expected: &[Layout]) {
    let mut counts: HashMap<Layout, f64> = expected
        .iter()
        .map(|layout| (layout.clone(), 0.0))
        .collect();
    draws.for_each(|layout| *counts.get_mut(&layout).unwrap() += 1.0);
    let kinds = counts.len() as f64;
    let mean = counts.values().sum::<f64>() / kinds;
    let chi_squared: f64 = counts
        .values()
        .map(|count| (count - mean).powi(2) / mean)
        .sum();
    assert!(
        kinds > 20.0 && mean > 10.0,
        "{kinds} layouts, {mean} draws each"
    );
    assert!(
        chi_squared < kinds + 4.0 * (2.0 * kinds).sqrt(),
        "{chi_squared} for {kinds} layouts"
    );
}

#[test]
fn every_no_guess_board_is_equally_likely() {
    let (spec, start) = (custom(4, 4, 3), Cell::new(0, 0));
    let deal =
        |seed| dealer::first_deal(&setup(Mode::NoGuessing, spec, seed), start, &GO_ON).unwrap();
    let mut solvable = layouts(&showing(&deal(0), |cell| cell == start));
    solvable.retain(|layout| needs_no_guess(layout, start));
    assert_uniform((0..5000).map(deal), &solvable);
}

#[test]
fn dense_boards_have_ordinary_corners_and_edges() {
    for (spec, boards) in [
        (custom(30, 16, 170), 200),
        (custom(30, 16, 200), 120),
        (custom(50, 50, 900), 150),
    ] {
        let size = spec.size();
        let deal = |seed| {
            let setup = setup(Mode::NoGuessing, spec, seed);
            dealer::first_deal(&setup, Cell::new(15, 8), &GO_ON).unwrap()
        };
        let layouts: Vec<Layout> = (0..boards).map(deal).collect();
        for neighbours in [3, 5] {
            let is_there = |&cell: &Cell| size.neighbours(cell).count() == neighbours;
            let mines = layouts
                .iter()
                .flat_map(Layout::mines)
                .filter(is_there)
                .count();
            let share =
                mines as f64 / (size.cells().filter(is_there).count() * layouts.len()) as f64;
            let density = spec.mines() as f64 / size.area() as f64;
            assert!(
                (share - density).abs() < 0.05,
                "{spec:?}, {neighbours}: {share}"
            );
        }
    }
}

#[test]
fn large_dense_boards_need_no_guess_from_any_first_click() {
    for (seed, (x, y)) in (0..).zip([(0, 0), (11, 11), (12, 12), (59, 20), (30, 39), (48, 28)]) {
        let (spec, start) = (custom(60, 40, 720 + 40 * seed as usize), Cell::new(x, y));
        let layout =
            dealer::first_deal(&setup(Mode::NoGuessing, spec, seed), start, &GO_ON).unwrap();
        assert_eq!((layout.spec(), layout.number(start)), (spec, Some(0)));
        assert!(needs_no_guess(&layout, start), "seed {seed}");
    }
}

#[test]
fn the_largest_board_is_dealt_at_three_mines_in_ten() {
    let spec = custom(1000, 1000, 300_000);
    let [first, newest] = [1, 2].map(|generator| {
        let setup = Setup {
            generator,
            ..setup(Mode::NoGuessing, spec, 1)
        };
        dealer::first_deal(&setup, Cell::new(500, 500), &GO_ON).unwrap()
    });
    assert!(first == newest && first.spec() == spec);
}

#[test]
fn a_deal_fails_rather_than_fall_back() {
    let centre = Cell::new(1, 1);
    let hopeless = setup(Mode::NoGuessing, custom(3, 3, 4), 0);
    assert_eq!(
        dealer::first_deal(&hopeless, centre, &GO_ON),
        Err(DealError::NotFound)
    );
    assert_eq!(
        dealer::first_deal(&hopeless, centre, &AtomicBool::new(true)),
        Err(DealError::Cancelled)
    );
    assert_eq!(
        dealer::first_deal(&hopeless, Cell::new(3, 0), &GO_ON),
        Err(DealError::StartOffBoard)
    );
    assert_eq!(
        dealer::first_deal(
            &Setup {
                generator: 99,
                ..hopeless
            },
            centre,
            &GO_ON
        ),
        Err(DealError::UnknownGenerator(99))
    );
}

/// Plays a fair game, guessing at a hidden mine whenever that is forced.
fn play_unluckily(setup: &Setup) -> Game {
    let mut game = Game::new(setup.spec);
    play(setup, &mut game, Cell::new(0, 0));
    loop {
        play_safely(&mut game);
        let (odds, layout) = (Odds::of(&game.position()).unwrap(), game.layout().unwrap());
        let guess = layout.mines().find(|&mine| odds.risk(mine) < Some(1.0));
        match guess.filter(|_| game.status() == Status::Playing) {
            Some(guess) => play(setup, &mut game, guess),
            None => return game,
        }
    }
}

#[test]
fn a_fair_game_is_never_lost_to_a_forced_guess() {
    for (spec, seed) in (0..40)
        .map(|seed| (Level::Expert.spec(), seed))
        .chain([(custom(50, 50, 600), 0)])
    {
        assert_eq!(
            play_unluckily(&setup(Mode::Fair, spec, seed)).status(),
            Status::Won,
            "seed {seed}"
        );
    }
}

#[test]
fn a_fair_game_forgives_nothing_else() {
    let mines = [Cell::new(0, 2), Cell::new(2, 2), Cell::new(1, 3)];
    let layout = Layout::new(Size::new(3, 4).unwrap(), mines).unwrap();
    let setup = setup(Mode::Fair, layout.spec(), 0);
    for mine in mines {
        let mut game = Game::with_layout(layout.clone());
        play(&setup, &mut game, Cell::new(0, 0));
        assert!(dealer::is_slow(&setup, &game, Action::Reveal(mine)));
        play(&setup, &mut game, mine);
        assert_eq!(game.status(), Status::Lost);
    }
}

#[test]
fn a_fair_re_deal_is_uniform() {
    let mines = [
        Cell::new(1, 0),
        Cell::new(3, 1),
        Cell::new(0, 2),
        Cell::new(4, 2),
    ];
    let mut game = Game::with_layout(Layout::new(Size::new(6, 3).unwrap(), mines).unwrap());
    for cell in [Cell::new(0, 0), Cell::new(2, 1), Cell::new(5, 2)] {
        game.play(Action::Reveal(cell));
    }
    let mut expected = layouts(&game.position());
    expected.retain(|layout| !layout.is_mine(mines[1]));
    let re_deal = |seed| {
        dealer::prepare(
            &setup(Mode::Fair, game.spec(), seed),
            &game,
            Action::Reveal(mines[1]),
            &GO_ON,
        )
    };
    assert_uniform(
        (0..6000).map(|seed| re_deal(seed).unwrap().unwrap()),
        &expected,
    );
}

#[test]
fn a_fair_guess_in_a_tangle_is_made_safe_too() {
    let setup = setup(Mode::Fair, custom(61, 61, 1500), 3);
    let layout = dealer::first_deal(&setup, Cell::new(0, 0), &GO_ON).unwrap();
    let mut game = Game::with_layout(layout.clone());
    for cell in game
        .size()
        .cells()
        .filter(|cell| cell.x % 2 == 1 && cell.y % 2 == 1)
    {
        if matches!(layout.number(cell), Some(3 | 4))
            || layout.number(cell) == Some(5) && cell.x % 4 == 1
        {
            game.play(Action::Reveal(cell));
        }
    }
    let odds = Odds::of(&game.position()).unwrap();
    assert!(!odds.is_exact());
    play(&setup, &mut game, layout.mines().nth(750).unwrap());
    assert_eq!(game.status(), Status::Playing);
}

#[test]
fn the_board_of_the_day_is_the_same_wherever_one_clicks() {
    let deal = |day, x| dealer::first_deal(&dealer::daily(day), Cell::new(x, 0), &GO_ON).unwrap();
    assert_eq!(deal(20_000, 0), deal(20_000, 9));
    assert_ne!(deal(20_000, 0), deal(20_001, 0));
    assert!(needs_no_guess(
        &deal(20_000, 0),
        dealer::daily(20_000).start.unwrap()
    ));
}

/// Fingerprints of what a generator deals.
fn fingerprints(generator: u8) -> [u32; 5] {
    let fingerprint = |layout: &Layout| {
        layout.to_bits().iter().fold(0_u32, |sum, &byte| {
            sum.wrapping_mul(31).wrapping_add(byte.into())
        })
    };
    let setup = |mode, spec| Setup {
        generator,
        ..setup(mode, spec, 1)
    };
    let deal =
        |setup: Setup| fingerprint(&dealer::first_deal(&setup, Cell::new(4, 4), &GO_ON).unwrap());
    let expert = Level::Expert.spec();
    [
        deal(setup(Mode::NoGuessing, expert)),
        deal(setup(Mode::NoGuessing, custom(30, 16, 200))),
        deal(Setup {
            difficulty: Some(Difficulty::Hard),
            ..setup(Mode::NoGuessing, custom(60, 60, 800))
        }),
        deal(dealer::daily(20_000)),
        fingerprint(play_unluckily(&setup(Mode::Fair, expert)).layout().unwrap()),
    ]
}

/// Codes and submitted games rely on these. A change needs a new generator version.
#[test]
fn each_generator_deals_what_it_always_did() {
    assert_eq!(
        fingerprints(1),
        [3280470143, 1058145574, 1844756502, 583672270, 1974009741]
    );
    assert_eq!(
        fingerprints(2),
        [3280470143, 2923623613, 182564811, 583672270, 1974009741]
    );
    assert_eq!(
        fingerprints(3),
        [3280470143, 2923623613, 3071194967, 583672270, 1974009741]
    );
}

#[test]
fn what_older_versions_must_understand_names_the_first_generator() {
    let (level, dense) = (Level::Expert.spec(), custom(30, 16, 170));
    let setups = [
        dealer::daily(20_000),
        Setup::new(level, 1),
        Setup::seeded(dense, 1),
        Setup::new(dense, 1),
    ];
    assert_eq!(setups.map(|setup| setup.generator), [1, 1, 1, 2]);
}
