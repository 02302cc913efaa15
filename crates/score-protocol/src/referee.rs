//! Decides whether a recorded game is a win that counts, by playing it again.

use std::sync::atomic::AtomicBool;

use mines_engine::dealer::{self, DealError};
use mines_engine::recording::{DecodeError, Kind};
use mines_engine::{Change, Game, Level, Origin, Recording, Setup, Status};

use crate::{Leaderboard, Refusal};

/// The most 3BV that a person clears in a second, the free first click aside.
pub const MAX_BBBV_PER_SECOND: u32 = 15;

/// The most moves that change the board within any one second.
pub const MAX_MOVES_PER_SECOND: usize = 25;

const SECOND_MS: u32 = 1000;

/// A game that counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    /// Where it is listed.
    pub table: Leaderboard,
    /// What its board was dealt from.
    pub seed: u64,
    /// From the first open cell to the last.
    pub time_ms: u32,
    /// The board's 3BV.
    pub bbbv: u32,
}

/// The lowest 3BV that counts on a level, if the level has a table.
pub fn bbbv_floor(level: Level) -> Option<u32> {
    match level {
        Level::Easy => Some(2),
        Level::Normal => Some(30),
        Level::Expert => Some(100),
        Level::Pocket => None,
    }
}

/// The server's verdict on an encoded recording. It may run the solver.
pub fn judge(bytes: &[u8]) -> Result<Win, Refusal> {
    let recording = Recording::from_bytes(bytes).map_err(|error| match error {
        DecodeError::Newer(_) => Refusal::NewerVersion,
        _ => Refusal::BadRecording,
    })?;
    let win = screen(&recording)?;
    check_deals(&recording)?;
    Ok(win)
}

/// Every check of [`judge`] but that of the mines, which makes it quick.
pub fn screen(recording: &Recording) -> Result<Win, Refusal> {
    let setup = &recording.setup;
    let level = setup.spec.level().ok_or(Refusal::NotStandard)?;
    let floor = bbbv_floor(level).ok_or(Refusal::NotStandard)?;
    let table = table(setup, level)?;
    if recording.was_helped() {
        return Err(Refusal::Helped);
    }
    if recording.was_paused() {
        return Err(Refusal::Paused);
    }

    let (move_times, bbbv) = replay(recording)?;
    // The Board of the Day is as simple for one player as for the next.
    if bbbv < floor && matches!(table, Leaderboard::Level(..)) {
        return Err(Refusal::TooSimple);
    }
    let time_ms = move_times[move_times.len() - 1] - move_times[0];
    let in_a_burst = |times: &[u32]| times[MAX_MOVES_PER_SECOND] - times[0] < SECOND_MS;
    if time_ms < (bbbv - 1) * SECOND_MS / MAX_BBBV_PER_SECOND
        || move_times.windows(MAX_MOVES_PER_SECOND + 1).any(in_a_burst)
    {
        return Err(Refusal::TooFast);
    }
    Ok(Win {
        table,
        seed: setup.seed,
        time_ms,
        bbbv,
    })
}

fn table(setup: &Setup, level: Level) -> Result<Leaderboard, Refusal> {
    match setup.origin {
        _ if setup.generator > Setup::GENERATOR => Err(Refusal::NewerVersion),
        Origin::Random if setup.start.is_none() => Ok(Leaderboard::Level(level, setup.mode)),
        Origin::Daily { day } if *setup == dealer::daily(day) => Ok(Leaderboard::Daily { day }),
        Origin::Daily { .. } => Err(Refusal::WrongBoard),
        _ => Err(Refusal::KnownBoard),
    }
}

/// For a won game: when each move that changed the board was made, from the
/// first opening on, and the board's 3BV.
fn replay(recording: &Recording) -> Result<(Vec<u32>, u32), Refusal> {
    let mut game = Game::new(recording.setup.spec);
    let mut move_times = Vec::new();
    for event in &recording.events {
        let change = event.kind.apply(&mut game);
        if change.map_err(|_| Refusal::WrongBoard)? != Change::Nothing && game.opened() > 0 {
            move_times.push(event.ms);
        }
    }
    match (game.status(), game.layout()) {
        (Status::Won, Some(layout)) => {
            let bbbv = layout.shape().bbbv.try_into();
            Ok((move_times, bbbv.map_err(|_| Refusal::NotStandard)?))
        }
        _ => Err(Refusal::NotWon),
    }
}

/// Plays the moves on a second board, which gets its mines from the dealer
/// alone. The two must agree whenever a cell opens.
fn check_deals(recording: &Recording) -> Result<(), Refusal> {
    let setup = &recording.setup;
    let (mut claimed, mut dealt) = (Game::new(setup.spec), Game::new(setup.spec));
    let never = AtomicBool::new(false);
    for event in &recording.events {
        if let Kind::Play(action) = event.kind {
            let deal = dealer::prepare(setup, &dealt, action, &never);
            if let Some(layout) = deal.map_err(refuse_deal)? {
                dealt.lay(layout).map_err(|_| Refusal::WrongBoard)?;
            }
            let opened = matches!(dealt.play(action), Change::Opened(_));
            if opened && dealt.layout() != claimed.layout() {
                return Err(Refusal::WrongBoard);
            }
        }
        let applied = event.kind.apply(&mut claimed);
        applied.map_err(|_| Refusal::WrongBoard)?;
    }
    Ok(())
}

fn refuse_deal(error: DealError) -> Refusal {
    match error {
        DealError::UnknownGenerator(_) => Refusal::BadRecording,
        _ => Refusal::WrongBoard,
    }
}
