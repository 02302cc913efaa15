//! Looking ahead: every roll, answered by the play that looks best at first sight.

use rayon::prelude::*;

use crate::cube::Stakes;
use crate::eval::{Chances, Fork};
use crate::net::Weights;
use crate::{Dice, Play, Position};

/// A position before the roll, and what may follow it.
pub(super) struct Tree {
    position: Position,
    /// For the player on roll.
    pub chances: Chances,
    /// One for each of [`Dice::ALL`], or none where the search ends.
    replies: Vec<Tree>,
}

impl Tree {
    /// Searches a position whose static `chances` are known.
    pub fn grow(position: Position, chances: Chances, stakes: &Stakes, plies: u8) -> Self {
        if plies == 0 || position.is_over() {
            return Self {
                position,
                chances,
                replies: Vec::new(),
            };
        }
        let mut fork = Fork::new(Weights::embedded(), &position);
        let value = |play: &Play, chances: &Chances| stakes.equity(play.after(), chances);
        let best = Dice::ALL.map(|dice| match plies {
            1 => fork.best(dice, value),
            _ => fork.very_best(dice, value),
        });
        let theirs = stakes.flipped();
        let reply = |(play, chances): &(Play, Chances)| {
            Self::grow(play.result(), chances.flipped(), &theirs, plies - 1)
        };
        let replies: Vec<_> = if plies > 1 {
            best.par_iter().map(reply).collect()
        } else {
            best.iter().map(reply).collect()
        };
        let weighted = Dice::ALL
            .iter()
            .zip(&replies)
            .map(|(dice, tree)| tree.chances * dice.probability());
        let chances = weighted
            .fold(Chances::default(), |sum, chances| sum + chances)
            .flipped();
        Self {
            position,
            chances,
            replies,
        }
    }

    /// The equity of the player on roll, who first does what is best with the cube.
    pub fn equity(&self, stakes: &Stakes) -> f32 {
        stakes.with_best_cube(&self.position, |stakes| self.equity_after_cube(stakes))
    }

    /// The equity of the player on roll, with the cube settled for this turn.
    pub fn equity_after_cube(&self, stakes: &Stakes) -> f32 {
        if self.replies.is_empty() {
            return stakes.equity(&self.position, &self.chances);
        }
        Dice::ALL
            .iter()
            .zip(self.equity_by_roll(stakes))
            .map(|(dice, equity)| dice.probability() * equity)
            .sum()
    }

    /// The mover's equity after each of [`Dice::ALL`].
    pub fn equity_by_roll(&self, stakes: &Stakes) -> impl Iterator<Item = f32> {
        let theirs = stakes.flipped();
        self.replies.iter().map(move |tree| -tree.equity(&theirs))
    }
}
