//! Positions to start games from. Good players seldom reach back games, long primes
//! or late hits from the opening, so these are set up at random.

use std::ops::RangeInclusive;

use backgammon_engine::{BAR, CHECKERS, Checkers, OFF, Position};
use rand::Rng;
use rand::seq::IndexedRandom;

/// How a game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The usual board.
    Opening,
    /// The usual board, with some checkers sent back.
    SentBack,
    /// One side holds points in the home board of the other, who is coming home.
    BackGame,
    /// One side has been hit while bringing its last checkers in, or bearing them off.
    LateHit,
    /// Checkers stand behind a long row of points, anywhere on the board.
    Prime,
    /// Stacks anywhere.
    Odd,
}

impl Kind {
    /// Every kind, with its share of the games.
    pub const SHARES: [(Self, u32); 6] = [
        (Self::Opening, 33),
        (Self::SentBack, 8),
        (Self::BackGame, 21),
        (Self::LateHit, 19),
        (Self::Prime, 12),
        (Self::Odd, 7),
    ];

    pub fn draw(rng: &mut impl Rng) -> Self {
        let drawn = Self::SHARES.choose_weighted(rng, |&(_, share)| share);
        drawn.expect("the shares are positive").0
    }

    /// A position of this kind, with either side on roll.
    pub fn position(self, rng: &mut impl Rng) -> Position {
        loop {
            let mut board = Board {
                sides: [[0; 26]; 2],
                rng,
            };
            match self {
                Self::Opening => return Position::START,
                Self::SentBack => board.sent_back(),
                Self::BackGame => board.back_game(),
                Self::LateHit => board.late_hit(),
                Self::Prime => board.prime(),
                Self::Odd => board.odd(),
            }
            let mover = board.rng.random_range(0..2);
            match Position::new(board.sides[mover], board.sides[1 - mover]) {
                Ok(position) if position.has_contact() => return position,
                _ => {}
            }
        }
    }
}

/// The side that blocks, or waits for a shot.
const HOLDER: usize = 0;
/// The side that wants to get past.
const RUNNER: usize = 1;

struct Board<'a, R> {
    sides: [Checkers; 2],
    rng: &'a mut R,
}

impl<R: Rng> Board<'_, R> {
    fn any(&mut self, range: RangeInclusive<u8>) -> u8 {
        self.rng.random_range(range)
    }

    fn one_of(&mut self, values: &[u8]) -> u8 {
        *values.choose(self.rng).expect("there is a choice")
    }

    fn left(&self, side: usize) -> u8 {
        CHECKERS - self.sides[side].iter().sum::<u8>()
    }

    /// Puts down as many of `count` checkers as are left, unless the point is taken.
    fn put(&mut self, side: usize, place: u8, count: u8) {
        if matches!(place, OFF | BAR) || self.sides[1 - side][usize::from(BAR - place)] == 0 {
            self.sides[side][usize::from(place)] += count.min(self.left(side));
        }
    }

    /// Puts down up to `count` checkers, in stacks of the given sizes.
    fn scatter(&mut self, side: usize, count: u8, places: RangeInclusive<u8>, sizes: &[u8]) {
        let keep = self.left(side).saturating_sub(count);
        for _ in 0..60 {
            let (place, size) = (self.any(places.clone()), self.one_of(sizes));
            self.put(side, place, size.min(self.left(side) - keep));
        }
    }

    /// Makes each point with the given chance.
    fn points(&mut self, side: usize, places: RangeInclusive<u8>, chance: f64) {
        for place in places {
            if self.rng.random_bool(chance) {
                self.put(side, place, 2);
            }
        }
    }

    fn sent_back(&mut self) {
        self.sides = [*Position::START.mine(); 2];
        for (side, most) in [(HOLDER, 7), (RUNNER, 2)] {
            let count = self.any(most / 3..=most);
            for _ in 0..count {
                let from = usize::from(self.one_of(&[6, 8, 13, 13]));
                self.sides[side][from] = self.sides[side][from].saturating_sub(1);
            }
            self.scatter(side, count, 20..=BAR, &[1, 1, 2]);
        }
    }

    fn back_game(&mut self) {
        for _ in 0..self.one_of(&[2, 2, 2, 2, 3, 3, 4]) {
            let held = |board: &Self, place: u8| board.sides[HOLDER][usize::from(place)] > 0;
            let mut place = 24;
            for _ in 0..4 {
                place = self.one_of(&[24, 24, 24, 23, 23, 23, 22, 22, 22, 21, 21, 20]);
                if !held(self, place) {
                    break;
                }
            }
            self.put(HOLDER, place, 2);
        }
        let more_back = self.one_of(&[0, 0, 0, 1, 1, 2, 3, 5]);
        self.scatter(HOLDER, more_back, 20..=BAR, &[1]);

        let rear = self.one_of(&[6, 8, 9, 11, 13, 13, 13, 13, 16, 18]);
        if rear == 6 {
            let off = self.any(0..=5);
            self.put(RUNNER, OFF, off);
        } else if rear > 11 {
            let stragglers = self.one_of(&[0, 0, 0, 1, 1, 2, 3]);
            self.scatter(RUNNER, stragglers, 20..=BAR, &[1, 2]);
            self.points(RUNNER, 13..=13, 0.6);
        }
        self.put(RUNNER, 6, 2);
        self.points(RUNNER, 4..=rear.min(8), 0.75);

        self.points(HOLDER, 6..=6, 0.9);
        self.points(HOLDER, 4..=8, 0.45);
        let (front, back) = (
            self.one_of(&[2, 3, 4, 5, 6]),
            self.one_of(&[7, 9, 13, 13, 13, 18]),
        );
        self.scatter(HOLDER, CHECKERS, front..=back, &[1, 1, 2]);
        let front = self.one_of(&[2, 3, 4, 5, 5]);
        self.scatter(RUNNER, CHECKERS, front..=rear, &[1, 1, 2]);
    }

    /// The runner's last checkers are far behind, and the rest are home or off.
    fn stragglers(&mut self, count: u8, from: u8) {
        self.scatter(RUNNER, count, from..=BAR, &[1]);
        let off = if self.rng.random_bool(0.35) {
            0
        } else {
            self.any(1..=14)
        };
        self.put(RUNNER, OFF, off);
        let highest = self.any(2..=6);
        self.scatter(RUNNER, CHECKERS, 1..=highest, &[1, 2, 2, 3]);
    }

    fn late_hit(&mut self) {
        let (front, length) = (self.any(1..=6), self.any(2..=6));
        self.points(HOLDER, front..=front + length - 1, 0.85);
        let (count, from) = (
            self.one_of(&[1, 1, 1, 1, 2, 2, 3]),
            self.one_of(&[20, 23, BAR]),
        );
        self.stragglers(count, from);
        let still_back = self.one_of(&[0, 0, 1, 2, 3, 4, 6]);
        self.scatter(HOLDER, still_back, 17..=24, &[1, 2]);
        let (front, back) = (self.any(2..=7), self.any(10..=22));
        self.scatter(HOLDER, CHECKERS, front..=back, &[1, 1, 1, 2]);
    }

    fn prime(&mut self) {
        let front = if self.rng.random_bool(0.5) {
            self.any(2..=7)
        } else {
            self.any(5..=18)
        };
        let length = self.one_of(&[4, 5, 5, 6, 6, 6, 7]);
        self.points(HOLDER, front..=front + length - 1, 0.95);
        let trapped = self.one_of(&[1, 1, 1, 2, 2, 3, 4]);
        if self.rng.random_bool(0.6) {
            self.stragglers(trapped, 26 - front);
        } else {
            self.scatter(RUNNER, trapped, 26 - front..=BAR, &[1, 2]);
            let (own_front, behind) = (self.any(1..=5), self.any(0..=3));
            self.scatter(HOLDER, behind, 26 - own_front..=BAR, &[1, 2]);
            let own_back = own_front + self.any(2..=5);
            self.points(RUNNER, own_front..=own_back, 0.9);
            let rear = self.any(6..=16);
            self.scatter(RUNNER, CHECKERS, own_front..=rear, &[1, 1, 2]);
        }
        let rear = self.any(front + length - 1..=BAR);
        self.scatter(HOLDER, CHECKERS, front..=rear, &[1]);
    }

    fn odd(&mut self) {
        for side in [HOLDER, RUNNER] {
            if self.rng.random_bool(0.2) {
                let off = self.any(1..=13);
                self.put(side, OFF, off);
            }
            for share in [self.any(0..=14), CHECKERS] {
                let front = self.one_of(&[1, 1, 1, 3, 5, 8, 13, 19]);
                let back = self.any(front + 1..=BAR);
                let sizes = [1, 2, self.any(1..=3), self.any(1..=7)];
                self.scatter(side, share, front..=back, &sizes);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// The share of a kind's starts in which one side or the other passes a test.
    fn share(kind: Kind, test: impl Fn(&Position) -> bool) -> f32 {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let starts = (0..1000).map(|_| kind.position(&mut rng));
        starts
            .filter(|start| test(start) || test(&start.flipped()))
            .count() as f32
            / 1000.0
    }

    #[test]
    fn starts_are_of_their_kind() {
        let anchors = |at: &Position| at.mine()[19..25].iter().filter(|&&n| n > 1).count() > 1;
        let hit_late = |at: &Position| at.mine()[0] > 0 && at.mine()[19..] != [0; 7];
        let primes = |at: &Position| {
            let mut rows = at.mine()[1..25].windows(4);
            rows.any(|row| row.iter().all(|&n| n > 1))
        };
        assert!(share(Kind::BackGame, anchors) > 0.95);
        assert!(share(Kind::LateHit, hit_late) > 0.55);
        assert!(share(Kind::Prime, primes) > 0.8);
        assert!(share(Kind::Odd, primes) < 0.5);
    }
}
