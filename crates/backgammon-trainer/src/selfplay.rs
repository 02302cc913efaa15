//! Plays games and turns them into things to learn.
//!
//! A position's target is the mean over all 21 rolls of the best play's chances, so
//! it holds no luck of the dice. To it is added a share of the correction that the
//! next position of the game received, which carries news from further ahead.

use backgammon_engine::eval::{self, Chances, Fork};
use backgammon_engine::net::Weights;
use backgammon_engine::{Dice, Play, Position};
use rand::Rng;
use serde::{Deserialize, Serialize};

/// How often one of the next-best plays is tried instead of the best.
const EXPLORATION: f64 = 0.12;
/// How often a game starts with random plays, which lead to back games and other
/// positions that good players seldom reach among themselves.
const WILD_GAMES: f64 = 0.15;
const MOST_WILD_TURNS: usize = 16;
/// Untrained nets can hit each other almost for ever.
const MOST_TURNS: usize = 400;

/// A position, and the chances that the judge should give the player on roll.
#[derive(Serialize, Deserialize)]
pub struct Sample {
    pub position: Position,
    pub target: Chances,
}

/// The plays of one roll as the judge sees them, for the scout to imitate.
pub struct Choice {
    pub position: Position,
    pub plays: Vec<(Play, Chances)>,
}

/// What some games have taught.
#[derive(Default)]
pub struct Lessons {
    pub samples: Vec<Sample>,
    pub choices: Vec<Choice>,
    /// The summed squares of the judge's disagreement with its own look-ahead.
    pub surprise: f32,
    /// The summed equity that the scout's shortlists gave away.
    pub scout_loss: f32,
}

struct Turn {
    position: Position,
    judged: Chances,
    ahead: Chances,
    explored: bool,
}

impl Lessons {
    /// Plays a game. `trace` is the share of each correction that is passed back.
    pub fn play(&mut self, weights: &Weights, trace: f32, rng: &mut impl Rng) {
        let wild = rng.random_bool(WILD_GAMES);
        let wild_turns = if wild {
            rng.random_range(1..=MOST_WILD_TURNS)
        } else {
            0
        };
        let mut position = Position::START;
        let mut turns = Vec::new();
        while eval::exact(&position).is_none() && turns.len() < MOST_TURNS {
            let (turn, play) = self.take_turn(weights, position, turns.len() < wild_turns, rng);
            turns.push(turn);
            position = play.result();
        }
        let mut correction = Chances::default();
        for turn in turns.iter().rev() {
            let share = if turn.explored { 0.0 } else { trace };
            let target = turn.ahead + correction.flipped() * share;
            correction = target + turn.judged * -1.0;
            // A correction may not revive an outcome that is no longer possible.
            let target = std::array::from_fn(|outcome| {
                if turn.judged.0[outcome] > 0.0 {
                    target.0[outcome].max(0.0)
                } else {
                    0.0
                }
            });
            self.surprise += (turn.ahead.equity() - turn.judged.equity()).powi(2);
            self.samples.push(Sample {
                position: turn.position,
                target: Chances(target).normalised(),
            });
        }
    }

    fn take_turn(
        &mut self,
        weights: &Weights,
        position: Position,
        wild: bool,
        rng: &mut impl Rng,
    ) -> (Turn, Play) {
        let mut fork = Fork::new(weights, &position);
        let (a, b) = (rng.random_range(1..=6_u8), rng.random_range(1..=6_u8));
        let rolled = Dice::new(a.max(b), a.min(b)).expect("the dice are in range");
        let mut ahead = Chances::default();
        let mut shortlisted = 0.0;
        for dice in Dice::ALL {
            let (_, chances) = fork.best(dice, |_, chances| chances.equity());
            ahead = ahead + chances * dice.probability();
            if dice == rolled {
                shortlisted = chances.equity();
            }
        }

        let legal = position.legal_plays(rolled).into_iter();
        let mut plays: Vec<_> = legal.map(|play| (play, fork.judge(&play))).collect();
        plays.sort_by(|a, b| b.1.equity().total_cmp(&a.1.equity()));
        let rank = match plays.len() {
            0 | 1 => 0,
            count if wild => rng.random_range(0..count),
            count if rng.random_bool(EXPLORATION) => rng.random_range(1..count.min(5)),
            _ => 0,
        };
        let play = plays
            .get(rank)
            .map_or(Play::pass(&position), |&(play, _)| play);
        if plays.len() > 1 {
            self.scout_loss += plays[0].1.equity() - shortlisted;
            self.choices.push(Choice { position, plays });
        }
        let judged = eval::evaluate(weights, &position);
        (
            Turn {
                position,
                judged,
                ahead,
                explored: rank > 0,
            },
            play,
        )
    }
}
