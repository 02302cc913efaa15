//! The performance rating.

use std::ops::ControlFlow;

use backgammon_engine::analysis::Depth;
use backgammon_engine::formats::{ids, notation};
use backgammon_engine::performance::{Grade, Performance};
use backgammon_engine::review::Review;
use backgammon_engine::rules::{Action, Match, Side};

const START: &str = "-b----E-C---eE---c-e----B-";

/// White's performance and all that the review says it lost, after one roll or play.
fn rate(board: &str, dice: &str, moves: &str) -> (Performance, f32) {
    let setup = ids::parse(&format!("XGID={board}:0:0:1:00:0:0:0:0:9")).unwrap();
    let mut play = Match::from_setup(setup).unwrap();
    let roll = Action::Roll(notation::parse_dice(dice).unwrap());
    play.apply(Side::White, roll).unwrap();
    let steps = notation::parse(play.game().turn().unwrap(), moves).unwrap();
    play.apply(Side::White, Action::Play(steps)).unwrap();
    let review = Review::of(&play, Depth::OnePly, |_, _| ControlFlow::Continue(())).unwrap();
    let loss = review.summary.white.overall().loss;
    (Performance::of_match(&play, &review).white, loss)
}

#[test]
fn the_rating_is_500_times_the_mean_loss() {
    let (best, _) = rate(START, "31", "8/5 6/5");
    assert_eq!(
        (best.rating(), best.grade()),
        (Some(0.0), Some(Grade::WorldChampion))
    );
    let (mut worst, loss) = rate(START, "31", "6/2");
    assert!(loss > 0.1);
    assert_eq!(
        (worst.rating(), worst.grade()),
        (Some(500.0 * loss), Some(Grade::Distracted))
    );
    worst += best;
    assert_eq!(worst.checker_rating(), Some(250.0 * loss));
}

#[test]
fn obvious_decisions_do_not_count() {
    assert_eq!(rate(START, "31", "8/5 6/5").0.cube_rating(), None);
    // Black needs one roll, and White has a dozen ways to lose alike.
    let (lost, _) = rate("--BBBBB-----------------a-", "21", "6/4 6/5");
    assert_eq!((lost.decisions(), lost.grade()), (0, None));
}

#[test]
fn a_missed_double_counts_against_the_cube() {
    // White is far enough ahead in the race that Black should pass.
    let (missed, loss) = rate("---BBBB------------cccb---", "65", "6/off 5/off");
    assert!(loss > 0.01);
    assert_eq!(missed.cube_rating(), Some(500.0 * loss));
}

#[test]
fn a_grade_begins_at_its_bound() {
    let grades = [4.99, 5.0, 12.5, 29.9].map(Grade::of);
    assert_eq!(
        grades,
        [
            Grade::WorldClass,
            Grade::Expert,
            Grade::Intermediate,
            Grade::Beginner
        ]
    );
}
