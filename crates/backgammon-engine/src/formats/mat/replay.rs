//! Plays the cells of a match file through the rules.

use super::row::{Cell, Deed};
use super::sheet::{GameSheet, Sheet, Tag, Tags};
use super::{CRAWFORD_TAG, JACOBY_TAG, POSITION_TAG, TIES_TAG, UNUSED_TAG, VARIATION_TAG};
use crate::formats::error::quote;
use crate::formats::{FileError, NotationError, Problem, ids, notation};
use crate::rules::{
    Action, Ending, IllegalMove, Match, Outcome, PerSide, Phase, RuleError, Rules, Setup, Side,
    Stage,
};
use crate::{Dice, Win};

pub(super) fn replay(sheet: &Sheet) -> Result<Match, FileError> {
    let rules = rules(sheet)?;
    let first = sheet.games.first().ok_or(Problem::Truncated)?;
    let mut play = start(game_rules(rules, &sheet.tags, 1), &sheet.tags, first)?;
    for (index, game) in sheet.games.iter().enumerate() {
        if index > 0 {
            // Some programs head one more game after the match is over.
            if game.cells.is_empty() && play.winner().is_some() {
                continue;
            }
            let rules = game_rules(rules, &sheet.tags, index + 1);
            next_game(&mut play, rules, game).map_err(|problem| problem.at(game.line))?;
        }
        if let Some(tag) = sheet.tags.get(&format!("{TIES_TAG}{}", index + 1)) {
            throw_ties(&mut play, tag)?;
        }
        for (at, cell) in game.cells.iter().enumerate() {
            let mut reader = CellReader {
                play: &mut play,
                cell,
                following: game.cells.get(at + 1),
                score: game.score,
                next_score: sheet.games.get(index + 1).map(|next| next.score),
            };
            reader.read().map_err(|problem| problem.at(cell.line))?;
        }
    }
    Ok(play)
}

fn rules(sheet: &Sheet) -> Result<Rules, FileError> {
    if let Some(tag) = sheet.tags.get(VARIATION_TAG)
        && !["", "backgammon", "standard"].contains(&tag.value.to_ascii_lowercase().as_str())
    {
        return Err(Problem::Variation(quote(tag.value)).at(tag.line));
    }
    Ok(Rules {
        crawford: sheet.tags.switch(CRAWFORD_TAG).unwrap_or(true),
        jacoby: sheet.tags.switch(JACOBY_TAG).unwrap_or(false),
        ..Rules::match_to(sheet.length)
    })
}

/// The match's rules, with what the tags for game `number` change.
fn game_rules(rules: Rules, tags: &Tags, number: usize) -> Rules {
    Rules {
        jacoby: tags
            .switch(&format!("{JACOBY_TAG}{number}"))
            .unwrap_or(rules.jacoby),
        automatic_doubles: tags.get(&format!("{TIES_TAG}{number}")).is_some(),
        ..rules
    }
}

fn start(rules: Rules, tags: &Tags, game: &GameSheet) -> Result<Match, FileError> {
    let parse = |id: &str, line| ids::parse(id).map_err(|error| Problem::from(error).at(line));
    let position = tags.get(POSITION_TAG);
    let mut setup = match (position, &game.set_pos) {
        (Some(tag), _) => parse(tag.value, tag.line)?,
        (None, Some(tag)) => parse(&set_pos_as_xgid(tag.value, game), tag.line)?,
        (None, None) => Setup::new(rules),
    };
    (setup.rules, setup.score) = (rules, game.score);
    if position.is_none() {
        // A file that starts at match point does not say whether the Crawford game is past.
        let has_double = game.cells.iter().any(|c| matches!(c.deed, Deed::Double(_)));
        setup.crawford_game =
            rules.crawford && rules.has_one_side_at_match_point(game.score) && !has_double;
    }
    if let (Some(tag), Stage::Move { unused, .. }) = (tags.get(UNUSED_TAG), &mut setup.stage) {
        *unused = tag.value.bytes().map(|d| d.wrapping_sub(b'0')).collect();
    }
    let mut play = Match::from_setup(setup).map_err(|error| Problem::from(error).at(game.line))?;
    play.names = PerSide::from_fn(|side| game.names[side].to_owned());
    Ok(play)
}

/// `BOARD/CUBE`, where a minus gives the cube to the left player, with whoever acts
/// first on roll.
fn set_pos_as_xgid(value: &str, game: &GameSheet) -> String {
    let (board, cube) = value.split_once('/').unwrap_or((value, "0"));
    let (doublings, owner) = match cube.strip_prefix('-') {
        Some(doublings) => (doublings, 1),
        None => (cube, if cube == "0" { 0 } else { -1 }),
    };
    let right_starts = game
        .cells
        .first()
        .is_some_and(|cell| cell.column == Side::Black);
    let turn = if right_starts { -1 } else { 1 };
    format!("XGID={board}:{doublings}:{owner}:{turn}:00:0:0:0:0")
}

fn next_game(play: &mut Match, rules: Rules, game: &GameSheet) -> Result<(), Problem> {
    play.next_game_under(rules)?;
    let score = play.score();
    // Without a length the score decides nothing, and not every program keeps it.
    if rules.is_match() && score != game.score {
        return Err(Problem::Score(score.white, score.black));
    }
    Ok(())
}

/// Makes the automatic doubles of a game. The file does not say which dice tied.
fn throw_ties(play: &mut Match, tag: &Tag) -> Result<(), FileError> {
    let unreadable = |_| Problem::unreadable(tag.value).at(tag.line);
    for _ in 0..tag.value.parse::<u8>().map_err(unreadable)? {
        play.apply(Side::White, Action::OpeningRoll(PerSide::new(1, 1)))
            .map_err(|error| Problem::from(error).at(tag.line))?;
    }
    Ok(())
}

/// One cell, with what surrounds it.
struct CellReader<'a> {
    play: &'a mut Match,
    cell: &'a Cell<'a>,
    following: Option<&'a Cell<'a>>,
    /// The score lines of this game and of the next.
    score: PerSide<u32>,
    next_score: Option<PerSide<u32>>,
}

impl CellReader<'_> {
    fn read(&mut self) -> Result<(), Problem> {
        let side = self.actor();
        match self.cell.deed {
            Deed::Roll(dice, text) => {
                self.roll(side, dice)?;
                self.make_move(side, text)
            }
            Deed::Double(written) => {
                self.play.apply(side, Action::Double)?;
                let value = 2 * self.play.game().cube().value;
                match written {
                    Some(other) if other != value => Err(Problem::CubeValue(value)),
                    _ => Ok(()),
                }
            }
            Deed::Take => Ok(self.play.apply(side, Action::Take)?),
            Deed::Drop => Ok(self.play.apply(side, Action::Pass)?),
            Deed::Win(points) => self.win(points),
            Deed::Loss => Ok(()),
        }
    }

    /// Whose cell this is. The order of play is a better guide than spacing.
    fn actor(&self) -> Side {
        match self.play.phase().actor() {
            _ if !self.cell.is_alone => self.cell.column,
            Some(side) => side,
            None if self.is_last_action() => self.cell.column,
            None => Side::Black,
        }
    }

    fn is_last_action(&self) -> bool {
        self.following
            .is_none_or(|cell| matches!(cell.deed, Deed::Win(_) | Deed::Loss))
    }

    fn roll(&mut self, side: Side, dice: Dice) -> Result<(), Problem> {
        let game = self.play.game();
        let action = match game.turn() {
            // The game was set up with these dice on the board.
            Some(turn) if turn.dice().to_string() == dice.to_string() => return Ok(()),
            _ if game.phase() != Phase::Opening => Action::Roll(dice),
            _ if dice.is_double() => return Err(Problem::OpeningDoubles),
            _ => Action::OpeningRoll(PerSide::seen_by(side, dice.high(), dice.low())),
        };
        Ok(self.play.apply(side, action)?)
    }

    fn make_move(&mut self, side: Side, text: &str) -> Result<(), Problem> {
        let illegal = |error: NotationError| Problem::Play {
            play: quote(self.cell.text),
            error,
        };
        let turn = self.play.game().turn().ok_or(RuleError::NotRolled)?;
        let is_unwritten = text.chars().all(|c| c == '?');
        let steps = if is_unwritten && !turn.is_complete() && self.is_last_action() {
            // The game was resigned, or the file was written, before the move.
            return Ok(());
        } else if is_unwritten || says_no_move(text) {
            Vec::new()
        } else {
            notation::parse(turn, text).map_err(illegal)?
        };
        match self.play.apply(side, Action::Play(steps)) {
            Err(RuleError::Illegal(error @ IllegalMove::Unfinished)) => Err(illegal(error.into())),
            result => Ok(result?),
        }
    }

    fn win(&mut self, points: u32) -> Result<(), Problem> {
        if self.play.phase() != Phase::Over {
            self.resign(points)?;
        }
        let outcome = self.play.game().outcome().ok_or(Problem::Result)?;
        // A lone cell on the left may only have lost its indent.
        let is_placed = !self.cell.is_alone || self.cell.column == Side::Black;
        if is_placed && self.cell.column != outcome.winner || !self.could_pay(outcome, points) {
            return Err(Problem::Result);
        }
        self.play.override_points(points);
        Ok(())
    }

    /// Ends the game by the resignation that an early win stands for.
    fn resign(&mut self, points: u32) -> Result<(), RuleError> {
        let has_scored = |&side: &Side| self.next_score.is_some_and(|s| s[side] > self.score[side]);
        let scorer = Side::BOTH.into_iter().find(has_scored);
        let winner = scorer.unwrap_or(self.cell.column);
        if let Phase::Doubled(side) = self.play.phase() {
            return self.play.apply(side, Action::Pass);
        }
        let multiplier = points.div_ceil(self.play.game().cube().value);
        let win = Win::with_multiplier(multiplier).unwrap_or(Win::Backgammon);
        self.play.apply(winner.other(), Action::Resign(win))?;
        self.play.apply(winner, Action::AcceptResignation)
    }

    /// Whether some known program would write `points` for this outcome.
    fn could_pay(&self, outcome: Outcome, points: u32) -> bool {
        let game = self.play.game();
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

fn says_no_move(text: &str) -> bool {
    let words: Vec<&str> = text.split_whitespace().collect();
    let phrase = words.join(" ").to_lowercase();
    ["cannot move", "can't move", "can’t move", "no move"].contains(&phrase.as_str())
}
