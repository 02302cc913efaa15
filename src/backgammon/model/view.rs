//! The scene that shows a match.

use backgammon_engine::rules::{Event, Phase, Side};
use backgammon_engine::{BAR, OFF};

use super::MatchState;
use super::scene::{DieFace, Scene, Slot, Spot};

/// The board as the people at this screen see it, with the checker on `selected` picked out.
pub fn scene(state: &MatchState, selected: Option<u8>) -> Scene {
    let mut scene = Scene::of_game(state.game());
    scene.near = state.near();
    let mover = state.game().on_roll().filter(|&side| state.is_local(side));
    scene.numbered_for = mover.unwrap_or(state.near());
    scene.dice = dice(state, scene.dice);
    if let (Phase::Move(side), Some(turn)) = (state.phase(), state.game().turn())
        && state.is_local(side)
    {
        scene.movable = vec![side];
        scene.selected = selected.map(|from| Spot::at(side, from));
        let targets = selected.map(|from| turn.targets(from)).unwrap_or_default();
        scene.targets = targets.into_iter().map(|to| Spot::at(side, to)).collect();
    }
    scene
}

/// Marks the die that shows `value`, and puts it first if the two lie together.
pub fn lead_with(scene: &mut Scene, value: u8) {
    if let [first, second] = &mut scene.dice[..]
        && first.side == second.side
        && second.value == value
    {
        std::mem::swap(first, second);
    }
    scene.leading_die = scene.dice.iter().position(|die| die.value == value);
}

/// Adds the direction of travel, and rings the checkers that can move.
pub fn add_guides(scene: &mut Scene, state: &MatchState) {
    scene.shows_direction = true;
    if let (&[side], Some(turn), None) = (&scene.movable[..], state.game().turn(), scene.selected) {
        let steps = turn.legal_steps();
        let can_move = |place: &u8| steps.iter().any(|step| step.from == *place);
        let places = (1..=BAR).filter(can_move);
        scene.playable = places.map(|place| Spot::at(side, place)).collect();
    }
}

/// Marks the play that was made last, unless it is the player's own.
pub fn mark_last_move(scene: &mut Scene, state: &MatchState) {
    let mut history = state.game().history().iter().rev();
    let last = history.find(|entry| matches!(entry.event, Event::Played { .. }));
    let Some(last) = last.filter(|entry| entry.side != scene.numbered_for) else {
        return;
    };
    // While that side is moving again, the marks would be of neither move.
    if state.game().on_roll() == Some(last.side) {
        return;
    }
    let (side, after) = (last.side, state.game().snapshot().board);
    for place in OFF..=BAR {
        let [before, after] = [last.board, after].map(|it| it.checkers(side)[usize::from(place)]);
        let slot = |below| Slot { side, place, below };
        scene.vacated.extend((after..before).map(slot));
        // One that has been hit since is no longer there.
        let standing = after.min(scene.count(side, place));
        scene.arrived.extend((before..standing).map(slot));
    }
}

/// The dice on the table, given those of the open turn.
fn dice(state: &MatchState, in_play: Vec<DieFace>) -> Vec<DieFace> {
    let fresh = |side, value| DieFace {
        value,
        used: false,
        side,
    };
    let sides = [state.near(), state.near().other()];
    let history = state.game().history();
    match (
        state.phase(),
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
            let waiting = if state.is_local(side) { 2 } else { 0 };
            [
                vec![fresh(side, 0); waiting],
                last_roll(state, side.other()),
            ]
            .concat()
        }
        _ => in_play,
    }
}

/// The dice that `side` has just played, which stay on show until the next roll.
fn last_roll(state: &MatchState, side: Side) -> Vec<DieFace> {
    match state.game().history().last().map(|entry| &entry.event) {
        Some(Event::Played { dice, .. }) => DieFace::roll(side, *dice, &[])[..2].to_vec(),
        _ => Vec::new(),
    }
}
