//! The orders that the history can be listed in.

use std::sync::Arc;

use records::mines::{StoredGame, Summary};

use super::measure::Measure;

#[derive(Clone, Copy, Debug)]
pub enum Order {
    Newest,
    Best(Measure),
    HighestBbbv,
}

impl Order {
    /// As the dialog's list has them.
    pub const ALL: [Self; 6] = [
        Self::Newest,
        Self::Best(Measure::Time),
        Self::Best(Measure::Speed),
        Self::Best(Measure::Efficiency),
        Self::Best(Measure::FlaglessTime),
        Self::HighestBbbv,
    ];

    /// Takes `games` oldest first, and puts last the one that is to head the list.
    pub fn sorted(self, games: Arc<[StoredGame]>) -> Arc<[StoredGame]> {
        let merit = |game: &Summary| match self {
            Self::Newest => None,
            Self::Best(measure) => measure.of(game).map(|value| measure.merit(value)),
            Self::HighestBbbv => Some(game.figures.bbbv.into()),
        };
        if matches!(self, Self::Newest) {
            return games;
        }
        let mut games = games.to_vec();
        games.sort_by_cached_key(|game| merit(&game.summary));
        games.into()
    }
}

#[cfg(test)]
mod tests {
    use records::mines::GameId;

    use super::*;
    use crate::statistics::digest::tests::game;

    #[test]
    fn a_quick_loss_never_heads_the_list() {
        let games = [(true, 50), (true, 20), (true, 90), (false, 1)];
        let stored = |((won, time_ms), id)| StoredGame {
            id: GameId(id),
            summary: game(won, time_ms),
        };
        let games: Arc<[_]> = games.into_iter().zip(1..).map(stored).collect();
        let listed = |order: Order| {
            let sorted = order.sorted(games.clone());
            sorted.iter().rev().map(|it| it.id.0).collect::<Vec<_>>()
        };
        assert_eq!(listed(Order::Newest), [4, 3, 2, 1]);
        assert_eq!(listed(Order::Best(Measure::Time)), [2, 1, 3, 4]);
        assert_eq!(listed(Order::Best(Measure::Speed)), [2, 1, 3, 4]);
    }
}
