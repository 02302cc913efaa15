//! The scene that shows a session.

use backgammon_engine::rules::{Event, Phase, Side};

use super::Session;
use crate::board::{DieFace, Scene, Spot};

/// The board as the people at this screen see it, with the checker on `selected` picked out.
pub fn scene(session: &Session, selected: Option<u8>) -> Scene {
    let mut scene = Scene::of_game(session.game());
    scene.near = session.near();
    let mover = session
        .game()
        .on_roll()
        .filter(|&side| session.is_local(side));
    scene.numbered_for = mover.unwrap_or(session.near());
    scene.dice = dice(session, scene.dice);
    if let (Phase::Move(side), Some(turn)) = (session.phase(), session.game().turn())
        && session.is_local(side)
    {
        scene.movable = vec![side];
        scene.selected = selected.map(|from| Spot::at(side, from));
        let targets = selected.map(|from| turn.targets(from)).unwrap_or_default();
        scene.targets = targets.into_iter().map(|to| Spot::at(side, to)).collect();
    }
    scene
}

/// The dice on the table, given those of the open turn.
fn dice(session: &Session, in_play: Vec<DieFace>) -> Vec<DieFace> {
    let fresh = |side, value| DieFace {
        value,
        used: false,
        side,
    };
    let sides = [session.near(), session.near().other()];
    let history = session.game().history();
    match (
        session.phase(),
        history.last().map(|entry| (entry.side, &entry.event)),
    ) {
        // The opening dice stay where each side threw its own.
        (_, Some((_, Event::OpeningRoll { dice, .. }))) => {
            let is_used = |value| in_play.iter().any(|die| die.value == value && die.used);
            sides
                .map(|side| DieFace {
                    used: is_used(dice[side]),
                    ..fresh(side, dice[side])
                })
                .to_vec()
        }
        (Phase::Opening, _) => sides.map(|side| fresh(side, 0)).to_vec(),
        (Phase::Roll(side), _) => {
            let waiting = if session.is_local(side) { 2 } else { 0 };
            [
                vec![fresh(side, 0); waiting],
                last_roll(session, side.other()),
            ]
            .concat()
        }
        _ => in_play,
    }
}

/// The dice that `side` has just played, which stay on show until the next roll.
fn last_roll(session: &Session, side: Side) -> Vec<DieFace> {
    match session.game().history().last().map(|entry| &entry.event) {
        Some(Event::Played { dice, .. }) => DieFace::roll(side, *dice, &[])[..2].to_vec(),
        _ => Vec::new(),
    }
}
