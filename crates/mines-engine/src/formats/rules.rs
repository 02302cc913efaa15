//! The modes that EVF and RMV number, and the ways to play that match them.

use std::ops::RangeInclusive;

use super::Damage;
use crate::{FirstClick, Mode, Origin, Recording, Setup, Spec};

pub(super) const STANDARD: u16 = 0;
pub(super) const KNOWN_BOARD: u16 = 1;
pub(super) const CHEAT: u16 = 2;
const FIRST_CLICK_OPENS: u16 = 4;
const NO_GUESSING: u16 = 5;
const NO_GUESSING_STRICT: u16 = 6;
const FAIR_STRICT: u16 = 7;
const FAIR: u16 = 8;
/// Chords and flags spread by themselves, so the mouse events alone do not give the game back.
const RECURSIVE: RangeInclusive<u16> = 11..=16;

pub(super) fn setup(spec: Spec, rules: u16) -> Result<Setup, Damage> {
    let (mode, first_click) = match rules {
        FIRST_CLICK_OPENS => (Mode::Classic, FirstClick::Opening),
        NO_GUESSING | NO_GUESSING_STRICT => (Mode::NoGuessing, FirstClick::Opening),
        FAIR | FAIR_STRICT => (Mode::Fair, FirstClick::Safe),
        _ if RECURSIVE.contains(&rules) => return Err(Damage::Rules(rules)),
        _ => (Mode::Classic, FirstClick::Safe),
    };
    // A board that the player knew must not pass for a fresh one once it is converted.
    let origin = match rules {
        KNOWN_BOARD | CHEAT => Origin::Restarted,
        _ => Origin::Imported,
    };
    Ok(Setup {
        mode,
        first_click,
        origin,
        ..Setup::imported(spec)
    })
}

/// The mode to write. An imported game counts as a known board unless it is merely `converted`.
pub(super) fn of(recording: &Recording, converted: bool) -> u16 {
    let setup = recording.setup;
    let is_fresh = recording.is_ranked() || (converted && setup.origin == Origin::Imported);
    match (setup.mode, setup.first_click) {
        _ if recording.was_helped() => CHEAT,
        _ if !is_fresh => KNOWN_BOARD,
        (Mode::NoGuessing, _) => NO_GUESSING,
        (Mode::Fair, _) => FAIR,
        (Mode::Classic, FirstClick::Opening) => FIRST_CLICK_OPENS,
        (Mode::Classic, FirstClick::Safe) => STANDARD,
    }
}
