//! The performance rating (PR), counted as eXtreme Gammon counts it: 500 times the mean
//! normalised equity lost on a decision, where an obvious one does not count.

use std::ops::AddAssign;

use crate::analysis::{self, CubeAnalysis, Depth, Verdict};
use crate::cube::Stakes;
use crate::review::{Decision, ErrorTotals, GameReview, Review};
use crate::rules::{Entry, Event, Game, Match, PerSide, Setup};

const SCALE: f32 = 500.0;
/// Choices that are this close make no decision.
const INDIFFERENT: f32 = 0.001;
/// Holding the cube is obvious when it is better by this much.
const OBVIOUS_HOLD: f32 = 0.2;
/// So it is when the equity is below this either way.
const HOPELESS: f32 = -0.9;

/// One side's decisions. Those of several matches add up to the rating of them all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Performance {
    /// Checker play.
    pub checkers: ErrorTotals,
    /// Doubles, takes and passes.
    pub cube: ErrorTotals,
}

/// A rating in words, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// Below 2.5.
    WorldChampion,
    /// Below 5.
    WorldClass,
    /// Below 7.5.
    Expert,
    /// Below 12.5.
    Advanced,
    /// Below 17.5.
    Intermediate,
    /// Below 22.5.
    Casual,
    /// Below 30.
    Beginner,
    /// 30 or more.
    Distracted,
}

impl Grade {
    /// The grade of a rating.
    pub fn of(rating: f32) -> Self {
        match rating {
            ..2.5 => Self::WorldChampion,
            ..5.0 => Self::WorldClass,
            ..7.5 => Self::Expert,
            ..12.5 => Self::Advanced,
            ..17.5 => Self::Intermediate,
            ..22.5 => Self::Casual,
            ..30.0 => Self::Beginner,
            _ => Self::Distracted,
        }
    }
}

impl Performance {
    /// The performance with these totals, as when they have been stored.
    pub fn new(checkers: ErrorTotals, cube: ErrorTotals) -> Self {
        Self { checkers, cube }
    }

    /// Both sides' performance in a match, from its review.
    pub fn of_match(play: &Match, review: &Review) -> PerSide<Self> {
        let mut both = PerSide::<Self>::default();
        for (game, review) in play.games().iter().zip(&review.games) {
            let part = Self::of_game(game, review);
            both.white += part.white;
            both.black += part.black;
        }
        both
    }

    /// Both sides' performance in one game. A misplay is no decision.
    pub fn of_game(game: &Game, review: &GameReview) -> PerSide<Self> {
        let mut both = PerSide::<Self>::default();
        for (entry, note) in game.history().iter().zip(&review.notes) {
            let Some(decision) = &note.decision else {
                continue;
            };
            let own = &mut both[entry.side];
            let (totals, is_obvious) = match decision {
                Decision::Play(verdict) => {
                    (&mut own.checkers, plays_are_alike(game, entry, verdict))
                }
                Decision::Double { analysis, doubled } => {
                    (&mut own.cube, !doubled && is_obvious_hold(analysis))
                }
                Decision::Take { analysis, .. } => {
                    let gap = analysis.double_take - analysis.double_pass;
                    (&mut own.cube, gap.abs() < INDIFFERENT)
                }
            };
            if !is_obvious || decision.loss() >= INDIFFERENT {
                totals.decisions += 1;
                totals.loss += decision.loss();
            }
        }
        both
    }

    /// How many decisions count.
    pub fn decisions(&self) -> u32 {
        self.checkers.decisions + self.cube.decisions
    }

    /// The rating of all decisions, if there was one. Perfect play has 0.
    pub fn rating(&self) -> Option<f32> {
        rating(self.checkers.loss + self.cube.loss, self.decisions())
    }

    /// The rating of checker play alone.
    pub fn checker_rating(&self) -> Option<f32> {
        rating(self.checkers.loss, self.checkers.decisions)
    }

    /// The rating of the cube alone.
    pub fn cube_rating(&self) -> Option<f32> {
        rating(self.cube.loss, self.cube.decisions)
    }

    /// The grade of the [`rating`](Self::rating).
    pub fn grade(&self) -> Option<Grade> {
        self.rating().map(Grade::of)
    }
}

impl AddAssign for Performance {
    fn add_assign(&mut self, other: Self) {
        for (ours, theirs) in [
            (&mut self.checkers, other.checkers),
            (&mut self.cube, other.cube),
        ] {
            ours.decisions += theirs.decisions;
            ours.loss += theirs.loss;
        }
    }
}

fn rating(loss: f32, decisions: u32) -> Option<f32> {
    (decisions > 0).then(|| SCALE * loss / decisions as f32)
}

/// Whether the roll is forced, or no play of it is worse than another.
fn plays_are_alike(game: &Game, entry: &Entry, verdict: &Verdict) -> bool {
    let are_alike = |plays: &[analysis::RankedPlay]| {
        (plays.iter()).all(|other| plays[0].equity - other.equity < INDIFFERENT)
    };
    let Event::Played { dice, .. } = entry.event else {
        return true;
    };
    // A review keeps only the best few plays.
    let all_plays = || {
        let setup = Setup {
            cube: entry.cube,
            ..game.snapshot_to_judge()
        };
        let (position, stakes) = (
            entry.board.position(entry.side),
            Stakes::new(&setup, entry.side),
        );
        analysis::rank(&position, dice, &stakes, Depth::ZeroPly)
    };
    are_alike(&verdict.plays)
        && (verdict.plays.len() < crate::review::PLAYS_KEPT || are_alike(&all_plays()))
}

fn is_obvious_hold(cube: &CubeAnalysis) -> bool {
    let lead = cube.no_double - cube.double();
    lead.abs() < INDIFFERENT
        || lead > OBVIOUS_HOLD
        || cube.no_double.max(cube.double_take) < HOPELESS
}
