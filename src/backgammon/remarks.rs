//! When the computer has something to say.

use backgammon_engine::Win;
use backgammon_engine::rules::{Entry, Event};

use crate::customise::messages::{self, Cue};
use crate::session::Session;

/// The lowest doubles that the computer finds suspicious.
const LUCKY_DOUBLES: u8 = 5;

/// The occasion for a remark that `entry`, the latest in the session, gives. Everyday events
/// count only when the computer feels `chatty`.
pub fn cue(session: &Session, entry: &Entry, chatty: bool) -> Option<Cue> {
    if let Some(outcome) = session.game().outcome() {
        return Some(match outcome.win {
            _ if !session.is_computer(outcome.winner) => messages::LOSES,
            _ if session.play().winner().is_some() => messages::WINS_TOURNAMENT,
            Win::Single => messages::WINS,
            Win::Gammon | Win::Backgammon => messages::WINS_GAMMON,
        });
    }
    let own = session.is_computer(entry.side);
    let is_first = session.play().games().len() == 1 && session.game().history().len() == 1;
    match &entry.event {
        Event::OpeningRoll { .. } if is_first => Some(messages::GREETING),
        Event::Doubled if own => Some(messages::DOUBLES),
        Event::Took if own => Some(messages::TAKES),
        Event::DeclinedResignation if own => Some(messages::PLAYS_ON),
        _ if !chatty => None,
        Event::Rolled(dice) if !own && dice.is_double() && dice.high() >= LUCKY_DOUBLES => session
            .game()
            .turn()
            .filter(|turn| !turn.is_complete())
            .map(|_| messages::PLAYER_LUCKY),
        Event::Played { steps, .. } if steps.is_empty() && !own => Some(messages::PLAYER_STUCK),
        Event::Played { steps, .. } => {
            let before = entry.board.position(entry.side);
            let hit = steps.iter().any(|&step| before.hits(step));
            hit.then_some(if own {
                messages::HITS
            } else {
                messages::IS_HIT
            })
        }
        _ => None,
    }
}
