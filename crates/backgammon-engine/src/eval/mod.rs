//! Judges positions without looking ahead: by the rules when the game is over, by
//! the bear-off table where it applies, and otherwise by the net.

pub(crate) mod bearoff;
mod chances;

pub use chances::Chances;

use crate::net::{Change, FIRST, SCOUT, Vector, Weights};
use crate::{Dice, Play, Position};

/// The most plays of one roll that the scout passes on to the judge.
const SHORTLIST: usize = 4;
/// How far below the scout's favourite a play may score and still be passed on.
const SHORTLIST_MARGIN: f32 = 3.0;

/// The chances of the player on roll, before rolling.
pub fn evaluate(weights: &Weights, position: &Position) -> Chances {
    exact(position).unwrap_or_else(|| {
        Chances::from_logits(
            position,
            &weights.logits(position, &weights.first.read(position)).0,
        )
    })
}

/// The chances of the player on roll, where no net is needed to know them.
pub fn exact(position: &Position) -> Option<Chances> {
    if position.is_over() {
        let lost = || {
            position
                .flipped()
                .win()
                .map(|win| Chances::certain(win).flipped())
        };
        position.win().map(Chances::certain).or_else(lost)
    } else {
        bearoff::chances(position)
    }
}

/// Judges the plays from one position, sharing the work that they have in common.
pub struct Fork<'a> {
    weights: &'a Weights,
    position: Position,
    first: Vector<FIRST>,
    scout: Vector<SCOUT>,
    plays: Vec<Play>,
}

impl<'a> Fork<'a> {
    /// Prepares to judge the plays of the player on roll.
    pub fn new(weights: &'a Weights, position: &Position) -> Self {
        let flipped = position.flipped();
        Self {
            weights,
            position: *position,
            first: weights.first.read(&flipped),
            scout: weights.scout.read(&flipped),
            plays: Vec::new(),
        }
    }

    /// The mover's chances after a play from this position.
    pub fn judge(&self, play: &Play) -> Chances {
        let result = play.result();
        let chances = exact(&result).unwrap_or_else(|| {
            let first = self
                .weights
                .first
                .update(&self.first, &Change::new(&self.position, play));
            Chances::from_logits(&result, &self.weights.logits(&result, &first).0)
        });
        chances.flipped()
    }

    fn scout(&self, play: &Play) -> f32 {
        let sums = self
            .weights
            .scout
            .update(&self.scout, &Change::new(&self.position, play));
        sums.rectified_dot(&self.weights.scout_output)
    }

    /// The play on the scout's shortlist that `value` puts highest, with the mover's
    /// chances after it. It is a pass when nothing can move.
    pub fn best(&mut self, dice: Dice, value: impl Fn(&Play, &Chances) -> f32) -> (Play, Chances) {
        self.position.legal_plays_into(dice, &mut self.plays);
        if self.plays.is_empty() {
            self.plays.push(Play::pass(&self.position));
        }
        let mut best = (f32::MIN, 0, Chances::default());
        for index in self.shortlist() {
            let chances = self.judge(&self.plays[index]);
            let value = value(&self.plays[index], &chances);
            if value > best.0 {
                best = (value, index, chances);
            }
        }
        (self.plays[best.1], best.2)
    }

    fn shortlist(&self) -> impl Iterator<Item = usize> {
        let mut top = [(f32::MIN, 0); SHORTLIST];
        for (index, play) in self.plays.iter().enumerate() {
            let mut entry = (
                if self.plays.len() > 1 {
                    self.scout(play)
                } else {
                    0.0
                },
                index,
            );
            if entry.0 > top[SHORTLIST - 1].0 {
                for place in &mut top {
                    if entry.0 > place.0 {
                        std::mem::swap(place, &mut entry);
                    }
                }
            }
        }
        let floor = top[0].0 - SHORTLIST_MARGIN;
        top.into_iter()
            .take_while(move |&(score, _)| score >= floor)
            .map(|(_, index)| index)
    }
}
