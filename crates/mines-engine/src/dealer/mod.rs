//! Decides where the mines go.
//!
//! A deal or re-deal depends only on the [`Setup`] and the moves, never on
//! time, threads or the machine, so a server can repeat it. Any change to what
//! a seed deals needs a new [`Setup::GENERATOR`].

mod evil;
mod fair;
mod no_guess;
mod prover;
mod repair;
mod reserve;
mod strict;
mod sweep;

use std::sync::atomic::AtomicBool;

use crate::{Action, Cell, Difficulty, Game, Layout, Level, Mode, Origin, Rng, Setup, deal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DealError {
    #[error("dealing was cancelled")]
    Cancelled,
    #[error("no board of this size, mine count and difficulty was found that needs no guess")]
    NotFound,
    #[error("the board was dealt by generator {0}, which this version does not have")]
    UnknownGenerator(u8),
    #[error("the start cell is off the board")]
    StartOffBoard,
}

/// The mines to lay before `action` is played on `game`, if any: the first deal,
/// or the re-deal of a Fair or Strict game. Setting `cancel` makes it give up soon.
pub fn prepare(
    setup: &Setup,
    game: &Game,
    action: Action,
    cancel: &AtomicBool,
) -> Result<Option<Layout>, DealError> {
    let targets = game.targets(action);
    match (targets.first(), game.layout()) {
        (Some(&first), None) => first_deal(setup, first, cancel).map(Some),
        (Some(_), Some(layout)) if setup.is_strict() => {
            Ok(strict::judge(setup.seed, game, layout, &targets))
        }
        (Some(_), Some(layout)) if needs_rescue(setup, layout, &targets) => {
            check_generator(setup)?;
            Ok(fair::rescue(setup.seed, game, layout, &targets))
        }
        _ => Ok(None),
    }
}

/// Whether [`prepare`] has to call the solver, and so belongs off the main loop.
pub fn is_slow(setup: &Setup, game: &Game, action: Action) -> bool {
    let targets = game.targets(action);
    match game.layout() {
        None => setup.mode == Mode::NoGuessing && !targets.is_empty(),
        Some(_) if setup.is_strict() => !targets.is_empty() && strict::is_slow(game, &targets),
        Some(layout) => needs_rescue(setup, layout, &targets),
    }
}

/// The mines of a game whose first click is on `first`. A setup with a marked
/// start has the same mines wherever the player clicks.
///
/// A no-guess board always starts with an opening, if there is room for one.
pub fn first_deal(setup: &Setup, first: Cell, cancel: &AtomicBool) -> Result<Layout, DealError> {
    check_generator(setup)?;
    let start = setup.start.unwrap_or(first);
    if !setup.spec.size().contains(start) {
        return Err(DealError::StartOffBoard);
    }
    let mut rng = Rng::new(setup.seed);
    match setup.mode {
        Mode::Classic | Mode::Fair => Ok(deal::classic(
            setup.spec,
            start,
            setup.first_click,
            &mut rng,
        )),
        Mode::NoGuessing => no_guess::generate(setup, start, rng, cancel),
    }
}

/// The Board of the Day, where `day` counts from 1 January 1970.
pub fn daily(day: u32) -> Setup {
    /// "Parlour!" in ASCII.
    const CALENDAR_SEED: u64 = 0x5061_726c_6f75_7221;
    let spec = Level::Normal.spec();
    let mut rng = Rng::with_stream(CALENDAR_SEED, day.into());
    Setup {
        mode: Mode::NoGuessing,
        difficulty: Some(Difficulty::Medium),
        // Every version must agree on the day's setup, to the last field.
        generator: Setup::FIRST_GENERATOR,
        origin: Origin::Daily { day },
        start: Some(spec.size().cell(rng.below(spec.size().area()))),
        ..Setup::new(spec, rng.next_u64())
    }
}

fn needs_rescue(setup: &Setup, layout: &Layout, targets: &[Cell]) -> bool {
    setup.mode == Mode::Fair && targets.iter().any(|&cell| layout.is_mine(cell))
}

fn check_generator(setup: &Setup) -> Result<(), DealError> {
    match setup.generator {
        Setup::FIRST_GENERATOR..=Setup::GENERATOR => Ok(()),
        other => Err(DealError::UnknownGenerator(other)),
    }
}
