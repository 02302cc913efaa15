//! Means over a duel, with 95% intervals. A pair of games is one observation.

use backgammon_engine::Win;
use backgammon_engine::eval::Chances;

use crate::duel::Record;

/// One line for each figure.
pub fn report(pairs: &[[Record; 2]]) -> String {
    let fair = |game: &Record| -> Chances { game.result + game.luck * -1.0 };
    let per_game = |value: &dyn Fn(&Record) -> f32| ratio(pairs, |game| (value(game), 1.0));
    let per_double = |value: fn((usize, f32)) -> f32| {
        ratio(pairs, |game| {
            game.double
                .map_or((0.0, 0.0), |double| (value(double), 1.0))
        })
    };
    let figures = [
        (
            "points a game, as played",
            per_game(&|game| game.result.equity()),
        ),
        (
            "points a game, less luck",
            per_game(&|game| fair(game).equity()),
        ),
        (
            "gammons among wins, less luck",
            ratio(pairs, |game| {
                (fair(game).win_at_least(Win::Gammon), fair(game).win())
            }),
        ),
        (
            "blots left a turn in contact",
            ratio(pairs, |game| (game.blots, game.contact_turns)),
        ),
        ("hits a game", per_game(&|game| game.hits)),
        ("turn of first double", per_double(|(turn, _)| turn as f32)),
        (
            "cubeless equity at first double",
            per_double(|(_, equity)| equity),
        ),
    ];
    let lines = figures.map(|(name, (mean, margin))| format!("{name:32}{mean:8.3} ± {margin:.3}"));
    format!("{:32}{:8}\n{}", "games", 2 * pairs.len(), lines.join("\n"))
}

/// The ratio of two sums, and half the width of its interval by the delta method.
fn ratio(pairs: &[[Record; 2]], parts: impl Fn(&Record) -> (f32, f32)) -> (f64, f64) {
    let add = |(a, b): (f64, f64), (c, d): (f64, f64)| (a + c, b + d);
    let wide = |game| {
        let (top, bottom) = parts(game);
        (f64::from(top), f64::from(bottom))
    };
    let sums: Vec<_> = pairs.iter().map(|[a, b]| add(wide(a), wide(b))).collect();
    let (top, bottom) = sums.iter().copied().fold((0.0, 0.0), add);
    let (mean, count) = (top / bottom, sums.len() as f64);
    let squares: f64 = sums
        .iter()
        .map(|(top, bottom)| (top - mean * bottom).powi(2))
        .sum();
    (
        mean,
        1.96 * (squares * count / (count - 1.0)).sqrt() / bottom,
    )
}
