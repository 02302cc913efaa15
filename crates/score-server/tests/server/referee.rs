//! Which games count.

use mines_engine::recording::{Event, Kind};
use mines_engine::{
    Action, Cell, Level, Mode, Origin, Recording, Rng, Setup, Spec, Status, dealer,
};
use score_protocol::referee::{bbbv_floor, judge};
use score_protocol::{LEVELS, Leaderboard, Refusal};

use crate::games::{Sitting, setup, win};

fn refusal(recording: &Recording) -> Option<Refusal> {
    judge(&recording.to_bytes()).err()
}

fn honest() -> Recording {
    win(setup(Level::Normal, Mode::Classic, 1), 300)
}

fn insert(recording: &mut Recording, kind: Kind) {
    recording.events.insert(2, Event { ms: 0, kind });
}

#[test]
fn honest_wins_count_in_their_own_table_with_their_own_time() {
    let tables = LEVELS
        .into_iter()
        .flat_map(|level| Mode::ALL.map(|mode| (level, mode)));
    let mut cases: Vec<_> = tables
        .map(|(level, mode)| (setup(level, mode, 1), Leaderboard::Level(level, mode)))
        .collect();
    cases.push((dealer::daily(20_000), Leaderboard::Daily { day: 20_000 }));
    for generator in Setup::FIRST_GENERATOR..=Setup::GENERATOR {
        let (level, mode) = (Level::Expert, Mode::NoGuessing);
        let setup = Setup {
            generator,
            ..setup(level, mode, 2)
        };
        cases.push((setup, Leaderboard::Level(level, mode)));
    }
    for (setup, table) in cases {
        let recording = win(setup, 300);
        let verdict = judge(&recording.to_bytes()).map(|win| (win.table, win.time_ms));
        assert_eq!(verdict, Ok((table, recording.end_ms())));
    }
}

#[test]
fn each_flaw_is_named() {
    type Flaw = fn(&mut Recording);
    let flaws: [(Flaw, Refusal); 14] = [
        (|it| insert(it, Kind::Help), Refusal::Helped),
        (|it| insert(it, Kind::Undo), Refusal::Helped),
        (|it| insert(it, Kind::Pause), Refusal::Paused),
        (|it| it.setup.origin = Origin::Seed, Refusal::KnownBoard),
        (
            |it| it.setup.origin = Origin::Restarted,
            Refusal::KnownBoard,
        ),
        (
            |it| it.setup.start = Some(Cell::new(3, 3)),
            Refusal::KnownBoard,
        ),
        (
            |it| it.setup.origin = Origin::Daily { day: 1 },
            Refusal::WrongBoard,
        ),
        (|it| it.setup.seed += 1, Refusal::WrongBoard),
        (
            |it| it.setup.generator = Setup::GENERATOR + 1,
            Refusal::NewerVersion,
        ),
        (|it| drop(it.events.pop()), Refusal::NotWon),
        (|it| it.events.clear(), Refusal::NotWon),
        (
            |it| it.events.iter_mut().for_each(|it| it.ms /= 5),
            Refusal::TooFast,
        ),
        // Slow on the whole, but with most of the moves in one instant.
        (
            |it| {
                it.events
                    .iter_mut()
                    .for_each(|it| it.ms = it.ms.min(1) * 99_000)
            },
            Refusal::TooFast,
        ),
        // A move before the deal would have dealt another board.
        (
            |it| {
                let kind = Kind::Play(Action::Reveal(Cell::new(9, 9)));
                it.events.insert(0, Event { ms: 0, kind });
            },
            Refusal::WrongBoard,
        ),
    ];
    for (index, (spoil, expected)) in flaws.into_iter().enumerate() {
        let mut recording = honest();
        spoil(&mut recording);
        assert_eq!(refusal(&recording), Some(expected), "flaw {index}");
    }
}

#[test]
fn only_the_three_standard_levels_count() {
    for spec in [Level::Pocket.spec(), Spec::custom(8, 8, 9).unwrap()] {
        assert_eq!(
            refusal(&win(Setup::new(spec, 1), 300)),
            Some(Refusal::NotStandard)
        );
    }
}

#[test]
fn the_floor_itself_counts_and_one_below_does_not() {
    assert_eq!(LEVELS.map(bbbv_floor), [Some(2), Some(30), Some(100)]);
    for (seed, bbbv, expected) in [(247_148, 1, Some(Refusal::TooSimple)), (12_807, 2, None)] {
        let sitting = Sitting::begin(setup(Level::Easy, Mode::Classic, seed), 300);
        assert_eq!(sitting.game.layout().unwrap().shape().bbbv, bbbv);
        assert_eq!(refusal(&sitting.win()), expected);
    }
}

#[test]
fn a_redeal_counts_only_in_a_fair_game() {
    let rescued = (0..).find_map(|seed| {
        let promise = mines_engine::FirstClick::Safe;
        let fair = setup(Level::Normal, Mode::Fair, seed);
        let mut sitting = Sitting::begin(
            Setup {
                first_click: promise,
                ..fair
            },
            300,
        );
        let mine = sitting.game.layout()?.mines().last()?;
        sitting.reveal(mine);
        (sitting.game.status() == Status::Playing).then(|| sitting.win())
    });
    let mut recording = rescued.unwrap();
    assert_eq!(refusal(&recording), None);
    recording.setup.mode = Mode::Classic;
    assert_eq!(refusal(&recording), Some(Refusal::WrongBoard));
}

#[test]
fn a_damaged_recording_never_wins_on_another_board() {
    let bytes = honest().to_bytes();
    let original = judge(&bytes).unwrap();
    for length in 0..bytes.len() {
        assert_eq!(judge(&bytes[..length]), Err(Refusal::BadRecording));
    }
    let mut rng = Rng::new(1);
    for round in 0..2000 {
        let mut damaged = bytes.clone();
        damaged[rng.below(bytes.len())] ^= 1 << rng.below(8);
        if let Ok(win) = judge(&damaged) {
            assert_eq!(
                (win.seed, win.bbbv),
                (original.seed, original.bbbv),
                "round {round}"
            );
        }
    }
}
