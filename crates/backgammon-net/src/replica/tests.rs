//! Two replicas, with their messages delivered by hand.

use backgammon_engine::Win;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::*;

const GUEST: Side = HOST.other();
const ROLL: Action = Action::Roll(Dice::ALL[0]);

fn replicas() -> PerSide<Replica> {
    PerSide::from_fn(|side| Replica::new(Rules::MONEY, PerSide::default(), side))
}

/// Hands `to` its next message, if there is one.
fn deliver(replicas: &mut PerSide<Replica>, to: Side) -> bool {
    let next = replicas[to.other()]
        .sent()
        .get(replicas[to].received())
        .cloned();
    next.map(|message| replicas[to].receive(message).unwrap())
        .is_some()
}

fn deliver_all(replicas: &mut PerSide<Replica>) {
    while deliver(replicas, HOST) || deliver(replicas, GUEST) {}
}

#[test]
fn the_copies_agree_however_requests_cross_and_sides_restart() {
    for seed in 0..300 {
        let mut random = StdRng::seed_from_u64(seed);
        let mut replicas = replicas();
        for _ in 0..150 {
            let side = Side::BOTH[random.random_range(0..2)];
            let turn = replicas[side].play.game().turn();
            let step = turn.and_then(|turn| turn.legal_steps().pop());
            let action = match random.random_range(0..24) {
                0 => Action::Forfeit,
                1 => Action::Resign(Win::Single),
                2 => Action::AcceptResignation,
                3 | 4 => Action::DeclineResignation,
                5 => Action::Double,
                6 => Action::Take,
                7 | 8 => Action::NextGame,
                9..12 => ROLL,
                12..17 => step.map_or(Action::EndTurn, |step| Action::Move(vec![step])),
                _ => {
                    deliver(&mut replicas, side);
                    continue;
                }
            };
            replicas[side].request(action);
            if random.random_ratio(1, 20) {
                let stored = serde_json::to_vec(replicas[side].state()).unwrap();
                let state = serde_json::from_slice(&stored).unwrap();
                replicas[side] = Replica::restore(state, side).unwrap();
            }
        }
        deliver_all(&mut replicas);
        assert_eq!(replicas.white.play, replicas.black.play, "seed {seed}");
    }
}

#[test]
fn a_forfeit_out_of_turn_needs_nothing_from_the_other_player() {
    let mut replicas = replicas();
    replicas[GUEST].request(Action::Forfeit);
    deliver_all(&mut replicas);
    assert_eq!(replicas[GUEST].play.score(), PerSide::new(3, 0));
}

#[test]
fn both_asking_for_the_opening_roll_makes_one_roll() {
    for _ in 0..100 {
        let mut replicas = replicas();
        Side::BOTH
            .into_iter()
            .for_each(|side| replicas[side].request(ROLL));
        deliver_all(&mut replicas);
        assert_eq!(replicas[GUEST].play.game().history().len(), 1);
    }
}

#[test]
fn a_roll_depends_on_each_sides_share() {
    let secret = Nonce::from_phrase("always the same");
    let mut rolls = std::collections::HashSet::new();
    for _ in 0..20 {
        let mut guest = Replica::new(Rules::MONEY, PerSide::default(), GUEST);
        guest
            .receive(Message::Commit(commitment_to(&secret)))
            .unwrap();
        guest.receive(Message::Reveal(secret.clone())).unwrap();
        rolls.insert(guest.play.game().history()[0].event.thrown());
    }
    assert!(rolls.len() > 1);
}

#[test]
fn cheating_is_noticed_and_changes_nothing() {
    let commit = || Message::Commit(commitment_to(&random_nonce()));
    let own_dice = Action::OpeningRoll(PerSide::new(6, 1));
    let cases = [
        (vec![Message::Act(own_dice)], Fault::FalseDice),
        (
            vec![commit(), Message::Reveal(random_nonce())],
            Fault::FalseDice,
        ),
        (vec![commit(), commit()], Fault::IllegalMove),
        (
            vec![commit(), Message::Act(Action::Resign(Win::Single))],
            Fault::IllegalMove,
        ),
        (vec![Message::Act(Action::Double)], Fault::IllegalMove),
        (vec![Message::Grant], Fault::IllegalMove),
        (vec![Message::Share(random_nonce())], Fault::Garbage),
    ];
    for (messages, fault) in cases {
        let mut guest = Replica::new(Rules::MONEY, PerSide::default(), GUEST);
        let result = messages
            .into_iter()
            .try_for_each(|message| guest.receive(message));
        assert_eq!(result, Err(fault));
        assert_eq!(guest.play, Match::new(Rules::MONEY));
    }
}
