//! Seeking gives what playing from the start gives.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use mines_engine::playback::{Figures, Playback, doubts};
use mines_engine::recording::{Event, Kind};
use mines_engine::solver::{self, Verdict};
use mines_engine::{Action, Cell, Game, Mark, Recording, Rng, Setup, Status};

use crate::games::{board, random_game};

fn until(recording: &Recording, ms: u32) -> Recording {
    let mut start = recording.clone();
    start.events.retain(|event| event.ms <= ms);
    start
}

#[test]
fn every_seek_agrees_with_playing_from_the_start() {
    let (mut undos, mut redeals) = (0, 0);
    for seed in 0..300 {
        let recording = Arc::new(random_game(seed, true));
        let mut playback = Playback::new(recording.clone());
        assert_eq!(playback.result(), Figures::of(&recording), "seed {seed}");
        let mut rng = Rng::new(seed);
        for _ in 0..20 {
            playback.seek(recording.events[rng.below(recording.events.len())].ms);
            let start = until(&recording, playback.ms());
            assert_eq!(playback.game(), &start.game().unwrap(), "seed {seed}");
            let figures = Figures {
                time_ms: playback.ms(),
                ..Figures::of(&start)
            };
            assert_eq!(playback.figures(), figures, "seed {seed}");
            let shape = playback.game().layout().unwrap().shape();
            assert_eq!(figures.bbbv as usize, shape.bbbv, "seed {seed}");
        }
        undos += recording
            .events
            .iter()
            .filter(|event| event.kind == Kind::Undo)
            .count();
        let is_redeal = |event: &&Event| event.ms > 0 && matches!(event.kind, Kind::Lay(_));
        redeals += recording.events.iter().filter(is_redeal).count();
    }
    assert!(undos > 100 && redeals > 100);
}

/// A flag, an opening, a wasted click, a loss, its undoing and a win.
fn second_chance() -> Playback {
    let layout = board("...*.");
    let reveal = |x| Kind::Play(Action::Reveal(Cell::new(x, 0)));
    let mut recording = Recording::new(Setup::new(layout.spec(), 0));
    recording.push(0, Kind::Play(Action::Mark(Cell::new(4, 0), Mark::Question)));
    recording.push(0, Kind::Lay(layout));
    for (ms, kind) in [
        (0, reveal(0)),
        (10, reveal(1)),
        (20, reveal(3)),
        (20, Kind::Undo),
        (50, reveal(4)),
    ] {
        recording.push(ms, kind);
    }
    Playback::new(Arc::new(recording))
}

#[test]
fn steps_visit_every_move_that_changed_the_board() {
    use Status::{Lost, Playing, Ready, Won};
    let mut playback = second_chance();
    let expected = [
        (0, Ready),
        (0, Ready),
        (0, Playing),
        (20, Lost),
        (20, Playing),
        (50, Won),
    ];
    for (count, state) in expected.into_iter().enumerate().rev() {
        playback.seek_moves(count);
        assert_eq!((playback.ms(), playback.game().status()), state);
        assert_eq!(
            (playback.moves_made(), playback.is_at_end()),
            (count, count == 5)
        );
    }
}

#[test]
fn a_branch_goes_on_from_here_unranked() {
    let mut playback = second_chance();
    assert!(
        playback
            .branch()
            .unwrap()
            .game()
            .unwrap()
            .layout()
            .is_some()
    );
    playback.seek(15);
    let branch = playback.branch().unwrap();
    assert_eq!((branch.end_ms(), branch.is_ranked()), (15, false));
    assert_eq!(&branch.game().unwrap(), playback.game());
    playback.seek(u32::MAX);
    assert_eq!((playback.ms(), playback.branch()), (50, None));
}

#[test]
fn the_doubts_are_those_of_judging_every_move_afresh() {
    let mut verdicts = HashSet::new();
    for seed in 0..300 {
        let recording = random_game(seed, true);
        let mut game = Game::new(recording.setup.spec);
        let mut expected = Vec::new();
        for (place, event) in recording.events.iter().enumerate() {
            if let Kind::Play(action) = event.kind {
                expected.extend(solver::judge(&game, action).map(|judgement| (place, judgement)));
            }
            event.kind.apply(&mut game).unwrap();
        }
        expected.retain(|(_, judgement)| judgement.verdict != Verdict::Safe);
        let found = doubts(&recording, &AtomicBool::new(false));
        let found: Vec<_> = found
            .iter()
            .map(|doubt| (doubt.at.event, doubt.judgement))
            .collect();
        assert_eq!(found, expected, "seed {seed}");
        verdicts.extend(found.iter().map(|(_, judgement)| judgement.verdict));
    }
    assert_eq!(verdicts.len(), 3);
}

/// Found by fuzzing: the undoing emptied the board, and that set the game's length back to 0.
#[test]
fn a_lost_first_click_can_be_undone() {
    let layout = board("*..");
    let mut recording = Recording::with_layout(Setup::imported(layout.spec()), layout);
    recording.push(0, Kind::Play(Action::Reveal(Cell::new(0, 0))));
    recording.push(700, Kind::Undo);
    let mut playback = Playback::new(Arc::new(recording));
    playback.seek(u32::MAX);
    assert_eq!(
        (playback.ms(), playback.game().status()),
        (700, Status::Ready)
    );
    assert_eq!(playback.figures(), playback.result());
}

#[test]
fn a_branch_before_the_first_click_marks_that_cell() {
    let mut playback = second_chance();
    playback.seek_before(0);
    let branch = playback.branch().unwrap();
    assert!(branch.setup.start.is_some());
    assert_eq!(branch.setup.start, playback.recording().first_click());
}
