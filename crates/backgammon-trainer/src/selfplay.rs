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
/// A play that loses less than this leads to a game much like the best play's.
const CLOSE: f32 = 0.03;
/// How often a game goes on once it is a race. Races are soon learnt.
const RACES: f64 = 0.25;
/// How often a game from the opening starts with random plays, which lead to
/// positions that good players seldom reach among themselves.
const WILD_GAMES: f64 = 0.15;
const MOST_WILD_TURNS: usize = 16;
/// Untrained nets can hit each other almost for ever.
pub const MOST_TURNS: usize = 300;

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

/// What a game has taught.
#[derive(Default)]
pub struct TrainingData {
    pub samples: Vec<Sample>,
    pub choices: Vec<Choice>,
    /// The summed squares of the judge's disagreement with its own look-ahead.
    pub squared_error: f32,
    /// The summed equity that the scout's shortlists gave away.
    pub scout_loss: f32,
    /// Where the judge and its look-ahead disagreed most.
    pub hardest: Option<Position>,
}

struct Turn {
    position: Position,
    judged: Chances,
    ahead: Chances,
    explored: bool,
}

impl TrainingData {
    /// Plays a game. `trace` is the share of each correction that is passed back.
    pub fn of_game(
        weights: &Weights,
        start: Position,
        most_turns: usize,
        trace: f32,
        rng: &mut impl Rng,
    ) -> Self {
        let mut data = Self::default();
        let turns = data.play(weights, start, most_turns, rng);
        let gap = |turn: &&Turn| (turn.ahead.equity() - turn.judged.equity()).abs();
        let hardest = turns.iter().max_by(|a, b| gap(a).total_cmp(&gap(b)));
        data.hardest = hardest.map(|turn| turn.position);
        data.look_back(&turns, trace);
        data
    }

    fn play(
        &mut self,
        weights: &Weights,
        mut position: Position,
        most_turns: usize,
        rng: &mut impl Rng,
    ) -> Vec<Turn> {
        let races = rng.random_bool(RACES);
        let wild = position == Position::START && rng.random_bool(WILD_GAMES);
        let wild_turns = if wild {
            rng.random_range(1..=MOST_WILD_TURNS)
        } else {
            0
        };
        let mut turns = Vec::new();
        while eval::exact(&position).is_none()
            && turns.len() < most_turns
            && (races || position.has_contact())
        {
            let (turn, play) = self.take_turn(weights, position, turns.len() < wild_turns, rng);
            turns.push(turn);
            position = play.result();
        }
        turns
    }

    fn look_back(&mut self, turns: &[Turn], trace: f32) {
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
            self.squared_error += (turn.ahead.equity() - turn.judged.equity()).powi(2);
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
        let mut shortlisted = Chances::default();
        for dice in Dice::ALL {
            let (_, chances) = fork.good(dice, |_, chances| chances.equity());
            ahead = ahead + chances * dice.probability();
            if dice == rolled {
                shortlisted = chances;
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
        let explored = rank > 0 && plays[0].1.equity() - plays[rank].1.equity() > CLOSE;
        if plays.len() > 1 {
            // What the shortlist missed on this roll stands for what it misses on average.
            let missed = plays[0].1 + shortlisted * -1.0;
            ahead = ahead + missed;
            self.scout_loss += missed.equity();
            self.choices.push(Choice { position, plays });
        }
        let judged = eval::evaluate(weights, &position);
        (
            Turn {
                position,
                judged,
                ahead,
                explored,
            },
            play,
        )
    }
}
