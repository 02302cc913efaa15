//! What a list of games adds up to.

use records::mines::Summary;

/// The most wins that the chart of progress shows. More are thinned out evenly.
const MOST_POINTS: usize = 400;
/// The trend is the median of this share of all wins, around each one.
const TREND_SHARE: usize = 10;
const LEAST_TREND_REACH: usize = 2;

#[derive(Debug, Default, PartialEq)]
pub struct Digest {
    pub games: usize,
    /// Wins in a row, up to the latest game.
    pub streak: usize,
    pub best_streak: usize,
    /// The winning times in milliseconds, fastest first.
    pub times: Vec<u64>,
    /// Wins, oldest first.
    pub progress: Vec<Win>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Win {
    pub finished_at: i64,
    pub time_ms: u64,
    /// The median time of the wins around this one.
    pub trend_ms: u64,
}

impl Digest {
    /// `games` are in the order in which they were played.
    pub fn of<'a>(games: impl Iterator<Item = &'a Summary>) -> Self {
        let mut digest = Self::default();
        let mut wins = Vec::new();
        for game in games {
            digest.games += 1;
            digest.streak = if game.won { digest.streak + 1 } else { 0 };
            digest.best_streak = digest.best_streak.max(digest.streak);
            wins.extend(game.won.then_some(game));
        }
        digest.times = wins.iter().map(|win| win.figures.time_ms).collect();
        digest.progress = progress(&wins, &digest.times);
        digest.times.sort_unstable();
        digest
    }

    pub fn win_rate(&self) -> Option<f64> {
        (self.games > 0).then(|| self.times.len() as f64 / self.games as f64)
    }

    pub fn median_ms(&self) -> Option<u64> {
        (!self.times.is_empty()).then(|| median(&mut self.times.clone()))
    }
}

fn median(times: &mut [u64]) -> u64 {
    let count = times.len();
    let (lower, &mut middle, _) = times.select_nth_unstable(count / 2);
    match lower.iter().max() {
        Some(&below) if count.is_multiple_of(2) => below.midpoint(middle),
        _ => middle,
    }
}

fn progress(wins: &[&Summary], times: &[u64]) -> Vec<Win> {
    let shown = wins.len().min(MOST_POINTS);
    let reach = (wins.len() / TREND_SHARE / 2).max(LEAST_TREND_REACH);
    let point = |number: usize| {
        let index = number * (wins.len() - 1) / (shown - 1).max(1);
        let around = index.saturating_sub(reach)..wins.len().min(index + reach + 1);
        Win {
            finished_at: wins[index].finished_at,
            time_ms: times[index],
            trend_ms: median(&mut times[around].to_vec()),
        }
    };
    (0..shown).map(point).collect()
}

#[cfg(test)]
pub mod tests {
    use records::mines::{Category, Figures};

    use super::*;

    pub fn game(won: bool, time_ms: u64) -> Summary {
        Summary {
            category: Category {
                width: 8,
                height: 8,
                mines: 10,
                mode: "classic".into(),
            },
            finished_at: 86_400,
            won,
            ranked: true,
            paused: false,
            nickname: String::new(),
            comment: String::new(),
            figures: Figures {
                time_ms,
                bbbv: 12,
                solved_bbbv: 12,
                left: 16,
                ..Figures::default()
            },
        }
    }

    #[test]
    fn losses_end_streaks_and_set_no_times() {
        let games = [(true, 50), (true, 20), (true, 90), (false, 1), (true, 30)];
        let games = games.map(|(won, time_ms)| game(won, time_ms));
        let digest = Digest::of(games.iter());
        assert_eq!((digest.games, digest.streak, digest.best_streak), (5, 1, 3));
        assert_eq!(
            (digest.win_rate(), digest.median_ms()),
            (Some(0.8), Some(40))
        );
        assert_eq!(digest.times, [20, 30, 50, 90]);
        assert_eq!(Digest::of(games[..3].iter()).median_ms(), Some(50));
    }

    #[test]
    fn no_games_have_no_rate_and_no_median() {
        let digest = Digest::of([].iter());
        assert_eq!((digest.win_rate(), digest.median_ms()), (None, None));
    }

    #[test]
    fn a_long_history_is_thinned_from_its_first_win_to_its_last() {
        let games: Vec<_> = (0..5000).map(|time_ms| game(true, time_ms)).collect();
        let progress = Digest::of(games.iter()).progress;
        assert_eq!(progress.len(), MOST_POINTS);
        assert_eq!(
            (progress[0].time_ms, progress[MOST_POINTS - 1].time_ms),
            (0, 4999)
        );
        assert_eq!(progress[200].trend_ms, progress[200].time_ms);
    }
}
