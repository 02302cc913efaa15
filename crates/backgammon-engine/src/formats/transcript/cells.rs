//! Plays the cells of one game through the rules.

use super::Remedy;
use super::games::Remarks;
use super::script::{Cell, CellAction, GameScript, Moved};
use crate::formats::error::quote;
use crate::formats::{FileError, NotationError, Problem, notation};
use crate::rules::{
    Action, Board, Ending, Game, IllegalMove, Outcome, PerSide, Phase, RuleError, Rules, Side, Turn,
};
use crate::{Dice, Position, Step, Win};

/// `scored` is who won and how much, by the score lines.
pub(super) fn follow(
    game: &mut Game,
    told: &GameScript,
    scored: Option<(Side, u32)>,
    remarks: &mut Remarks,
) -> Result<(), FileError> {
    let at = |line| move |problem| FileError { line, problem };
    // The file does not say which dice tied.
    for _ in 0..told.ties {
        let tie = game.apply(Side::White, Action::OpeningRoll(PerSide::new(1, 1)));
        tie.map_err(Problem::from).map_err(at(told.line))?;
    }
    let last_step = told.cells.iter().rposition(|cell| cell.action.is_step());
    let is_win = |cell: &Cell| matches!(cell.action, CellAction::Win(_));
    let first_win = told.cells.iter().position(is_win);
    for (index, cell) in told.cells.iter().enumerate() {
        let mut reader = CellReader {
            game,
            remarks,
            cell,
            is_last: Some(index) == last_step || Some(index + 1) == first_win,
            is_repeat: index > 0 && told.cells[index - 1].action == cell.action,
            scorer: scored.map(|(side, _)| side),
        };
        if !is_win(cell) || Some(index) == first_win {
            reader.read().map_err(at(cell.line))?;
        }
    }
    if let Some((winner, points)) = scored.filter(|_| game.outcome().is_none()) {
        if last_step.is_none() {
            return Err(at(told.line)(RuleError::GameNotOver.into()));
        }
        remarks.add(Remedy::PassedOver, told.line, RuleError::GameNotOver);
        (resign(game, winner, points).map_err(Problem::from)).map_err(at(told.line))?;
        game.override_points(points);
    }
    Ok(())
}

/// One cell, with what surrounds it.
struct CellReader<'a> {
    game: &'a mut Game,
    remarks: &'a mut Remarks,
    cell: &'a Cell,
    /// Whether nothing but the result follows.
    is_last: bool,
    /// Whether it says the same as the cell before.
    is_repeat: bool,
    scorer: Option<Side>,
}

/// What a cell does with its roll.
enum Reading {
    Legal(Vec<Step>),
    /// The game was resigned, or the file was written, before the move.
    Unplayed,
    /// The position that it leaves, and what is wrong with that.
    Misplay(Position, Problem),
}

impl CellReader<'_> {
    fn read(&mut self) -> Result<(), Problem> {
        let actor = self.game.phase().actor().filter(|_| self.cell.is_guess);
        let side = actor.unwrap_or(self.cell.side);
        let is_over = self.game.phase() == Phase::Over;
        match &self.cell.action {
            CellAction::Loss => {}
            CellAction::Win(points) => self.win(*points)?,
            CellAction::Fault(problem) if !is_over => return Err(problem.clone()),
            CellAction::Aside(problem) | CellAction::Fault(problem) => {
                self.pass_over(problem.clone());
            }
            _ if is_over => self.pass_over(RuleError::GameOver.into()),
            CellAction::Roll(dice, moved) => self.turn(side, *dice, moved)?,
            CellAction::Double(written) => {
                self.game.apply(side, Action::Double)?;
                let value = 2 * self.game.cube().value;
                if written.is_some_and(|other| other != value) {
                    self.pass_over(Problem::CubeValue(value));
                }
            }
            CellAction::Take => self.game.apply(side, Action::Take)?,
            CellAction::Drop => self.game.apply(side, Action::Pass)?,
        }
        Ok(())
    }

    fn pass_over(&mut self, problem: Problem) {
        (self.remarks).add(Remedy::PassedOver, self.cell.line, problem);
    }

    fn turn(&mut self, side: Side, dice: Dice, moved: &Moved) -> Result<(), Problem> {
        // The game may have been set up with these dice on the board.
        let is_same = |turn: &&Turn| turn.dice().number() == dice.number();
        let rolled = self.game.turn().filter(is_same).cloned();
        let roll = match self.game.phase() {
            _ if rolled.is_some() => None,
            Phase::Opening => Some(Action::OpeningRoll(PerSide::seen_by(
                side,
                dice.high(),
                dice.low(),
            ))),
            _ => Some(Action::Roll(dice)),
        };
        let turn = rolled.unwrap_or_else(|| Turn::new(self.game.board().position(side), dice));
        let reading = match self.reading(side, &turn, moved) {
            _ if self.game.phase().actor() == Some(side.other()) => {
                Err(RuleError::NotYourTurn.into())
            }
            // Neither the rules nor the spacing bear out that this side made it.
            Ok(Reading::Misplay(_, problem)) if side != self.cell.side => Err(problem),
            // Some programs write the last play again in the loser's column.
            Ok(Reading::Misplay(_, problem)) if self.is_last && self.is_repeat => Err(problem),
            reading => reading,
        };
        let reading = match reading {
            // No later move depends on it.
            Err(problem) if self.is_last && !self.game.history().is_empty() => {
                self.pass_over(problem);
                return Ok(());
            }
            reading => reading?,
        };
        if let Some(roll) = roll {
            self.game.apply(side, roll)?;
        }
        match reading {
            Reading::Legal(steps) => self.game.apply(side, Action::Play(steps))?,
            Reading::Unplayed => {}
            Reading::Misplay(after, problem) => {
                self.game.let_stand(side, Board::seen_by(side, after))?;
                self.remarks.add(Remedy::Misplay, self.cell.line, problem);
            }
        }
        Ok(())
    }

    fn reading(&self, side: Side, turn: &Turn, moved: &Moved) -> Result<Reading, Problem> {
        let before = turn.position();
        match moved {
            Moved::Written(text) if !text.is_empty() => written(turn, text),
            Moved::Unknown if self.is_last => Ok(Reading::Unplayed),
            Moved::Written(_) if turn.is_complete() => Ok(Reading::Legal(Vec::new())),
            Moved::Written(_) if self.is_last => Ok(Reading::Unplayed),
            Moved::Written(_) => Ok(leading_to(turn, *before)),
            Moved::Unknown => match &before.ways_to_play(turn.unused())[..] {
                [forced] => Ok(Reading::Legal(forced.steps().to_vec())),
                _ => Err(Problem::unreadable(&format!("{}: ???", turn.dice()))),
            },
            Moved::To(board) => Ok(leading_to(turn, board.position(side))),
            Moved::ToView(view) => {
                let nearer =
                    std::cmp::min_by_key(view.flipped(), **view, |after| difference(before, after));
                Ok(leading_to(turn, nearer))
            }
        }
    }

    fn win(&mut self, points: u32) -> Result<(), Problem> {
        let is_possible = (1..=Rules::MAX_LENGTH).contains(&points);
        if is_possible && self.game.phase() != Phase::Over {
            resign(self.game, self.scorer.unwrap_or(self.cell.side), points)?;
        }
        let outcome = self.game.outcome().ok_or(Problem::Result)?;
        // A lone cell on the left may only have lost its indent.
        let is_placed = !self.cell.is_guess || self.cell.side == Side::Black;
        if is_placed && self.cell.side != outcome.winner || !self.could_pay(outcome, points) {
            self.pass_over(Problem::Result);
        }
        if is_possible {
            self.game.override_points(points);
        }
        Ok(())
    }

    /// Whether some known program would write `points` for this outcome.
    fn could_pay(&self, outcome: Outcome, points: u32) -> bool {
        let game = &self.game;
        let before = game.setup().score[outcome.winner];
        let wins_match = |points| game.rules().is_reached_by(before.saturating_add(points));
        // Files are often silent or wrong about the Jacoby rule.
        let may_be_jacoby = !game.rules().is_match() && game.cube().owner.is_none();
        let uncut = outcome.cut_by_jacoby.unwrap_or(outcome.win).multiplier() * outcome.cube;
        // The last win may be capped, or be the whole match, as for a loss on time.
        let may_end_match = wins_match(outcome.points) || outcome.ending == Ending::Resigned;
        points == outcome.points
            || may_be_jacoby && [outcome.cube, uncut].contains(&points)
            || may_end_match && wins_match(points) && points <= Rules::MAX_LENGTH
    }
}

/// Ends the game by the resignation that an early win stands for.
fn resign(game: &mut Game, winner: Side, points: u32) -> Result<(), RuleError> {
    if let Phase::Doubled(side) = game.phase() {
        return game.apply(side, Action::Pass);
    }
    let multiplier = points.div_ceil(game.cube().value);
    let win = Win::with_multiplier(multiplier).unwrap_or(Win::Backgammon);
    game.apply(winner.other(), Action::Resign(win))?;
    game.apply(winner, Action::AcceptResignation)
}

fn written(turn: &Turn, text: &str) -> Result<Reading, Problem> {
    let error = match notation::parse(turn, text) {
        Ok(steps) => {
            let mut end = turn.clone();
            end.advance(&steps).map_err(RuleError::from)?;
            return Ok(match end.is_complete() {
                true => Reading::Legal(steps),
                false => {
                    let problem = illegal(turn, text, IllegalMove::Unfinished.into());
                    Reading::Misplay(*end.position(), problem)
                }
            });
        }
        Err(error) => error,
    };
    match (notation::force(turn.position(), text), error) {
        (None, NotationError::Syntax) => {
            Err(Problem::unreadable(&format!("{}: {text}", turn.dice())))
        }
        (None, _) | (_, NotationError::Ambiguous) => Err(illegal(turn, text, error)),
        (Some(after), _) => Ok(match leading_to(turn, after) {
            Reading::Misplay(..) => Reading::Misplay(after, illegal(turn, text, error)),
            legal => legal,
        }),
    }
}

/// The play that leaves `after`.
fn leading_to(turn: &Turn, after: Position) -> Reading {
    let plays = turn.position().ways_to_play(turn.unused());
    if let Some(play) = plays.iter().find(|play| *play.after() == after) {
        return Reading::Legal(play.steps().to_vec());
    }
    let text = notation::between(turn.position(), &after);
    let error = notation::parse(turn, &text).err();
    let error = error.filter(|_| !text.is_empty());
    let problem = illegal(turn, &text, error.unwrap_or(IllegalMove::Unfinished.into()));
    Reading::Misplay(after, problem)
}

/// The problem with moves that can be made on the board.
fn illegal(turn: &Turn, text: &str, error: NotationError) -> Problem {
    Problem::Play {
        play: quote(&format!("{}: {text}", turn.dice())),
        error: match error {
            // There are more of them than any roll allows.
            NotationError::Syntax => IllegalMove::NoDiceLeft.into(),
            error => error,
        },
    }
}

fn difference(a: &Position, b: &Position) -> u32 {
    let places = |it: &Position| {
        it.mine()
            .iter()
            .chain(it.theirs())
            .copied()
            .collect::<Vec<_>>()
    };
    let pairs = places(a).into_iter().zip(places(b));
    pairs.map(|(a, b)| u32::from(a.abs_diff(b))).sum()
}
