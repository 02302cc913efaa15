//! Finds the guesses and mistakes in a recording.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Move;
use crate::recording::Kind;
use crate::solver::{Judgement, Odds, Verdict};
use crate::{Action, Cell, Game, Recording, Status};

/// A move that was not certainly safe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doubt {
    pub at: Move,
    pub judgement: Judgement,
}

/// Every move that is proved to be a guess or a mistake, in order. Stops early once `cancelled`.
pub fn doubts(recording: &Recording, cancelled: &AtomicBool) -> Vec<Doubt> {
    let mut game = Game::new(recording.setup.spec);
    // A safe cell stays safe as more is shown, so most moves need no solver.
    let mut safe = HashSet::new();
    let mut doubts = Vec::new();
    let events = recording.events.iter().enumerate();
    for (place, event) in events.take_while(|_| !cancelled.load(Ordering::Relaxed)) {
        match event.kind {
            Kind::Play(action) => {
                let at = Move {
                    event: place,
                    ms: event.ms,
                };
                doubts.extend(
                    judge(&game, action, &mut safe, cancelled)
                        .map(|judgement| Doubt { at, judgement }),
                );
            }
            Kind::Undo => safe.clear(),
            _ => {}
        }
        // As in playback, mines that contradict the board stay unlaid.
        let _ = event.kind.apply(&mut game);
    }
    doubts
}

fn judge(
    game: &Game,
    action: Action,
    safe: &mut HashSet<Cell>,
    cancelled: &AtomicBool,
) -> Option<Judgement> {
    let targets = game.targets(action);
    if game.status() == Status::Ready || targets.iter().all(|cell| safe.contains(cell)) {
        return None;
    }
    let odds = Odds::cancellable(&game.position(), cancelled)?.ok()?;
    *safe = odds
        .safe_cells()
        .take_while(|_| !cancelled.load(Ordering::Relaxed))
        .collect();
    odds.judge(&targets)
        .filter(|judgement| match judgement.verdict {
            Verdict::Safe => false,
            Verdict::Mistake => true,
            Verdict::ForcedGuess | Verdict::NeedlessGuess => judgement.exact,
        })
}
