//! Ranks plays and weighs doubles: what hints, the tutor, the review and the computer
//! player rest on. A call takes some milliseconds, and uses every core.
//!
//! ```
//! use backgammon_engine::analysis::{self, Depth};
//! use backgammon_engine::{Dice, Position, cube::Stakes};
//!
//! let dice = Dice::new(3, 1).unwrap();
//! let plays = analysis::rank(&Position::START, dice, &Stakes::cubeless(), Depth::TwoPly);
//! assert_eq!(plays[0].play.after().mine()[5], 2);
//! ```

mod deep;
mod doubling;
mod findings;
mod luck;
mod plies;
mod tree;

pub use deep::{Candidate, candidates};
pub(crate) use deep::{contenders, third_ply};
pub use doubling::CubeAnalysis;
pub use findings::{Findings, Line, Source};
pub use luck::{luck, opening_luck};
pub use plies::{Depth, Plies};
use rayon::prelude::*;
use tree::Tree;

use crate::cube::Stakes;
use crate::eval::{self, Chances, Fork};
use crate::net::Weights;
use crate::rules::{Game, Setup, Side, Stage};
use crate::{Dice, Play, Position, Win};

/// Which plays go on to a deeper search: so many at most, within so much of the best.
const FILTERS: [(Depth, usize, f32); 2] = [(Depth::OnePly, 14, 0.16), (Depth::TwoPly, 6, 0.07)];
/// So many of the best plays are searched to the full depth, however far apart.
const ALWAYS_DEEP: usize = 3;

/// A play, and how the mover stands after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RankedPlay {
    /// The steps and the position after them.
    pub play: Play,
    /// The mover's chances.
    pub chances: Chances,
    /// The mover's equity, with the cube and the score counted.
    pub equity: f32,
    /// How far it was searched. Plays that are plainly worse are not searched deeply.
    pub depth: Depth,
}

/// How bad a decision was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// It lost 0.04 or more.
    Doubtful,
    /// It lost 0.08 or more.
    Mistake,
    /// It lost 0.16 or more.
    Blunder,
}

impl Severity {
    /// The name for a loss of equity, unless it is too small to mention.
    pub fn of(loss: f32) -> Option<Self> {
        match loss {
            0.16.. => Some(Self::Blunder),
            0.08.. => Some(Self::Mistake),
            0.04.. => Some(Self::Doubtful),
            _ => None,
        }
    }
}

/// Every legal play, best first; none if nothing can move.
pub fn rank(position: &Position, dice: Dice, stakes: &Stakes, depth: Depth) -> Vec<RankedPlay> {
    search(position, position.legal_plays(dice), stakes, depth)
}

/// Every way to play this turn from its start, best first, for the side that has
/// rolled. It is a lone play without steps if nothing can move, and empty before a roll.
pub fn hint(game: &Game, depth: Depth) -> Vec<RankedPlay> {
    rank_turn(&game.snapshot_to_judge(), depth)
}

/// The chances of `side` at a glance, with a roll that is on the board played at its best.
pub fn chances(game: &Game, side: Side) -> Chances {
    let mover = game.on_roll().unwrap_or(side);
    let chances = match hint(game, Depth::ZeroPly).first() {
        Some(best) => best.chances,
        None => eval::evaluate(Weights::embedded(), &game.board().position(mover)),
    };
    if mover == side {
        chances
    } else {
        chances.flipped()
    }
}

/// A gammon or a backgammon, if losing one is the likeliest of all the ways in which the game
/// can end for `side`; otherwise a single game.
pub fn likeliest_loss(game: &Game, side: Side) -> Win {
    let Chances(ends) = chances(game, side);
    match (0..ends.len()).max_by(|&a, &b| ends[a].total_cmp(&ends[b])) {
        Some(4) => Win::Gammon,
        Some(5) => Win::Backgammon,
        _ => Win::Single,
    }
}

fn rank_turn(setup: &Setup, depth: Depth) -> Vec<RankedPlay> {
    let Stage::Move {
        side, ref unused, ..
    } = setup.stage
    else {
        return Vec::new();
    };
    let position = setup.board.position(side);
    search(
        &position,
        position.ways_to_play(unused),
        &Stakes::new(setup, side),
        depth,
    )
}

fn search(position: &Position, plays: Vec<Play>, stakes: &Stakes, depth: Depth) -> Vec<RankedPlay> {
    let fork = Fork::new(Weights::embedded(), position);
    let glance = |play: Play| searched(play, fork.judge(&play), stakes, Plies::Zero);
    let mut ranked: Vec<_> = plays.into_iter().map(glance).collect();
    sort(&mut ranked);
    for (next, most, margin) in FILTERS.into_iter().filter(|&(next, ..)| next <= depth) {
        let close = ranked
            .iter()
            .take(most)
            .take_while(|other| ranked[0].equity - other.equity <= margin);
        let count = close.count();
        deepen(&mut ranked, count, stakes, next);
    }
    settle(&mut ranked, stakes, depth);
    ranked
}

fn searched(play: Play, chances: Chances, stakes: &Stakes, plies: Plies) -> RankedPlay {
    let theirs = stakes.flipped();
    let tree = Tree::grow(play.result(), chances.flipped(), &theirs, plies as u8);
    RankedPlay {
        play,
        chances: tree.chances.flipped(),
        equity: -tree.equity(&theirs),
        depth: plies.depth(),
    }
}

/// Searches the first `count` plays to `depth`, and sorts again.
fn deepen(ranked: &mut [RankedPlay], count: usize, stakes: &Stakes, depth: Depth) {
    let shallow = ranked
        .par_iter_mut()
        .take(count)
        .filter(|entry| entry.depth < depth);
    shallow.for_each(|entry| *entry = searched(entry.play, entry.chances, stakes, depth.into()));
    sort(ranked);
}

/// A deeper look can lower the favourites, and what rises in their place needs one too.
fn settle(ranked: &mut [RankedPlay], stakes: &Stakes, depth: Depth) {
    while ranked
        .iter()
        .take(ALWAYS_DEEP)
        .any(|entry| entry.depth < depth)
    {
        deepen(ranked, ALWAYS_DEEP, stakes, depth);
    }
}

fn sort(ranked: &mut [RankedPlay]) {
    // In a decided game all plays are equal, and the one that gets on with it looks right.
    ranked
        .iter_mut()
        .for_each(|entry| entry.equity = rounded(entry.equity));
    ranked.sort_by(|a, b| {
        let by_haste = || work_left(a.play.after()).total_cmp(&work_left(b.play.after()));
        b.equity.total_cmp(&a.equity).then_with(by_haste)
    });
}

fn rounded(equity: f32) -> f32 {
    ((equity * 1e5).round() + 0.0) / 1e5
}

/// Roughly how many rolls the mover needs to finish, once the game is a race.
pub(crate) fn work_left(position: &Position) -> f32 {
    if position.has_contact() {
        return 0.0;
    }
    eval::bearoff::mean_rolls(position.sides()[0]).unwrap_or_else(|| {
        let quarters = (0..)
            .zip(position.mine())
            .map(|(place, &count)| u8::div_ceil(place, 6) * count);
        13.0 + f32::from(quarters.sum::<u8>()) / 2.0
    })
}

/// A play that was made, beside the others that could have been.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// Every play, best first.
    pub plays: Vec<RankedPlay>,
    /// Which of them was made.
    pub made: usize,
}

impl Verdict {
    /// Judges the steps made so far in the open turn, if they complete it.
    pub fn of_turn(game: &Game, depth: Depth) -> Option<Self> {
        Self::new(&game.snapshot_to_judge(), game.turn()?.position(), depth)
    }

    /// Judges the play that leads from `setup` to `after`, as the mover sees it.
    pub(crate) fn new(setup: &Setup, after: &Position, depth: Depth) -> Option<Self> {
        let stakes = Stakes::new(setup, setup.stage.on_roll()?);
        let mut plays = rank_turn(setup, depth);
        let find =
            |plays: &[RankedPlay]| plays.iter().position(|entry| entry.play.after() == after);
        let made = find(&plays)?;
        deepen(&mut plays[made..=made], 1, &stakes, depth);
        sort(&mut plays);
        Some(Self {
            made: find(&plays)?,
            plays,
        })
    }

    /// The equity that the play gave away.
    pub fn loss(&self) -> f32 {
        self.plays[0].equity - self.plays[self.made].equity
    }
}

fn look_ahead(position: &Position, stakes: &Stakes, plies: impl Into<Plies>) -> Tree {
    Tree::grow(
        *position,
        eval::evaluate(Weights::embedded(), position),
        stakes,
        plies.into() as u8,
    )
}

/// The equity of `side` at any moment of a game.
pub(crate) fn standing(setup: &Setup, side: Side, depth: Depth) -> f32 {
    let Some(mover) = setup.stage.on_roll() else {
        return Stakes::new(setup, side).equity(&Position::START, &Chances::NEW_GAME);
    };
    let equity = rank_turn(setup, depth).first().map_or_else(
        || {
            let stakes = Stakes::new(setup, mover);
            look_ahead(&setup.board.position(mover), &stakes, depth).equity(&stakes)
        },
        |best| best.equity,
    );
    if mover == side { equity } else { -equity }
}
