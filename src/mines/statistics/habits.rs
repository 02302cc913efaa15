//! What the reviews of many games add up to.

use std::collections::BTreeMap;
use std::sync::Arc;

use mines_engine::Status;
use mines_engine::review::{Cause, Review, Timing};
use mines_engine::solver::Technique;

/// The most games in each of the two periods that are compared.
pub const PERIOD: usize = 50;

/// With fewer games in a period than this, a comparison would be noise.
const SHORTEST_PERIOD: usize = 10;

/// What is kept of one game's review.
#[derive(Default)]
pub struct Outline {
    pub is_won: bool,
    /// `None` also for a game that was given up.
    pub cause: Option<Cause>,
    pub missed: Option<Technique>,
    pub timings: Vec<Timing>,
}

impl From<Review> for Outline {
    fn from(review: Review) -> Self {
        Self {
            is_won: review.status == Status::Won,
            cause: review.loss.as_ref().map(|loss| loss.cause()),
            missed: review.loss.and_then(|loss| loss.missed),
            timings: review.timings,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Skill {
    pub found: usize,
    pub median_ms: Option<u32>,
    /// The games that were lost for not seeing it.
    pub missed: usize,
}

#[derive(Debug, Default)]
pub struct Habits {
    pub games: usize,
    /// The games that were not won, by their cause. Those without one were given up.
    pub losses: BTreeMap<Option<Cause>, usize>,
    pub skills: BTreeMap<Technique, Skill>,
}

impl Habits {
    /// The latest games, and as many before them once there are enough. `games` is oldest first.
    pub fn compared(games: &[Arc<Outline>]) -> (Self, Option<Self>) {
        let period = (games.len() / 2).min(PERIOD);
        if period < SHORTEST_PERIOD {
            return (Self::of(games), None);
        }
        let (earlier, latest) = games[games.len() - 2 * period..].split_at(period);
        (Self::of(latest), Some(Self::of(earlier)))
    }

    fn of(games: &[Arc<Outline>]) -> Self {
        let mut habits = Self {
            games: games.len(),
            ..Self::default()
        };
        let mut times: BTreeMap<Technique, Vec<u32>> = BTreeMap::new();
        for game in games {
            if !game.is_won {
                *habits.losses.entry(game.cause).or_default() += 1;
            }
            if let Some(technique) = game.missed {
                habits.skills.entry(technique).or_default().missed += 1;
            }
            for timing in &game.timings {
                times.entry(timing.technique).or_default().push(timing.ms);
            }
        }
        for (technique, mut times) in times {
            let (skill, count) = (habits.skills.entry(technique).or_default(), times.len());
            skill.found = count;
            skill.median_ms = Some(*times.select_nth_unstable(count / 2).1);
        }
        habits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(cause: Option<Cause>, ms: u32) -> Arc<Outline> {
        let technique = Technique::OneTwo;
        Arc::new(Outline {
            is_won: cause.is_none(),
            cause,
            missed: cause.map(|_| technique),
            timings: vec![Timing { technique, ms }],
        })
    }

    #[test]
    fn the_latest_games_are_compared_with_as_many_before() {
        let mut games = vec![game(Some(Cause::Mistake), 9000); 11];
        assert!(Habits::compared(&games).1.is_none());
        games.extend((1..=10).map(|seconds| game(None, seconds * 100)));
        let (latest, earlier) = Habits::compared(&games);
        let earlier = earlier.unwrap();
        assert_eq!((latest.games, latest.losses.len()), (10, 0));
        assert_eq!(earlier.losses[&Some(Cause::Mistake)], 10);
        let skills = [latest, earlier].map(|it| it.skills[&Technique::OneTwo]);
        let expected = [(600, 0), (9000, 10)].map(|(ms, missed)| Skill {
            found: 10,
            median_ms: Some(ms),
            missed,
        });
        assert_eq!(skills, expected);
    }
}
