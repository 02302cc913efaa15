//! Strings the games of a script together into a match.

use super::script::{CellAction, GameScript, Script};
use super::{Remark, Remedy, Transcript, cells};
use crate::formats::{FileError, Problem};
use crate::rules::{Game, Match, PerSide, RuleError, Rules, Setup, Side, Stage, Variant};

/// The remarks on a file, with the game that new ones are about.
#[derive(Default)]
pub(super) struct Remarks {
    all: Vec<Remark>,
    game: usize,
}

impl Remarks {
    pub fn add(&mut self, remedy: Remedy, line: Option<usize>, problem: impl Into<Problem>) {
        let (game, problem) = (self.game, problem.into());
        self.all.push(Remark {
            game,
            remedy,
            error: FileError { line, problem },
        });
    }
}

pub(super) fn follow(script: &Script, variant: Variant) -> Result<Transcript, FileError> {
    let (mut games, mut remarks) = (Vec::<Game>::new(), Remarks::default());
    for (index, told) in script.games.iter().enumerate() {
        remarks.game = index + 1;
        // Some programs head one more game after the match is over.
        if told.cells.is_empty()
            && games
                .last()
                .is_some_and(|it| is_won(told.rules, it.score()))
        {
            continue;
        }
        match start(told, games.last(), variant, &mut remarks) {
            Ok(game) => games.extend(play(game, told, script.games.get(index + 1), &mut remarks)),
            Err(problem) => remarks.add(Remedy::LeftOut, told.line, problem),
        }
    }
    let remarks = remarks.all;
    if games.iter().all(|game| game.history().is_empty())
        && let Some(first) = remarks.iter().find(|it| it.remedy == Remedy::LeftOut)
    {
        return Err(first.error.clone());
    }
    let play = Match::of_games(script.names.clone(), games).ok_or(Problem::Truncated)?;
    Ok(Transcript { play, remarks })
}

fn is_won(rules: Rules, score: PerSide<u32>) -> bool {
    rules.is_reached_by(score.white.max(score.black))
}

/// The game before its first action.
fn start(
    told: &GameScript,
    last: Option<&Game>,
    variant: Variant,
    remarks: &mut Remarks,
) -> Result<Game, Problem> {
    let mut setup = match last {
        Some(last) => last.next_setup(told.rules, score_after(last, told, remarks)?),
        None => {
            let (rules, score) = (told.rules, told.score.unwrap_or_default());
            Setup {
                score,
                // A file that starts at match point may not say whether the Crawford game is past.
                crawford_game: rules.crawford && told.first_double().is_none(),
                ..variant.setup(rules)
            }
        }
    };
    setup.crawford_game = told.crawford_game.unwrap_or(setup.crawford_game)
        && setup.rules.has_one_side_at_match_point(setup.score);
    if let Some(double) = told.first_double().filter(|_| setup.crawford_game) {
        remarks.add(Remedy::PassedOver, double.line, RuleError::CrawfordGame);
        setup.crawford_game = false;
    }
    if let Some(start) = &told.start {
        (setup.board, setup.cube) = (start.board, start.cube);
        (setup.stage, setup.resignation) = (start.stage.clone(), start.resignation);
    }
    if let Some(first) = told.cells.iter().find(|cell| cell.action.is_step())
        && matches!(first.action, CellAction::Roll(dice, _) if dice.is_double())
        && setup.stage == Stage::Opening
    {
        remarks.add(Remedy::PassedOver, first.line, Problem::OpeningDoubles);
        setup.stage = Stage::Roll(first.side);
    }
    match last {
        // A money session may run past the highest score that can be set up.
        Some(last) if setup == last.next_setup(told.rules, last.score()) => {
            Ok(Game::start(setup, variant))
        }
        _ => Ok(Game::from_setup(setup, variant)?),
    }
}

/// The score at which a game after `last` is played. Where the file's differs from the sum
/// of the games, as when a game is missing, the players went by the file's.
fn score_after(
    last: &Game,
    told: &GameScript,
    remarks: &mut Remarks,
) -> Result<PerSide<u32>, RuleError> {
    let (rules, before, sum) = (last.rules(), last.setup().score, last.score());
    let mut score = sum;
    // Without a length the score decides nothing, and not every program keeps it.
    if let Some(written) = told.score.filter(|&it| it != sum && rules.is_match()) {
        let problem = Problem::Score(sum.white, sum.black);
        remarks.add(Remedy::PassedOver, told.line, problem);
        let has_risen = written != before && Side::BOTH.iter().all(|&s| written[s] >= before[s]);
        if has_risen && !is_won(rules, written) {
            score = written;
        }
    }
    match is_won(rules, score) {
        true => Err(RuleError::MatchOver),
        false => Ok(score),
    }
}

/// The game played through, or else its result alone, if that is known.
fn play(
    mut unplayed: Game,
    told: &GameScript,
    next: Option<&GameScript>,
    remarks: &mut Remarks,
) -> Option<Game> {
    let scored = next.and_then(|next| gain(told.score?, next.score?));
    let mut game = unplayed.clone();
    let error = match cells::follow(&mut game, told, scored, remarks) {
        Ok(()) if game.outcome().is_some() || next.is_none() => return Some(game),
        Ok(()) => FileError {
            line: next.and_then(|next| next.line),
            problem: RuleError::GameNotOver.into(),
        },
        Err(error) => error,
    };
    remarks.add(Remedy::LeftOut, error.line, error.problem);
    let written = told.cells.iter().find_map(|cell| match cell.action {
        CellAction::Win(points @ 1..=Rules::MAX_LENGTH) => {
            Some((scored.map_or(cell.side, |(side, _)| side), points))
        }
        _ => None,
    });
    let (winner, points) = written.or(scored)?;
    unplayed.award(winner).ok()?;
    unplayed.override_points(points);
    Some(unplayed)
}

/// The one side that has scored between two score lines, and how much.
fn gain(before: PerSide<u32>, after: PerSide<u32>) -> Option<(Side, u32)> {
    let side = (Side::BOTH.into_iter()).find(|side| after[side.other()] == before[side.other()])?;
    let points = after[side].checked_sub(before[side])?;
    (1..=Rules::MAX_LENGTH)
        .contains(&points)
        .then_some((side, points))
}
