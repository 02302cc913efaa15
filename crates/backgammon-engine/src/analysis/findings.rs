//! All that there is to say of one moment, for whoever studies it.

use std::ops::ControlFlow;

use super::{CubeAnalysis, Plies, deep, look_ahead, rank_turn};
use crate::Play;
use crate::cube::Stakes;
use crate::eval::Chances;
use crate::rollout::{Estimate, Rollout};
use crate::rules::{Game, Stage};

/// Where a figure comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// A search to this depth.
    Search(Plies),
    /// A rollout.
    Rollout {
        /// How many games it played.
        games: u32,
        /// Half the width of the equity's 95% interval.
        error: f32,
    },
}

/// What something is worth to the side on roll.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// That side's chances.
    pub chances: Chances,
    /// Its equity, with the cube and the score counted.
    pub equity: f32,
    /// Where they come from.
    pub source: Source,
}

/// The choices of the side on roll.
#[derive(Clone, Debug, PartialEq)]
pub enum Findings {
    /// Every way to play the dice that are left, best first. Those that have been rolled
    /// out come before the others, whose equities are of another kind.
    Plays(Vec<(Play, Line)>),
    /// Whether to double and to take, and the sources of no double and of a take.
    Cube(CubeAnalysis, [Source; 2]),
    /// There is nothing to choose before the roll.
    Roll(Line),
}

impl From<Estimate> for Line {
    fn from(
        Estimate {
            equity,
            error,
            chances,
            games,
        }: Estimate,
    ) -> Self {
        Self {
            chances,
            equity,
            source: Source::Rollout { games, error },
        }
    }
}

impl Findings {
    /// Searches the game as it stands, from the middle of a turn too. `None` if it is nobody's turn.
    pub fn of(game: &Game, plies: Plies) -> Option<Self> {
        let (side, stakes) = (game.on_roll()?, stakes(game)?);
        let (setup, source) = (game.snapshot_mid_turn(), Source::Search(plies));
        if let Stage::Move { .. } = setup.stage {
            let crawford_game = game.snapshot_to_judge().crawford_game;
            let ranked = rank_turn(
                &crate::rules::Setup {
                    crawford_game,
                    ..setup
                },
                plies.depth(),
            );
            let plays = deep::deepened(&ranked, &stakes, plies)
                .into_iter()
                .map(|it| {
                    let line = Line {
                        chances: it.ranked.chances,
                        equity: it.ranked.equity,
                        source: Source::Search(it.plies),
                    };
                    (it.ranked.play, line)
                });
            return Some(Self::Plays(plays.collect()));
        }
        Some(match CubeAnalysis::of_game_at(game, plies) {
            Some(cube) => Self::Cube(cube, [source; 2]),
            None => {
                let tree = look_ahead(&setup.board.position(side), &stakes, plies);
                Self::Roll(Line {
                    chances: tree.chances,
                    equity: tree.equity(&stakes),
                    source,
                })
            }
        })
    }

    /// These findings of `game` after a rollout. Of plays, only the `chosen` ones are rolled
    /// out. If `progress` breaks, the figures rest on the games played so far.
    pub fn rolled_out(
        &self,
        game: &Game,
        chosen: &[Play],
        rollout: &Rollout,
        progress: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Option<Self> {
        let (position, stakes) = (game.board().position(game.on_roll()?), stakes(game)?);
        Some(match self {
            Self::Plays(plays) => {
                let mut plays = plays.clone();
                for (play, estimate) in chosen.iter().zip(rollout.plays(chosen, &stakes, progress))
                {
                    plays.iter_mut().find(|(it, _)| it == play)?.1 = estimate.into();
                }
                let is_searched = |line: &Line| matches!(line.source, Source::Search(_));
                plays.sort_by(|(_, a), (_, b)| {
                    (is_searched(a).cmp(&is_searched(b))).then(b.equity.total_cmp(&a.equity))
                });
                Self::Plays(plays)
            }
            // The rules allow a double that can gain nothing, which has no rollout.
            Self::Cube(..) if stakes.can_double() => {
                let cube = rollout.cube(&position, &stakes, progress)?;
                let sources = [cube.no_double, cube.double_take].map(|it| Line::from(it).source);
                Self::Cube(cube.analysis, sources)
            }
            _ => Self::Roll(rollout.position(&position, &stakes, progress).into()),
        })
    }
}

fn stakes(game: &Game) -> Option<Stakes> {
    Some(Stakes::new(&game.snapshot_to_judge(), game.on_roll()?))
}
