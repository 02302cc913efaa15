//! Moving one checker with one or several dice.

use super::turn::distinct;
use super::{IllegalMove, Turn};
use crate::{OFF, Step};

impl Turn {
    /// The places that the checker on `from` can reach, nearest first.
    pub fn targets(&self, from: u8) -> Vec<u8> {
        (OFF..from.min(crate::BAR))
            .rev()
            .filter(|&to| !self.routes(from, to).is_empty())
            .collect()
    }

    /// The steps that take a checker from `from` to `to`, or why none do.
    ///
    /// Of several routes it takes the one with the fewest dice, then one that hits
    /// nothing on the way. It bears off with the smallest die that will do.
    pub fn route(&self, from: u8, to: u8) -> Result<Vec<Step>, IllegalMove> {
        self.check_origin(from)?;
        let preference = |steps: &Vec<Step>| {
            let hits = steps.iter().filter(|&&step| self.position().hits(step));
            let pips: u8 = steps.iter().map(|step| step.die).sum();
            (steps.len(), hits.count(), pips)
        };
        self.routes(from, to)
            .into_iter()
            .min_by_key(preference)
            .ok_or_else(|| self.why_no_route(from, to))
    }

    /// Every legal way to take a checker from `from` to `to`.
    pub(crate) fn routes(&self, from: u8, to: u8) -> Vec<Vec<Step>> {
        let mut routes = Vec::new();
        for step in self.steps_towards(from, to) {
            let Ok(next) = self.after(step) else { continue };
            if step.to() == to {
                routes.push(vec![step]);
            } else {
                let onward = next.routes(step.to(), to);
                routes.extend(onward.iter().map(|rest| [&[step], &rest[..]].concat()));
            }
        }
        routes
    }

    /// The steps from `from`, legal or not, that do not overshoot `to`.
    pub(crate) fn steps_towards(&self, from: u8, to: u8) -> impl Iterator<Item = Step> {
        distinct(self.unused())
            .map(move |die| Step { from, die })
            .filter(move |step| step.to() >= to)
    }

    fn why_no_route(&self, from: u8, to: u8) -> IllegalMove {
        if to >= from {
            return IllegalMove::Backwards;
        }
        if to == OFF && self.others_are_outside_home(from) {
            return IllegalMove::NotAllHome;
        }
        let distance = from - to;
        let reaches = |dice: &&[u8]| {
            let pips: u8 = dice.iter().sum();
            pips == distance || to == OFF && pips > distance
        };
        let unused = self.unused();
        let singles = unused.chunks(1).rev();
        let combined = (2..=unused.len()).map(|count| &unused[..count]);
        singles
            .chain(combined)
            .find(reaches)
            .and_then(|dice| self.follow(from, dice).err())
            .unwrap_or(IllegalMove::WrongDistance(distance))
    }

    /// Moves one checker with each of `dice` in turn.
    fn follow(&self, mut from: u8, dice: &[u8]) -> Result<(), IllegalMove> {
        let mut turn = self.clone();
        for &die in dice {
            let step = Step { from, die };
            turn = turn.after(step)?;
            from = step.to();
        }
        Ok(())
    }
}
