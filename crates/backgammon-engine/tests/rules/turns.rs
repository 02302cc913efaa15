//! A turn played one die at a time allows every legal play and no other.

use std::collections::BTreeSet;

use backgammon_engine::formats::position_id;
use backgammon_engine::rules::{IllegalMove, Turn};
use backgammon_engine::{Checkers, Dice, Position, Step};
use proptest::prelude::*;
use serde::Deserialize;

use crate::support::{position, seeded, shared};

fn turn(mine: &[u8], theirs: &[u8], first: u8, second: u8) -> Turn {
    Turn::new(position(mine, theirs), Dice::new(first, second).unwrap())
}

/// Every way to play `turn` to its end.
fn endings(turn: &Turn) -> Vec<Turn> {
    let steps = turn.legal_steps();
    assert_eq!(steps.is_empty(), turn.is_complete(), "{turn:?}");
    if steps.is_empty() {
        return vec![turn.clone()];
    }
    let onward = |&step: &Step| endings(&turn.after(step).unwrap());
    steps.iter().flat_map(onward).collect()
}

#[test]
#[ignore = "needs PARLOUR_SHARED"]
fn agrees_with_the_reference_plays() {
    #[derive(Deserialize)]
    struct Case {
        position: String,
        dice: Dice,
        results: BTreeSet<String>,
    }
    let path = shared("legal-moves.jsonl");
    let text = std::fs::read_to_string(path).unwrap();
    assert!(!text.is_empty());
    for line in text.lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let start = position_id::parse(&case.position).unwrap();
        let stepped: BTreeSet<String> = endings(&Turn::new(start, case.dice))
            .iter()
            .filter(|end| !end.steps().is_empty())
            .map(|end| position_id::write(&end.position().flipped()))
            .collect();
        assert_eq!(stepped, case.results, "{}", case.position);

        let plays = start.legal_plays(case.dice);
        let mut generated: Vec<_> = plays
            .iter()
            .map(|p| position_id::write(&p.result()))
            .collect();
        generated.sort();
        assert_eq!(generated, Vec::from_iter(case.results), "{}", case.position);
    }
}

type Steps = Vec<(u8, u8)>;

/// The rule book, word for word: every order of the dice, every checker.
fn plain_sequences(mine: Checkers, theirs: &Checkers, dice: &[u8]) -> Vec<(Steps, bool)> {
    let mut found = vec![(Steps::new(), mine[1..].iter().all(|&n| n == 0))];
    let Some((&die, later)) = dice.split_first() else {
        return found;
    };
    for from in (1..=25u8).filter(|&from| mine[usize::from(from)] > 0) {
        let is_behind = |point: u8| mine[usize::from(point) + 1..].iter().any(|&n| n > 0);
        let to = from.saturating_sub(die);
        let allowed = match to {
            _ if mine[25] > 0 && from != 25 => false,
            0 => !is_behind(6) && (from == die || !is_behind(from)),
            _ => theirs[usize::from(25 - to)] < 2,
        };
        if allowed {
            let mut after = mine;
            after[usize::from(from)] -= 1;
            after[usize::from(to)] += 1;
            let rest = plain_sequences(after, theirs, later).into_iter();
            found.extend(rest.map(|(steps, won)| ([vec![(from, die)], steps].concat(), won)));
        }
    }
    found
}

fn plain_plays(position: &Position, dice: Dice) -> BTreeSet<Steps> {
    let (high, low) = (dice.high(), dice.low());
    let orders = if high == low {
        vec![vec![high; 4]]
    } else {
        vec![vec![high, low], vec![low, high]]
    };
    let of_order = |dice: &Vec<u8>| plain_sequences(*position.mine(), position.theirs(), dice);
    let mut all: Vec<(Steps, bool)> = orders.iter().flat_map(of_order).collect();
    let most = all.iter().map(|(steps, _)| steps.len()).max().unwrap();
    all.retain(|(steps, won)| *won || steps.len() == most);
    if most == 1 && all.iter().any(|(steps, _)| steps[0].1 == high) {
        all.retain(|(steps, won)| *won || steps[0].1 == high);
    }
    // A short win is allowed only where it ends as the full play does, with no blot hit.
    let hits = |steps: &Steps| {
        let (from, die) = steps[0];
        from > die && position.theirs()[usize::from(25 + die - from)] == 1
    };
    if most == 2 && high != low && all.iter().any(|(steps, won)| *won && hits(steps)) {
        all.retain(|(steps, _)| steps.len() == most);
    }
    all.into_iter().map(|(steps, _)| steps).collect()
}

/// Boards with stacks, primes, checkers on the bar and late bear-offs.
fn positions() -> impl Strategy<Value = Position> {
    let side = prop_oneof![Just(6u8), Just(9), Just(25)]
        .prop_flat_map(|rear| prop::collection::vec((1..=rear, 1..=3usize), 1..8));
    (side.clone(), side).prop_filter_map("an impossible board", |(mine, theirs)| {
        let spread = |stacks: Vec<(u8, usize)>| -> Vec<u8> {
            let checkers = stacks.into_iter().flat_map(|(at, n)| vec![at; n]);
            checkers.take(15).collect()
        };
        let (mine, mut theirs) = (spread(mine), spread(theirs));
        theirs.retain(|at| !mine.contains(&(25 - at)));
        (!theirs.is_empty()).then(|| position(&mine, &theirs))
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn allows_the_same_steps_as_a_plain_generator(start in positions(), roll in 0..21usize) {
        let dice = Dice::ALL[roll];
        let pairs = |end: &Turn| end.steps().iter().map(|step| (step.from, step.die)).collect();
        let ours: BTreeSet<Steps> = endings(&Turn::new(start, dice)).iter().map(pairs).collect();
        prop_assert_eq!(ours, plain_plays(&start, dice));
    }

    #[test]
    fn backing_up_restores_the_exact_state(start in positions(), roll in 0..21usize) {
        let mut states = vec![Turn::new(start, Dice::ALL[roll])];
        while let Some(&step) = states.last().unwrap().legal_steps().last() {
            states.push(states.last().unwrap().after(step).unwrap());
        }
        let mut turn = states.pop().unwrap();
        while let Some(earlier) = states.pop() {
            prop_assert_eq!(turn.position().mine().iter().sum::<u8>(), 15);
            prop_assert_eq!(turn.position().theirs().iter().sum::<u8>(), 15);
            turn.back_up().unwrap();
            prop_assert_eq!(&turn, &earlier);
        }
        prop_assert_eq!(turn.back_up(), None);
    }
}

#[test]
fn an_illegal_move_gets_its_reason() {
    use IllegalMove::*;
    let opening = Turn::new(Position::START, Dice::new(5, 2).unwrap());
    let cases = [
        (&opening, 7, 5, NoChecker(7)),
        (&opening, 24, 19, Blocked(19)),
        (&opening, 8, 13, Backwards),
        (&opening, 13, 10, WrongDistance(3)),
        (&opening, 6, 0, NotAllHome),
        (&turn(&[25, 13], &[1], 5, 2), 13, 8, MustEnter),
        (&turn(&[5, 2], &[1], 6, 6), 2, 0, HigherPointFirst),
        // The 6 can be played only after 24/23.
        (&turn(&[24, 3], &[7, 7], 6, 1), 3, 2, MustPlayBoth),
        // Either die can be played, but the 11 point is closed.
        (&turn(&[20], &[14, 14], 6, 3), 20, 17, MustPlayLarger(6)),
    ];
    for (turn, from, to, reason) in cases {
        assert_eq!(turn.route(from, to), Err(reason), "{from}/{to}");
    }
    assert_eq!(opening.after(Step { from: 13, die: 3 }), Err(NoSuchDie(3)));
    assert_eq!(
        opening.after(Step { from: 200, die: 5 }),
        Err(NoChecker(200))
    );
}

#[test]
fn a_route_goes_round_blocks_and_blots() {
    let dice = |turn: Turn| -> Vec<u8> {
        let route = turn.route(24, 13).unwrap();
        route.iter().map(|step| step.die).collect()
    };
    assert_eq!(dice(turn(&[24], &[7, 7], 6, 5)), [5, 6]);
    assert_eq!(dice(turn(&[24], &[7], 6, 5)), [5, 6]);
    assert_eq!(dice(turn(&[24], &[6], 6, 5)), [6, 5]);
    assert_eq!(turn(&[24], &[7, 7], 2, 2).targets(24), [22, 20]);
}

#[test]
fn the_last_checker_may_come_off_with_one_die() {
    let mut turn = turn(&[3], &[1], 6, 1);
    turn.advance(&turn.route(3, 0).unwrap()).unwrap();
    assert_eq!(turn.steps().len(), 1);
    assert!(turn.is_complete());
}
