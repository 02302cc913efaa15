//! Why a game was lost.

use std::sync::atomic::AtomicBool;

use super::{Judgement, Verdict, flags, game_before, judge};
use crate::playback::Move;
use crate::recording::Kind;
use crate::solver::{self, Hint, Odds, Proof, Technique};
use crate::{Action, Cell, Change, Face, Game, Mark, Position, Recording, Status};

/// From bad luck to bad play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cause {
    ForcedGuess,
    PoorGuess,
    NeedlessGuess,
    WrongFlag,
    Mistake,
}

/// A flag on a safe cell, which made a number look as if it had all its mines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WrongFlag {
    pub cell: Cell,
    /// The number that it made look complete.
    pub number: Cell,
    pub placed: Move,
    /// The chance, at that time, that the cell was a mine.
    pub chance: f64,
}

/// The move that lost a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loss {
    pub at: Move,
    /// What the player saw before it.
    pub position: Position,
    /// On the riskiest of the mines that it opened.
    pub judgement: Judgement,
    pub wrong_flag: Option<WrongFlag>,
    /// What would have shown the mine or, after a needless guess, a safe cell.
    pub missed: Option<Technique>,
}

impl Loss {
    /// `None` unless `recording` ends lost, or soon after `cancel` is set.
    pub fn of(recording: &Recording, cancel: &AtomicBool) -> Option<Self> {
        let mut end = Game::new(recording.setup.spec);
        let mut fatal = None;
        for (event, happened) in recording.events.iter().enumerate() {
            if let (Ok(Change::Opened(_)), Kind::Play(action)) =
                (happened.kind.apply(&mut end), &happened.kind)
            {
                fatal = Some((event, *action));
            }
        }
        let (event, action) = fatal.filter(|_| end.status() == Status::Lost)?;
        let game = game_before(recording, event);
        let hit = game.targets(action).into_iter();
        let hit = hit.filter(|&cell| end.face(cell) == Face::Exploded);
        let judged = hit.map(|cell| judge(&recording.setup, &game, Action::Reveal(cell), cancel));
        let judgement = judge::riskiest(&judged.collect::<Option<Vec<_>>>()?)?;
        let (position, flags, cell) = (game.position(), flags(&game), judgement.cell);
        let proof = match judgement.verdict {
            Verdict::Mistake => solver::prove(&position, &flags, cell, cancel),
            Verdict::NeedlessGuess => {
                match solver::hint_cancellable(&position, &flags, cell, cancel)? {
                    Ok(Hint::Safe { groundwork, last }) => Some(Proof { groundwork, last }),
                    _ => None,
                }
            }
            _ => None,
        };
        Some(Self {
            at: move_at(recording, event),
            wrong_flag: misleading_flag(&game, &end, action, cell)
                .and_then(|found| trace(recording, found, cancel)),
            missed: proof.as_ref().map(Proof::technique),
            position,
            judgement,
        })
    }

    pub fn cause(&self) -> Cause {
        match self.judgement.verdict {
            // A flag is one way to take a guess that has to be taken.
            Verdict::ForcedGuess | Verdict::Safe => Cause::ForcedGuess,
            Verdict::PoorGuess => Cause::PoorGuess,
            _ if self.wrong_flag.is_some() => Cause::WrongFlag,
            Verdict::NeedlessGuess => Cause::NeedlessGuess,
            Verdict::Mistake => Cause::Mistake,
        }
    }
}

fn move_at(recording: &Recording, event: usize) -> Move {
    let ms = recording.events[event].ms;
    Move { event, ms }
}

/// A wrong flag, and the number beside `hit` that it completed.
fn misleading_flag(game: &Game, end: &Game, action: Action, hit: Cell) -> Option<[Cell; 2]> {
    let size = game.size();
    let mut numbers = [action.cell()].into_iter().chain(size.neighbours(hit));
    numbers.find_map(|number| {
        let is_complete = game.targets(Action::Chord(number)).contains(&hit);
        let flag = size
            .neighbours(number)
            .find(|&cell| end.face(cell) == Face::WrongFlag)?;
        is_complete.then_some([flag, number])
    })
}

fn trace(
    recording: &Recording,
    [cell, number]: [Cell; 2],
    cancel: &AtomicBool,
) -> Option<WrongFlag> {
    let (mut game, mut placed) = (Game::new(recording.setup.spec), None);
    for (event, happened) in recording.events.iter().enumerate() {
        if happened.kind.apply(&mut game) == Ok(Change::Marked(Mark::Flag))
            && happened.kind == Kind::Play(Action::Mark(cell, Mark::Flag))
        {
            placed = Some(event);
        }
    }
    let then = game_before(recording, placed?).position();
    Some(WrongFlag {
        cell,
        number,
        placed: move_at(recording, placed?),
        chance: Odds::cancellable(&then, cancel)?.ok()?.risk(cell)?,
    })
}
