//! Two tables, with their messages delivered by hand.

use backgammon_engine::Win;
use backgammon_engine::rules::{PerSide, Rules};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::*;

const GUEST: Side = HOST.other();
const ROLL: Action = Action::Roll(Dice::ALL[0]);

fn tables() -> PerSide<Table> {
    PerSide::from_fn(|side| Table::new(Match::new(Rules::MONEY), side))
}

/// Hands `to` its next message, if there is one.
fn deliver(tables: &mut PerSide<Table>, to: Side) -> bool {
    let next = tables[to.other()]
        .sent()
        .get(tables[to].received())
        .cloned();
    next.map(|message| tables[to].receive(message).unwrap())
        .is_some()
}

fn deliver_all(tables: &mut PerSide<Table>) {
    while deliver(tables, HOST) || deliver(tables, GUEST) {}
}

#[test]
fn the_copies_agree_however_requests_cross() {
    for seed in 0..300 {
        let mut random = StdRng::seed_from_u64(seed);
        let mut tables = tables();
        for _ in 0..150 {
            let side = Side::BOTH[random.random_range(0..2)];
            let turn = tables[side].play.game().turn();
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
                    deliver(&mut tables, side);
                    continue;
                }
            };
            tables[side].request(action);
        }
        deliver_all(&mut tables);
        assert_eq!(tables.white.play, tables.black.play, "seed {seed}");
    }
}

#[test]
fn a_forfeit_out_of_turn_needs_nothing_from_the_other_player() {
    let mut tables = tables();
    tables[GUEST].request(Action::Forfeit);
    deliver_all(&mut tables);
    assert_eq!(tables[GUEST].play.score(), PerSide::new(3, 0));
}

#[test]
fn both_asking_for_the_opening_roll_makes_one_roll() {
    for _ in 0..100 {
        let mut tables = tables();
        Side::BOTH
            .into_iter()
            .for_each(|side| tables[side].request(ROLL));
        deliver_all(&mut tables);
        assert_eq!(tables[GUEST].play.game().history().len(), 1);
    }
}

#[test]
fn a_roll_depends_on_each_sides_share() {
    let secret = Nonce::from_phrase("always the same");
    let mut rolls = std::collections::HashSet::new();
    for _ in 0..20 {
        let mut guest = Table::new(Match::new(Rules::MONEY), GUEST);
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
        let mut guest = Table::new(Match::new(Rules::MONEY), GUEST);
        let result = messages
            .into_iter()
            .try_for_each(|message| guest.receive(message));
        assert_eq!(result, Err(fault));
        assert_eq!(guest.play, Match::new(Rules::MONEY));
    }
}
