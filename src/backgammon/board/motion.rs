//! Turns the difference between two scenes into checkers in flight and tumbling dice.

use super::geometry::{Geometry, Point};
use crate::model::scene::Scene;
use backgammon_engine::rules::Side;
use backgammon_engine::{BAR, OFF};

/// A checker on its way. The scene already counts it at its destination.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    pub side: Side,
    pub to: u8,
    /// How many checkers will lie under it.
    pub below: u8,
    from: Point,
    start: f64,
    length: f64,
}

impl Flight {
    fn progress(&self, now: f64) -> f64 {
        ((now - self.start) / self.length).clamp(0.0, 1.0)
    }

    /// Where the checker is, and how far it is lifted, from 0 to 1.
    pub fn position(&self, geometry: &Geometry, now: f64) -> (Point, f64) {
        let progress = self.progress(now);
        let eased = progress * progress * (3.0 - 2.0 * progress);
        let end = geometry.slot(self.side, self.to, self.below);
        let height = (self.from.distance(end) / 3.0).min(1.0);
        (
            self.from.towards(end, eased),
            height * (progress * std::f64::consts::PI).sin(),
        )
    }
}

/// A checker that the player has let go of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Released {
    pub side: Side,
    pub from: u8,
    pub at: Point,
}

/// Everything that is moving. Times are in seconds.
#[derive(Debug, Default)]
pub struct Motion {
    pub flights: Vec<Flight>,
    /// How long a move takes; 0 shows changes at once.
    pub length: f64,
    thrown: Option<f64>,
}

impl Motion {
    /// Starts whatever leads from `old` to `new`.
    pub fn follow(
        &mut self,
        geometry: &Geometry,
        scenes: (&Scene, &Scene),
        released: Option<Released>,
        now: f64,
    ) {
        let (old, new) = scenes;
        let has_place = |flight: &Flight| flight.below < new.count(flight.side, flight.to);
        // A checker that is still in the air, such as a dropped one whose move the other
        // machine has only now agreed to, goes on from where it is.
        let diverted = self.flights.iter().find(|flight| !has_place(flight));
        let released = released.or(diverted.map(|flight| Released {
            side: flight.side,
            from: flight.to,
            at: flight.position(geometry, now).0,
        }));
        self.flights.retain(has_place);
        if self.length == 0.0 {
            return;
        }
        for side in Side::BOTH {
            let surplus = |more: &Scene, fewer: &Scene| -> Vec<(u8, u8)> {
                let above = |place| fewer.count(side, place)..more.count(side, place);
                (OFF..=BAR)
                    .rev()
                    .flat_map(|place| above(place).map(move |n| (place, n)))
                    .collect()
            };
            for ((from, under), (to, below)) in surplus(old, new).into_iter().zip(surplus(new, old))
            {
                let held = released.filter(|held| {
                    (held.side, held.from, under + 1) == (side, from, old.count(side, from))
                });
                // A blot waits for the checker that hits it.
                let wait = if to == BAR && released.is_none() {
                    0.6 * self.length
                } else {
                    0.0
                };
                self.flights.push(Flight {
                    side,
                    to,
                    below,
                    from: held.map_or_else(|| geometry.slot(side, from, under), |held| held.at),
                    start: now + wait,
                    length: if held.is_some() {
                        self.length / 3.0
                    } else {
                        self.length
                    },
                });
            }
        }
    }

    /// Sends a dropped checker back to the top of the stack that it came from.
    pub fn put_back(&mut self, scene: &Scene, held: Released, now: f64) {
        let count = scene.count(held.side, held.from);
        if self.length > 0.0 && count > 0 {
            let Released {
                side,
                from: to,
                at: from,
            } = held;
            let length = self.length / 2.0;
            self.flights.push(Flight {
                side,
                to,
                below: count - 1,
                from,
                start: now,
                length,
            });
        }
    }

    pub fn throw_dice(&mut self, now: f64) {
        self.thrown = (self.length > 0.0).then_some(now);
    }

    /// How much of the dice's tumble is still to come, from 1 down to 0.
    pub fn tumble(&self, now: f64) -> f64 {
        self.thrown.map_or(0.0, |start| {
            (1.0 - (now - start) / (1.2 * self.length)).clamp(0.0, 1.0)
        })
    }

    /// How many checkers are still on their way to a place.
    pub fn awaited(&self, side: Side, place: u8) -> u8 {
        self.flights
            .iter()
            .filter(|flight| (flight.side, flight.to) == (side, place))
            .count() as u8
    }

    /// Forgets what has arrived, and says whether anything still moves.
    pub fn advance(&mut self, now: f64) -> bool {
        self.flights.retain(|flight| flight.progress(now) < 1.0);
        if self.length == 0.0 || self.tumble(now) == 0.0 {
            self.thrown = None;
        }
        !self.flights.is_empty() || self.thrown.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::look::{Numbering, Quadrant};

    fn hit(length: f64) -> (Motion, Geometry) {
        let geometry = Geometry::new(13.0, Side::White, Quadrant::BottomRight, Numbering::Down);
        let (mut old, mut new) = (Scene::default(), Scene::default());
        (old.checkers.white[8], old.checkers.black[20]) = (1, 1);
        (new.checkers.white[5], new.checkers.black[25]) = (1, 1);
        let mut motion = Motion {
            length,
            ..Motion::default()
        };
        motion.follow(&geometry, (&old, &new), None, 0.0);
        (motion, geometry)
    }

    #[test]
    fn a_blot_leaves_after_the_hitter_and_both_land() {
        let (mut motion, geometry) = hit(1.0);
        assert_eq!(
            motion.flights[1].position(&geometry, 0.5).0,
            geometry.slot(Side::Black, 20, 0)
        );
        assert!(motion.advance(1.1));
        assert_eq!(
            (
                motion.awaited(Side::White, 5),
                motion.awaited(Side::Black, BAR)
            ),
            (0, 1)
        );
        assert!(!motion.advance(1.7));
    }

    #[test]
    fn a_dropped_checker_whose_move_is_agreed_later_goes_on_from_where_it_is() {
        let (mut motion, geometry) = hit(1.0);
        motion.advance(9.0);
        let (mut old, mut new) = (Scene::default(), Scene::default());
        (old.checkers.white[8], new.checkers.white[5]) = (1, 1);
        let (side, at) = (Side::White, Point::new(3.0, 4.0));
        motion.put_back(&old, Released { side, from: 8, at }, 9.0);
        motion.follow(&geometry, (&old, &new), None, 9.0);
        assert_eq!(motion.flights.len(), 1);
        assert_eq!(motion.flights[0].position(&geometry, 9.0).0, at);
    }

    #[test]
    fn nothing_flies_at_the_instant_speed() {
        assert!(hit(0.0).0.flights.is_empty());
    }
}
