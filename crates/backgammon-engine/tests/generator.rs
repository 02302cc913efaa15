//! The move generator against a slow and plain one, and the net's shortcuts against
//! the long way round.

use std::collections::HashSet;

use backgammon_engine::eval::{self, Fork};
use backgammon_engine::net::Weights;
use backgammon_engine::{Checkers, Dice, Position};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Board = [Checkers; 2];

fn plain_step([mut mine, mut theirs]: Board, from: usize, die: usize) -> Option<Board> {
    let any_from = |place: usize| mine[place..].iter().any(|&count| count > 0);
    let to = from.saturating_sub(die);
    let may_land = if to > 0 {
        theirs[25 - to] < 2
    } else {
        !any_from(7) && (from == die || !any_from(from + 1))
    };
    if mine[from] == 0 || (mine[25] > 0 && from != 25) || !may_land {
        return None;
    }
    mine[from] -= 1;
    mine[to] += 1;
    if to > 0 {
        theirs[25] += std::mem::take(&mut theirs[25 - to]);
    }
    Some([mine, theirs])
}

/// Tries everything, and keeps the boards that use the most dice, then the most pips.
fn plain_results(board: Board, a: usize, b: usize) -> HashSet<Board> {
    let orders = if a == b {
        vec![vec![a; 4]]
    } else {
        vec![vec![a, b], vec![b, a]]
    };
    let mut ends = Vec::new();
    for order in orders {
        let (mut boards, mut pips) = (HashSet::from([board]), 0);
        for (used, die) in order.into_iter().enumerate() {
            let steps =
                |&board: &Board| (1..=25).filter_map(move |from| plain_step(board, from, die));
            boards = boards.iter().flat_map(steps).collect();
            pips += die;
            ends.extend(boards.iter().map(|&board| ((used, pips), board)));
        }
    }
    let most = ends.iter().map(|&(use_of_dice, _)| use_of_dice).max();
    ends.into_iter()
        .filter(|&(use_of_dice, _)| Some(use_of_dice) == most)
        .map(|(_, board)| board)
        .collect()
}

/// Boards with stacks, blots, checkers on the bar and bear-offs with contact.
fn positions() -> impl Strategy<Value = Position> {
    let side = || {
        prop_oneof![Just(6_usize), Just(8), Just(25)]
            .prop_flat_map(|rearmost| prop::collection::vec((1..=rearmost, 1..=3_u8), 1..10))
    };
    (side(), side(), 0..=2_u8).prop_filter_map("an impossible board", |(mine, theirs, on_bar)| {
        let mut board = [[0; 26]; 2];
        board[1][25] = on_bar;
        for (side, stacks) in [mine, theirs].into_iter().enumerate() {
            for (place, count) in stacks {
                if place == 25 || board[1 - side][25 - place] == 0 {
                    board[side][place] += count.min(15 - board[side].iter().sum::<u8>());
                }
            }
        }
        Position::new(board[0], board[1])
            .ok()
            .filter(|position| !position.is_over())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_legal_play_is_found_once_and_no_other(position in positions()) {
        for dice in Dice::ALL {
            let plays = position.legal_plays(dice);
            let found: HashSet<Board> = plays.iter().map(|play| (*play.after()).into()).collect();
            prop_assert_eq!(found.len(), plays.len(), "{} has a repeat", dice);
            prop_assert_eq!(found, plain_results(position.into(), dice.first().into(), dice.second().into()), "{}", dice);
            for play in plays {
                let stepped = play.steps().iter().try_fold(position, |position, &step| position.step(step));
                prop_assert_eq!(stepped.as_ref(), Some(play.after()));
            }
        }
    }

    #[test]
    fn updating_the_net_equals_reading_the_board_afresh(position in positions(), roll in 0..21_usize) {
        let fork = Fork::new(Weights::embedded(), &position);
        for play in position.legal_plays(Dice::ALL[roll]) {
            let (updated, afresh) = (fork.judge(&play), eval::evaluate(Weights::embedded(), &play.result()).flipped());
            prop_assert!(updated.0.iter().zip(afresh.0).all(|(a, b)| (a - b).abs() < 1e-3), "{:?} {:?}", updated, afresh);
            prop_assert!((updated.0.iter().sum::<f32>() - 1.0).abs() < 1e-4);
        }
    }
}
