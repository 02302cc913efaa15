//! How few clicks a match takes, and what plays itself.

use backgammon_engine::analysis::{self, CubeAnalysis, Depth};
use backgammon_engine::rules::{Action, Event, Phase, Rules, Side, Turn};
use backgammon_engine::{BAR, Position};
use backgammon_net::{Address, Reach};
use gio::prelude::*;

use super::automatic::Chore;
use super::clicks::{Hand, Intent};
use super::scene::{Input, Spot};
use super::tests::with_model;
use super::*;
use crate::testing::{run, until};

/// The fewest clicks on the board that lead to `goal`, with no dragging.
fn clicks_to(hand: &Hand, goal: &Position) -> Option<Vec<Spot>> {
    if hand.turn.is_complete() {
        return (hand.turn.position() == goal).then(Vec::new);
    }
    let follow = |spot| {
        let (mut turn, mut is_swapped) = (hand.turn.clone(), hand.is_swapped);
        match hand.click(spot) {
            Intent::Move(steps) => turn.advance(&steps).unwrap(),
            Intent::SwapDice if !is_swapped => is_swapped = true,
            _ => return None,
        }
        let next = Hand {
            turn: &turn,
            is_swapped,
            ..*hand
        };
        Some([vec![spot], clicks_to(&next, goal)?].concat())
    };
    let places = (1..=BAR).map(|place| Spot::at(hand.side, place));
    let ways = places.chain([Spot::Die(0)]).filter_map(follow);
    ways.min_by_key(Vec::len)
}

/// Makes the engine's choice of what is awaited, and says how many clicks that took.
fn click_through(seat: &Seat, state: &MatchState) -> usize {
    let cube = CubeAnalysis::of_game(state.game(), Depth::ZeroPly);
    match (state.phase(), state.game().turn()) {
        (Phase::Move(side), Some(turn)) => {
            let best = analysis::hint(state.game(), Depth::ZeroPly)[0];
            let spots = clicks_to(&seat.hand(turn, side, &[]), best.play.after()).unwrap();
            for &spot in spots.iter().chain([&Spot::Die(0)]) {
                seat.point(Input::Click(spot));
            }
            return spots.len() + 1;
        }
        (Phase::Roll(_), _) if cube.is_some_and(|it| it.should_double()) => {
            seat.point(Input::Click(Spot::Cube))
        }
        (Phase::Doubled(_), _) => seat.answer_offer(cube.unwrap().should_take()),
        (Phase::Resigning(_), _) => seat.answer_offer(true),
        (Phase::Over, _) => seat.next_game(),
        _ => seat.point(Input::Click(Spot::Felt)),
    }
    1
}

/// Every click is counted, and no offer to play for the player is taken up.
#[test]
fn a_match_on_the_defaults_takes_at_most_four_clicks_a_turn() {
    with_model(
        async |Model {
                   session,
                   seat,
                   automatic,
                   ..
               },
               _| {
            session.settings().reset("match-length");
            for seed in ["1", "2", "3"] {
                session.replace(session.settings().new_match().seeded(seed));
                let mut clicks = 0;
                while session.state().play().winner().is_none() {
                    let state = session.state().clone();
                    let is_own = state.phase().actor().is_none_or(|it| state.is_local(it));
                    if is_own && automatic.chore().is_none() {
                        clicks += click_through(&seat, &state);
                    }
                    until(|| *session.state() != state).await;
                }
                let state = session.state();
                let entries = state.play().games().iter().flat_map(|game| game.history());
                let turns = entries
                    .filter(|it| {
                        state.is_local(it.side) && matches!(it.event, Event::Played { .. })
                    })
                    .count();
                println!("seed {seed}: {clicks} clicks in {turns} turns");
                assert!(turns > 0 && clicks <= 4 * turns);
            }
        },
    );
}

fn set_up(model: &Model, id: &str) {
    let state = storage::from_id(&format!("XGID={id}:10")).unwrap();
    model.session.replace(state.seeded("1"));
}

#[test]
fn what_leaves_no_choice_plays_itself_unless_turned_off() {
    let cases = [
        (
            "auto-roll",
            "-b----E-C---eE---c-e----B-:1:-1:1:00:0:0:0:0",
            Chore::Roll,
        ),
        (
            "auto-roll",
            "-b----E-C---eE---c-e----B-:0:0:1:00:4:3:0:5",
            Chore::Roll,
        ),
        (
            "skip-closed-out",
            "------N------------bbbbbbA:0:0:1:00:0:0:0:0",
            Chore::Roll,
        ),
        (
            "forced-moves",
            "-------------A-----e------:0:0:1:21:0:0:0:0",
            Chore::ForcedStep,
        ),
    ];
    with_model(async |model, _| {
        let settings = model.session.settings();
        for (key, id, chore) in cases {
            settings.set_boolean(key, false).unwrap();
            set_up(&model, id);
            assert_eq!(model.automatic.chore(), None, "{id}");
            settings.set_boolean(key, true).unwrap();
            assert_eq!(model.automatic.chore(), Some(chore), "{id}");
            until(|| match key {
                "auto-roll" => model.session.state().phase() == Phase::Move(Side::White),
                _ => !words::moves(model.session.state().game()).is_empty(),
            })
            .await;
        }
    });
}

#[test]
fn a_race_is_played_out_on_request() {
    with_model(async |model, _| {
        model.welcome.close();
        let offer = async |id| {
            set_up(&model, id);
            until(|| model.automatic.can_play_out()).await;
            card::current(&model).unwrap().buttons[0].label.clone()
        };
        let (level, decided) = (
            "----BBB------------bbb----:0:0:1:00:0:0:0:1",
            "-BBB--------o-------------:0:0:1:00:0:0:0:0",
        );
        for (id, label) in [(level, "Bear Off for Me"), (decided, "Finish for Me")] {
            assert_eq!(offer(id).await, label);
            model.automatic.toggle();
            until(|| model.session.over()).await;
        }
        let settings = model.session.settings();
        settings.set_boolean("offer-finish", false).unwrap();
        assert_eq!(offer(decided).await, "Bear Off for Me");
        settings.set_boolean("offer-bear-off", false).unwrap();
        until(|| card::current(&model).is_none()).await;
    });
}

#[test]
fn the_reply_stays_marked_while_the_player_moves() {
    with_model(async |model, _| {
        let Model { session, seat, .. } = &model;
        set_up(&model, "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:1");
        assert_eq!(model.scene().playable, [6, 8, 13, 24].map(Spot::Point));
        seat.point(Input::Click(Spot::Point(5)));
        seat.commit(Action::EndTurn);
        until(|| session.state().phase() == Phase::Move(Side::White)).await;
        let step = session
            .state()
            .game()
            .turn()
            .map(Turn::legal_steps)
            .unwrap()[0];
        seat.play(Action::Move(vec![step]));

        let scene = model.scene();
        let pips = |slots: &[scene::Slot]| slots.iter().map(|it| u32::from(it.place)).sum::<u32>();
        let travelled = 167 - session.state().game().snapshot().board.pips(Side::Black);
        assert_eq!(pips(&scene.vacated) - pips(&scene.arrived), travelled);
        session.settings().set_boolean("last-move", false).unwrap();
        assert_eq!(model.scene().vacated, []);
    });
}

#[test]
fn two_machines_roll_by_themselves_and_make_no_offers() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    run(async {
        let host = trouble_tests::open(folders[0].path()).await;
        let guest = trouble_tests::open(folders[1].path()).await;
        let models = [&host, &guest];
        for model in models {
            let settings = model.session.settings();
            settings.set_string("animation", "instant").unwrap();
        }
        let hosting = host
            .network
            .host(Reach::ThisMachine, "Ann", Rules::match_to(1));
        let invitation = hosting.unwrap();
        let address = Address::parse(&invitation.addresses[0].to_string()).unwrap();
        guest.network.join(address, invitation.code, "Bo");
        until(|| models.iter().all(|it| !it.session.local())).await;

        let play = |model: &Model| model.session.state().play().clone();
        while !host.session.over() {
            let before = play(&host);
            for model in models {
                assert!(!model.automatic.can_play_out());
                let state = model.session.state().clone();
                match state.phase() {
                    Phase::Opening if state.is_local(Side::White) => model.seat.roll(),
                    Phase::Move(side)
                        if state.is_local(side) && model.automatic.chore().is_none() =>
                    {
                        let best = analysis::hint(state.game(), Depth::ZeroPly)[0];
                        model.seat.play(Action::Play(best.play.steps().to_vec()));
                    }
                    _ => {}
                }
            }
            until(|| play(&host) != before && play(&host) == play(&guest)).await;
        }
        models.into_iter().for_each(Model::close);
    });
}
