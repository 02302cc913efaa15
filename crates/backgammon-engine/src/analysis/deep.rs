//! The third ply, which only the best few plays of a 2-ply search get.

use rayon::prelude::*;

use super::{Plies, RankedPlay, rank, rounded, searched, sort};
use crate::cube::Stakes;
use crate::{Dice, Position};

/// Which plays get it: the best two, and up to so many within so much of the best.
const FILTER: (usize, f32) = (4, 0.03);

/// A ranked play, and how far it was searched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The play and its figures. Its `depth` says 2-ply for anything deeper.
    pub ranked: RankedPlay,
    /// How far it was searched.
    pub plies: Plies,
}

/// Every legal play, best first; none if nothing can move. It is [`rank`] to any depth.
///
/// If the third ply lowers the best equity, the plays that did not get it are lowered by
/// as much. Otherwise they would rise to the top unseen, and the time would have no bound.
pub fn candidates(
    position: &Position,
    dice: Dice,
    stakes: &Stakes,
    plies: Plies,
) -> Vec<Candidate> {
    deepened(&rank(position, dice, stakes, plies.depth()), stakes, plies)
}

/// Takes a ranking to the depth of `plies` on from there.
pub(super) fn deepened(ranked: &[RankedPlay], stakes: &Stakes, plies: Plies) -> Vec<Candidate> {
    let mut rest = ranked;
    let (mut all, mut fall) = (Vec::new(), 0.0);
    if plies == Plies::Three && !ranked.is_empty() {
        let close;
        (close, rest) = ranked.split_at(contenders(ranked).len().max(2).min(ranked.len()));
        let deep = third_ply(close, stakes);
        fall = (close[0].equity - deep[0].equity).max(0.0);
        all.extend(deep.into_iter().map(|ranked| Candidate { ranked, plies }));
    }
    all.extend(rest.iter().map(|&entry| Candidate {
        ranked: RankedPlay {
            equity: rounded(entry.equity - fall),
            ..entry
        },
        plies: entry.depth.into(),
    }));
    all.sort_by(|a, b| b.ranked.equity.total_cmp(&a.ranked.equity));
    all
}

/// The first plays of a 2-ply ranking, which another ply might put on top.
pub(crate) fn contenders(ranked: &[RankedPlay]) -> &[RankedPlay] {
    let (most, margin) = FILTER;
    let is_close = |entry: &&RankedPlay| ranked[0].equity - entry.equity <= margin;
    &ranked[..ranked.iter().take(most).take_while(is_close).count()]
}

/// Searches each of these plays to 3-ply, and ranks them again.
pub(crate) fn third_ply(plays: &[RankedPlay], stakes: &Stakes) -> Vec<RankedPlay> {
    let deepen = |entry: &RankedPlay| searched(entry.play, entry.chances, stakes, Plies::Three);
    let mut deep: Vec<_> = plays.par_iter().map(deepen).collect();
    sort(&mut deep);
    deep
}
