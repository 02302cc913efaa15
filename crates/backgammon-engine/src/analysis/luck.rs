//! What a roll was worth, beside the rolls that might have come.

use super::{Depth, look_ahead};
use crate::cube::Stakes;
use crate::{Dice, Position};

/// The mover's equity after the best play of each of [`Dice::ALL`], by the bare net.
fn equity_by_roll(position: &Position, stakes: &Stakes) -> Vec<(Dice, f32)> {
    Dice::ALL
        .into_iter()
        .zip(look_ahead(position, stakes, Depth::OnePly).equity_by_roll(stakes))
        .collect()
}

fn equity_of(rolls: &[(Dice, f32)], dice: Dice) -> f32 {
    let same = |(other, _): &&(Dice, f32)| (other.high(), other.low()) == (dice.high(), dice.low());
    rolls.iter().find(same).map_or(0.0, |&(_, equity)| equity)
}

/// How much better a roll is for the mover than the mean roll. Its own mean is zero.
pub fn luck(position: &Position, dice: Dice, stakes: &Stakes) -> f32 {
    let rolls = equity_by_roll(position, stakes);
    equity_of(&rolls, dice)
        - rolls
            .iter()
            .map(|(dice, equity)| dice.probability() * equity)
            .sum::<f32>()
}

/// [`luck`] for the winner of the opening roll, which either side might have won.
pub fn opening_luck(position: &Position, dice: Dice, stakes: &Stakes) -> f32 {
    let mine = equity_by_roll(position, stakes);
    let theirs = equity_by_roll(&position.flipped(), &stakes.flipped());
    let openings = mine
        .iter()
        .zip(&theirs)
        .filter(|((dice, _), _)| !dice.is_double());
    equity_of(&mine, dice)
        - openings
            .map(|((_, mine), (_, theirs))| (mine - theirs) / 30.0)
            .sum::<f32>()
}
