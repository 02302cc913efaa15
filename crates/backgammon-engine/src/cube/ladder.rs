//! Rick Janowski's model of the cube, for money and for any match score.
//!
//! A position is worth something between its value with a dead cube and its value
//! with a perfectly live one, which is turned exactly at the opponent's take point.

use super::Owner;
use crate::eval::Chances;

/// How many values of the cube are looked at, from the present one up.
pub(super) const RUNGS: usize = 8;

/// What each outcome is worth to a player, for each value of the cube.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ladder(pub [[f32; 6]; RUNGS]);

/// A chance of winning, and the value of the game there.
type Point = (f32, f32);

fn along((x0, y0): Point, (x1, y1): Point, x: f32) -> f32 {
    if (x1 - x0).abs() < 1e-7 {
        y1
    } else {
        y0 + (y1 - y0) * (x - x0) / (x1 - x0)
    }
}

/// The chance at which the line between two points has this value.
fn reaching((x0, y0): Point, (x1, y1): Point, value: f32) -> f32 {
    along((y0, x0), (y1, x1), value).clamp(0.0, 1.0)
}

impl Ladder {
    pub fn flipped(&self) -> Self {
        Self(self.0.map(|[a, b, c, d, e, f]| [-d, -e, -f, -a, -b, -c]))
    }

    /// The value of a game whose cube is at `rung`. `efficiency` is how live the cube
    /// is, from 0 to 1. `ends` are the payoffs if it is never turned again.
    pub fn value(
        &self,
        chances: &Chances,
        rung: usize,
        owner: Owner,
        ends: &[f32; 6],
        efficiency: f32,
    ) -> f32 {
        let shares = Shares::new(chances);
        let (take, cash) = self.window(&shares, rung);
        let (lost, won) = shares.extremes(ends);
        let low = if owner == Owner::Me { lost } else { take };
        let high = if owner == Owner::Opponent { won } else { cash };
        let win = chances.win();
        let live = if win < low.0 {
            along(lost, low, win)
        } else if win > high.0 {
            along(won, high, win)
        } else {
            along(low, high, win)
        };
        efficiency * live + (1.0 - efficiency) * chances.expect(ends)
    }

    /// Where the player would just pass a double, and where the opponent would.
    fn window(&self, shares: &Shares, rung: usize) -> (Point, Point) {
        // Once a plain win takes the match for either side, the cube is dead for both.
        let is_top = |&at: &usize| self.0[at][0] == self.0[at][2] && self.0[at][3] == self.0[at][5];
        let top = (rung + 1..RUNGS).find(is_top).unwrap_or(RUNGS - 1);
        let (mut take, mut cash) = shares.extremes(&self.0[top]);
        for at in (rung..top).rev() {
            let (lost, won) = shares.extremes(&self.0[at + 1]);
            let [cashed, _, _, passed, _, _] = self.0[at];
            (take, cash) = (
                (reaching(lost, cash, passed), passed),
                (reaching(take, won, cashed), cashed),
            );
        }
        (take, cash)
    }
}

/// How wins divide into single games, gammons and backgammons, and how losses do.
struct Shares([[f32; 3]; 2]);

impl Shares {
    fn new(chances: &Chances) -> Self {
        let [a, b, c, d, e, f] = chances.0;
        Self(
            [[a, b, c], [d, e, f]].map(|kinds| match kinds.iter().sum::<f32>() {
                total @ 1e-9.. => kinds.map(|chance| chance / total),
                _ => [1.0, 0.0, 0.0],
            }),
        )
    }

    /// The values of a game that is certainly lost, and of one that is certainly won.
    fn extremes(&self, payoffs: &[f32; 6]) -> (Point, Point) {
        let mean = |shares: [f32; 3], payoffs: &[f32]| {
            shares.iter().zip(payoffs).map(|(a, b)| a * b).sum()
        };
        (
            (0.0, mean(self.0[1], &payoffs[3..])),
            (1.0, mean(self.0[0], &payoffs[..3])),
        )
    }
}
