//! What the library's matches add up to: by match, by opponent, and over time.

use std::collections::BTreeMap;

use backgammon_engine::performance::Performance;
use backgammon_engine::review::ErrorTotals;
use backgammon_engine::rules::{PerSide, Side};
use records::backgammon::{ListedMatch, Losses, MatchId, Showing};
use shell::text;

use crate::model::words;

/// The trend is the rating of so many matches together, or of a twentieth of them all.
const LEAST_SPAN: usize = 10;
const SPANS: usize = 20;

/// A match in the list.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: MatchId,
    pub played_at: i64,
    pub length: u32,
    pub score: PerSide<u32>,
    pub own_side: Option<Side>,
    pub is_helped: bool,
    /// `None` until it is reviewed.
    pub performances: Option<PerSide<Performance>>,
    names: PerSide<String>,
}

/// The rating of one match, and that of the latest matches up to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub played_at: i64,
    pub rating: f32,
    pub trend: f32,
}

/// How the player has done against one opponent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rivalry {
    pub name: String,
    pub matches: usize,
    pub won: usize,
    pub lost: usize,
    pub own: Performance,
}

/// The ratings are of the player's own matches, without those that had help.
#[derive(Debug, Default)]
pub struct Overview {
    /// The latest first.
    pub entries: Vec<Entry>,
    pub own: Performance,
    /// The earliest first.
    pub points: Vec<Point>,
    /// The most frequent first.
    pub rivalries: Vec<Rivalry>,
    /// Whether there are imported matches, and the player has claimed none of them.
    pub lacks_names: bool,
    /// Whether there are names to choose from, or to give up.
    pub has_names: bool,
}

impl Entry {
    fn new(
        ListedMatch {
            id,
            heading,
            showings,
            ..
        }: ListedMatch,
    ) -> Self {
        let totals = |Losses { decisions, equity }| ErrorTotals {
            decisions,
            loss: equity,
        };
        let performance = |it: Showing| Performance::new(totals(it.checkers), totals(it.cube));
        let [white, black] = heading.names;
        Self {
            id,
            played_at: heading.played_at,
            length: heading.length,
            score: PerSide::new(heading.score[0], heading.score[1]),
            own_side: heading.own_side.map(|it| Side::BOTH[it]),
            is_helped: heading.helped,
            performances: showings
                .map(|[white, black]| PerSide::new(performance(white), performance(black))),
            names: PerSide::new(white, black),
        }
    }

    /// The side that it is seen from.
    pub fn near(&self) -> Side {
        self.own_side.unwrap_or(Side::White)
    }

    pub fn name(&self, side: Side) -> String {
        match self.names[side].as_str() {
            "" => words::colour(side),
            name => text::confined(name, text::NAME_CHARS),
        }
    }

    /// Whether a player's name has `part`, which is in lower case.
    pub fn mentions(&self, part: &str) -> bool {
        part.is_empty()
            || Side::BOTH
                .iter()
                .any(|&side| self.name(side).to_lowercase().contains(part))
    }

    fn is_won_by(&self, side: Side) -> bool {
        self.score[side] >= self.length && self.score[side] > self.score[side.other()]
    }
}

impl Overview {
    pub(super) fn of(matches: Vec<ListedMatch>, has_own_names: bool) -> Self {
        let entries: Vec<_> = matches.into_iter().map(Entry::new).collect();
        let (mut own, mut rated) = (Performance::default(), Vec::new());
        let mut rivalries = BTreeMap::<&str, Rivalry>::new();
        for entry in entries.iter().rev().filter(|it| !it.is_helped) {
            let Some(side) = entry.own_side else { continue };
            let rivalry = rivalries
                .entry(&entry.names[side.other()])
                .or_insert_with(|| Rivalry {
                    name: entry.name(side.other()),
                    ..Rivalry::default()
                });
            rivalry.matches += 1;
            rivalry.won += usize::from(entry.is_won_by(side));
            rivalry.lost += usize::from(entry.is_won_by(side.other()));
            if let Some(performance) = entry
                .performances
                .map(|both| both[side])
                .filter(|it| it.decisions() > 0)
            {
                rivalry.own += performance;
                own += performance;
                rated.push((entry.played_at, performance));
            }
        }
        let mut rivalries: Vec<_> = rivalries.into_values().collect();
        rivalries.sort_by_key(|it| std::cmp::Reverse(it.matches));
        let has_strangers = entries.iter().any(|it| it.own_side.is_none());
        Self {
            lacks_names: has_strangers && !has_own_names,
            has_names: has_strangers || has_own_names,
            points: points(&rated),
            entries,
            own,
            rivalries,
        }
    }

    /// How many matches make a point of the trend.
    pub fn span(&self) -> usize {
        span(self.points.len())
    }
}

fn span(matches: usize) -> usize {
    (matches / SPANS).max(LEAST_SPAN)
}

/// A long match weighs more than a short one, as it does in the rating of them all.
fn points(rated: &[(i64, Performance)]) -> Vec<Point> {
    let weighted = |it: &Performance| {
        let decisions = f64::from(it.decisions());
        (
            decisions * f64::from(it.rating().unwrap_or_default()),
            decisions,
        )
    };
    let mut sums = vec![(0.0, 0.0)];
    let point = |(at, (played_at, performance)): (usize, &(i64, Performance))| {
        let (sum, weight) = weighted(performance);
        sums.push((sums[at].0 + sum, sums[at].1 + weight));
        let (from, to) = (
            sums[(at + 1).saturating_sub(span(rated.len()))],
            sums[at + 1],
        );
        Point {
            played_at: *played_at,
            rating: (sum / weight) as f32,
            trend: ((to.0 - from.0) / (to.1 - from.1)) as f32,
        }
    };
    rated.iter().enumerate().map(point).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_trend_weighs_by_decisions_and_forgets_old_matches() {
        let played = |decisions, loss| {
            (
                0,
                Performance::new(ErrorTotals { decisions, loss }, ErrorTotals::default()),
            )
        };
        let mut rated = vec![played(25, 1.0)];
        rated.extend([played(100, 0.5); LEAST_SPAN]);
        let points = points(&rated);
        let figures = [0, 1, LEAST_SPAN].map(|at| (points[at].rating, points[at].trend));
        assert_eq!(figures, [(20.0, 20.0), (2.5, 6.0), (2.5, 2.5)]);
    }
}
