//! Judges positions without looking ahead: by the rules when the game is over, by
//! the bear-off table where it applies, and otherwise by the net.

pub(crate) mod bearoff;
mod chances;

pub use chances::Chances;

use crate::net::{Change, FIRST, SCOUT, Vector, Weights};
use crate::{Dice, Play, Position};

/// How many plays of one roll the scout passes on to the judge, and how far below its
/// favourite they may score.
type Shortlist = (usize, f32);
const SHORT: Shortlist = (2, 1.0);
const USUAL: Shortlist = (4, 3.0);
const LONG: Shortlist = (10, 5.0);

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
    /// The bear-off table is as quick as the scout, which has never been shown these positions.
    is_tabled: bool,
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
            is_tabled: exact(position).is_some(),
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
        self.best_of::<{ USUAL.0 }>(USUAL.1, dice, value)
    }

    /// [`best`](Self::best) from a shorter list, which halves the judge's work.
    pub fn good(&mut self, dice: Dice, value: impl Fn(&Play, &Chances) -> f32) -> (Play, Chances) {
        self.best_of::<{ SHORT.0 }>(SHORT.1, dice, value)
    }

    /// [`best`](Self::best) from a longer list, for a play that much work will be built on.
    pub(crate) fn very_best(
        &mut self,
        dice: Dice,
        value: impl Fn(&Play, &Chances) -> f32,
    ) -> (Play, Chances) {
        self.best_of::<{ LONG.0 }>(LONG.1, dice, value)
    }

    fn best_of<const MOST: usize>(
        &mut self,
        margin: f32,
        dice: Dice,
        value: impl Fn(&Play, &Chances) -> f32,
    ) -> (Play, Chances) {
        self.position.legal_plays_into(dice, &mut self.plays);
        if self.plays.is_empty() {
            self.plays.push(Play::pass(&self.position));
        }
        let mut best = (f32::MIN, 0, Chances::default());
        let mut weigh = |index: usize| {
            let chances = self.judge(&self.plays[index]);
            let value = value(&self.plays[index], &chances);
            if value > best.0 {
                best = (value, index, chances);
            }
        };
        if self.is_tabled {
            (0..self.plays.len()).for_each(&mut weigh);
        } else {
            self.shortlist::<MOST>(margin).for_each(&mut weigh);
        }
        (self.plays[best.1], best.2)
    }

    fn shortlist<const MOST: usize>(&self, margin: f32) -> impl Iterator<Item = usize> {
        let mut top = [(f32::MIN, 0); MOST];
        for (index, play) in self.plays.iter().enumerate() {
            let mut entry = (
                if self.plays.len() > 1 {
                    self.scout(play)
                } else {
                    0.0
                },
                index,
            );
            if entry.0 > top[MOST - 1].0 {
                for place in &mut top {
                    if entry.0 > place.0 {
                        std::mem::swap(place, &mut entry);
                    }
                }
            }
        }
        let floor = top[0].0 - margin;
        top.into_iter()
            .take_while(move |&(score, _)| score >= floor)
            .map(|(_, index)| index)
    }
}
