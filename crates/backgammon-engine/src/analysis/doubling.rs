//! Whether to double, and whether to take.

use super::{Depth, Plies, look_ahead};
use crate::Win;
use crate::cube::{Bearoff, Stakes};
use crate::eval::Chances;
use crate::rules::{Game, Setup, Side, Stage};

/// Equities that are closer than this are the same.
const ROUNDING: f32 = 1e-4;

/// The equities, for the player on roll, of each course that a turn of the cube can take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CubeAnalysis {
    /// The chances of the player on roll.
    pub chances: Chances,
    /// After rolling without a double.
    pub no_double: f32,
    /// After a double that is taken.
    pub double_take: f32,
    /// After a double that is passed.
    pub double_pass: f32,
    /// Whether any loss is the match, so that a double that is taken costs nothing.
    pub is_free: bool,
}

impl CubeAnalysis {
    /// Weighs the double that the side on roll may offer, or has offered.
    pub fn of_game(game: &Game, depth: Depth) -> Option<Self> {
        Self::of_game_at(game, depth.into())
    }

    /// [`of_game`](Self::of_game) to any depth. Past 0-ply, a short [`Bearoff`] is exact.
    pub fn of_game_at(game: &Game, plies: Plies) -> Option<Self> {
        let setup = game.snapshot();
        match setup.stage {
            Stage::Roll(side) if game.may_double(side).is_ok() => {
                Some(Self::new(&setup, side, plies))
            }
            Stage::Doubling(side) => Some(Self::new(&setup, side, plies)),
            _ => None,
        }
    }

    /// Weighs a double by `side`, which the rules must allow.
    pub(crate) fn new(setup: &Setup, side: Side, plies: Plies) -> Self {
        let stakes = Stakes::new(setup, side);
        let position = setup.board.position(side);
        let solve = || {
            let solved = Bearoff::solve(&position, &stakes)?;
            // The rules allow a double that can gain nothing, and the table leaves those out.
            let needless = || Some(Bearoff::solve(&position, &stakes.doubled())?.no_double);
            Some((
                solved.chances,
                solved.no_double,
                solved.double_take.or_else(needless)?,
            ))
        };
        let search = || {
            let tree = look_ahead(&position, &stakes, plies);
            let [held, taken] =
                [stakes, stakes.doubled()].map(|stakes| tree.equity_after_cube(&stakes));
            (tree.chances, held, taken)
        };
        let solved = if plies > Plies::Zero { solve() } else { None };
        let (chances, no_double, double_take) = solved.unwrap_or_else(search);
        Self {
            chances,
            no_double,
            double_take,
            double_pass: stakes.payoff(Win::Single),
            is_free: stakes.doubles_for_free(),
        }
    }

    /// The equity after a double that gets the right answer.
    pub fn double(&self) -> f32 {
        self.double_take.min(self.double_pass)
    }

    /// Whether doubling is right.
    pub fn should_double(&self) -> bool {
        if self.should_take() {
            self.is_free || self.double_take > self.no_double + ROUNDING
        } else {
            !self.is_too_good()
        }
    }

    /// Whether playing on for a gammon is worth more than a passed double.
    pub fn is_too_good(&self) -> bool {
        self.no_double > self.double_pass + ROUNDING
    }

    /// Whether taking is right.
    pub fn should_take(&self) -> bool {
        self.double_take < self.double_pass
    }

    /// The equity that doubling, or not doubling, gives away.
    pub fn doubler_loss(&self, doubled: bool) -> f32 {
        self.double().max(self.no_double)
            - if doubled {
                self.double()
            } else {
                self.no_double
            }
    }

    /// The equity that taking, or passing, gives away.
    pub fn taker_loss(&self, took: bool) -> f32 {
        (if took {
            self.double_take
        } else {
            self.double_pass
        }) - self.double()
    }
}
