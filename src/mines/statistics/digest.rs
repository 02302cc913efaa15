//! What a list of games adds up to.

use records::mines::Summary;

use super::measure::Measure;

/// The most wins that the chart of progress shows. More are thinned out evenly.
const MOST_POINTS: usize = 400;
/// The trend is the median of this share of all wins, around each one.
const TREND_SHARE: usize = 10;
const LEAST_TREND_REACH: usize = 2;
/// How many of the latest games the recent win rate is of.
const RECENT_GAMES: usize = 100;

#[derive(Debug, Default, PartialEq)]
pub struct Digest {
    pub games: usize,
    pub win_rate: Option<f64>,
    pub recent_win_rate: Option<f64>,
    /// Wins in a row, up to the latest game.
    pub streak: usize,
    pub best_streak: usize,
    /// In the order of [`Measure::ALL`].
    series: [Series; 4],
}

/// The wins that have one measure.
#[derive(Debug, Default, PartialEq)]
pub struct Series {
    pub measure: Measure,
    /// Lowest first.
    pub values: Vec<u64>,
    /// Oldest first.
    pub progress: Vec<Win>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Win {
    pub finished_at: i64,
    pub value: u64,
    /// The median of the wins around this one.
    pub trend: u64,
}

impl Digest {
    /// `games` are in the order in which they were played.
    pub fn of<'a>(games: impl Iterator<Item = &'a Summary>) -> Self {
        let games: Vec<_> = games.collect();
        let streaks = || games.split(|game| !game.won).map(<[_]>::len);
        Self {
            games: games.len(),
            win_rate: win_rate(&games),
            recent_win_rate: win_rate(&games[games.len().saturating_sub(RECENT_GAMES)..]),
            streak: streaks().next_back().unwrap_or_default(),
            best_streak: streaks().max().unwrap_or_default(),
            series: Measure::ALL.map(|measure| Series::of(measure, &games)),
        }
    }

    pub fn series(&self, measure: Measure) -> &Series {
        &self.series[measure as usize]
    }
}

impl Series {
    fn of(measure: Measure, games: &[&Summary]) -> Self {
        let measured = games
            .iter()
            .filter_map(|&game| Some((game, measure.of(game)?)));
        let (wins, mut values): (Vec<_>, Vec<_>) = measured.unzip();
        let progress = progress(&wins, &values);
        values.sort_unstable();
        Self {
            measure,
            values,
            progress,
        }
    }

    pub fn best(&self) -> Option<u64> {
        let ends = self.values.first().into_iter().chain(self.values.last());
        ends.copied().max_by_key(|&value| self.measure.merit(value))
    }

    pub fn median(&self) -> Option<u64> {
        (!self.values.is_empty()).then(|| median(&mut self.values.clone()))
    }
}

fn win_rate(games: &[&Summary]) -> Option<f64> {
    let wins = games.iter().filter(|game| game.won).count();
    (!games.is_empty()).then(|| wins as f64 / games.len() as f64)
}

fn median(values: &mut [u64]) -> u64 {
    let count = values.len();
    let (lower, &mut middle, _) = values.select_nth_unstable(count / 2);
    match lower.iter().max() {
        Some(&below) if count.is_multiple_of(2) => below.midpoint(middle),
        _ => middle,
    }
}

fn progress(wins: &[&Summary], values: &[u64]) -> Vec<Win> {
    let shown = wins.len().min(MOST_POINTS);
    let reach = (wins.len() / TREND_SHARE / 2).max(LEAST_TREND_REACH);
    let point = |number: usize| {
        let index = number * (wins.len() - 1) / (shown - 1).max(1);
        let around = index.saturating_sub(reach)..wins.len().min(index + reach + 1);
        Win {
            finished_at: wins[index].finished_at,
            value: values[index],
            trend: median(&mut values[around].to_vec()),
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
            (digest.win_rate, digest.series(Measure::Time).median()),
            (Some(0.8), Some(40))
        );
        assert_eq!(digest.series(Measure::Time).values, [20, 30, 50, 90]);
        assert_eq!(
            Digest::of(games[..3].iter()).series(Measure::Time).median(),
            Some(50)
        );
    }

    #[test]
    fn each_measure_has_its_own_best_and_old_losses_leave_the_recent_rate() {
        let mut games = vec![game(false, 1); 100];
        games.extend(vec![game(true, 6000); 98]);
        games.extend([game(true, 4000), game(true, 8000)]);
        games[199].figures.no_flags = true;
        games[199].figures.left = 12;
        let digest = Digest::of(games.iter());
        assert_eq!(
            (digest.win_rate, digest.recent_win_rate),
            (Some(0.5), Some(1.0))
        );
        let bests = Measure::ALL.map(|it| digest.series(it).best());
        assert_eq!(bests, [4000, 3000, 1000, 8000].map(Some));
    }

    #[test]
    fn no_games_have_no_rate_and_no_median() {
        let digest = Digest::of([].iter());
        assert_eq!(
            (digest.win_rate, digest.series(Measure::Time).median()),
            (None, None)
        );
    }

    #[test]
    fn a_long_history_is_thinned_from_its_first_win_to_its_last() {
        let games: Vec<_> = (0..5000).map(|time_ms| game(true, time_ms)).collect();
        let progress = Digest::of(games.iter())
            .series(Measure::Time)
            .progress
            .clone();
        assert_eq!(progress.len(), MOST_POINTS);
        assert_eq!(
            (progress[0].value, progress[MOST_POINTS - 1].value),
            (0, 4999)
        );
        assert_eq!(progress[200].trend, progress[200].value);
    }
}
