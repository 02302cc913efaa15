//! Goes over a match as a strong player would: errors, luck and the run of each game.

use std::ops::ControlFlow;

use crate::analysis::{self, CubeAnalysis, Depth, Severity, Verdict};
use crate::cube::Stakes;
use crate::rules::{Action, Entry, Event, Game, Match, PerSide, Setup, Side, Stage};
use crate::{Dice, Position};

/// So many of a roll's best plays are kept, with the one that was made.
pub(crate) const PLAYS_KEPT: usize = 5;
/// A turn without a double counts as a decision when doubling is this near to right.
const CLOSE_CUBE: f32 = 0.16;

/// A choice that a player had.
#[derive(Clone, Debug, PartialEq)]
pub enum Decision {
    /// How to play a roll. The verdict holds the best few plays and the one made.
    Play(Verdict),
    /// Whether to double.
    Double {
        /// The doubler's equities.
        analysis: CubeAnalysis,
        /// What the player did.
        doubled: bool,
    },
    /// Whether to take.
    Take {
        /// The doubler's equities.
        analysis: CubeAnalysis,
        /// What the player did.
        took: bool,
    },
}

impl Decision {
    /// The normalised equity that the player gave away.
    pub fn loss(&self) -> f32 {
        match self {
            Self::Play(verdict) => verdict.loss(),
            Self::Double { analysis, doubled } => analysis.doubler_loss(*doubled),
            Self::Take { analysis, took } => analysis.taker_loss(*took),
        }
    }

    /// How bad it was, if it is worth a mark.
    pub fn severity(&self) -> Option<Severity> {
        Severity::of(self.loss())
    }

    /// Whether there was anything to get wrong.
    fn counts(&self) -> bool {
        match self {
            Self::Play(verdict) => verdict.plays.len() > 1,
            Self::Double { analysis, doubled } => {
                *doubled || analysis.no_double - analysis.double() < CLOSE_CUBE
            }
            Self::Take { .. } => true,
        }
    }
}

/// What there is to say about one [`Entry`] of a game's history.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    /// On a play, a double and its answer; on a roll, if a double was possible instead.
    pub decision: Option<Decision>,
    /// On a roll: the normalised equity that it brought the entry's side.
    pub luck: Option<f32>,
    /// On a play: White's chance of winning the game afterwards.
    pub white_wins_game: Option<f32>,
    /// On a play in a match: White's chance of winning the match afterwards.
    pub white_wins_match: Option<f32>,
}

/// Decisions of one kind, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ErrorTotals {
    /// How many there were, leaving out forced plays and obvious turns without a double.
    pub decisions: u32,
    /// The normalised equity that they gave away.
    pub loss: f32,
}

/// Another name for [`ErrorTotals`].
#[deprecated(note = "use `ErrorTotals`")]
pub type Tally = ErrorTotals;

impl ErrorTotals {
    /// Thousandths of a point lost a decision (mEMG), if there was a decision.
    pub fn error_rate(&self) -> Option<f32> {
        (self.decisions > 0).then(|| 1000.0 * self.loss / self.decisions as f32)
    }
}

/// How one side played, and how it rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Summary {
    /// Checker play.
    pub plays: ErrorTotals,
    /// Doubles, takes and passes.
    pub cube: ErrorTotals,
    /// How many decisions were [`Severity::Doubtful`].
    pub doubtful: u32,
    /// How many were a [`Severity::Mistake`].
    pub mistakes: u32,
    /// How many were a [`Severity::Blunder`].
    pub blunders: u32,
    /// How many rolls there were.
    pub rolls: u32,
    /// The normalised equity that they brought, beyond what was to be expected.
    pub luck: f32,
}

impl Summary {
    /// Checker play and the cube together.
    pub fn overall(&self) -> ErrorTotals {
        ErrorTotals {
            decisions: self.plays.decisions + self.cube.decisions,
            loss: self.plays.loss + self.cube.loss,
        }
    }

    pub(crate) fn add(&mut self, note: &Note) {
        self.rolls += u32::from(note.luck.is_some());
        self.luck += note.luck.unwrap_or(0.0);
        let Some(decision) = note.decision.as_ref().filter(|decision| decision.counts()) else {
            return;
        };
        let totals = if matches!(decision, Decision::Play(_)) {
            &mut self.plays
        } else {
            &mut self.cube
        };
        totals.decisions += 1;
        totals.loss += decision.loss();
        match decision.severity() {
            Some(Severity::Doubtful) => self.doubtful += 1,
            Some(Severity::Mistake) => self.mistakes += 1,
            Some(Severity::Blunder) => self.blunders += 1,
            None => {}
        }
    }
}

/// The review of one game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameReview {
    /// One for each entry of [`Game::history`].
    pub notes: Vec<Note>,
    /// This game alone.
    pub summary: PerSide<Summary>,
}

/// The review of a match, finished or not.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    /// One for each of [`Match::games`].
    pub games: Vec<GameReview>,
    /// All games together.
    pub summary: PerSide<Summary>,
}

impl Review {
    /// Reviews every entry, which takes some milliseconds each. `progress` hears how
    /// many are done of how many, and can break off, in which case there is no review.
    pub fn of(
        play: &Match,
        depth: Depth,
        mut progress: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> Option<Self> {
        let total = play.games().iter().map(|game| game.history().len()).sum();
        let (mut review, mut done) = (Self::default(), 0);
        for game in play.games() {
            let mut part = GameReview::default();
            let mut replay = Game::from_setup(game.setup().clone(), game.variant()).ok();
            for (index, entry) in game.history().iter().enumerate() {
                let mut note = Note::default();
                if let Some(replay) = &mut replay {
                    if game.misplay(index).is_none() {
                        note = annotate(replay, entry, depth);
                    }
                    (replay.repeat(game, index)).expect("what happened once can happen again");
                }
                part.summary[entry.side].add(&note);
                review.summary[entry.side].add(&note);
                part.notes.push(note);
                done += 1;
                progress(done, total).continue_value()?;
            }
            review.games.push(part);
        }
        Some(review)
    }

    /// [`of`](Self::of) on half of the cores, and on threads of its own, so that no other
    /// search has to wait behind it.
    pub fn in_background(
        play: &Match,
        depth: Depth,
        progress: impl FnMut(usize, usize) -> ControlFlow<()> + Send,
    ) -> Option<Self> {
        let threads = rayon::current_num_threads().div_ceil(2);
        match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
            Ok(pool) => pool.install(|| Self::of(play, depth, progress)),
            Err(_) => Self::of(play, depth, progress),
        }
    }
}

/// Judges an entry in the state that it arose in.
fn annotate(game: &Game, entry: &Entry, depth: Depth) -> Note {
    let side = entry.side;
    let setup = game.snapshot_to_judge();
    let (position, stakes) = (setup.board.position(side), Stakes::new(&setup, side));
    let cube = |game: &Game| CubeAnalysis::of_game(game, depth);
    let mut note = Note::default();
    match &entry.event {
        Event::OpeningRoll { .. } => {
            let dice = entry.event.thrown().filter(|dice: &Dice| !dice.is_double());
            note.luck = dice.map(|dice| analysis::opening_luck(&position, dice, &stakes));
        }
        Event::Rolled(dice) => {
            note.luck = Some(analysis::luck(&position, *dice, &stakes));
            let analysis = stakes.can_double().then(|| cube(game)).flatten();
            note.decision = analysis.map(|analysis| Decision::Double {
                analysis,
                doubled: false,
            });
        }
        Event::Played { steps, .. } => {
            let after = steps
                .iter()
                .try_fold(position, |position, &step| position.step(step));
            note = after
                .and_then(|after| annotate_play(&setup, &after, depth))
                .unwrap_or_default();
        }
        Event::Doubled => {
            note.decision = cube(game).map(|analysis| Decision::Double {
                analysis,
                doubled: true,
            })
        }
        Event::Took | Event::Passed => {
            let took = entry.event.action() == Action::Take;
            note.decision = cube(game).map(|analysis| Decision::Take { analysis, took });
        }
        _ => {}
    }
    note
}

fn annotate_play(setup: &Setup, after: &Position, depth: Depth) -> Option<Note> {
    let Stage::Move { side, .. } = setup.stage else {
        return None;
    };
    let mut verdict = Verdict::new(setup, after, depth)?;
    let made = verdict.plays[verdict.made];
    verdict.plays.truncate(PLAYS_KEPT);
    if verdict.made >= PLAYS_KEPT {
        verdict.made = PLAYS_KEPT;
        verdict.plays.push(made);
    }
    let for_white = |chance: f32| {
        if side == Side::White {
            chance
        } else {
            1.0 - chance
        }
    };
    Some(Note {
        decision: Some(Decision::Play(verdict)),
        luck: None,
        white_wins_game: Some(for_white(made.chances.win())),
        white_wins_match: Stakes::new(setup, side)
            .match_chance(made.equity)
            .map(for_white),
    })
}
