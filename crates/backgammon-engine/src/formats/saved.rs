//! Parlour's own saved games: a match at any moment, mid-turn too.
//!
//! After a line that names the format and its version, each line is one JSON
//! record. Reading replays the actions, so a damaged file cannot give an impossible
//! game, and an error has a line.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{FileError, Problem, text};
use crate::rules::{
    Action, Board, Ending, Game, Match, PerSide, Phase, RuleError, Rules, Seed, Setup, Side,
    Variant,
};

const SIGNATURE: &str = "Parlour Backgammon saved game, version ";
/// The latest version. A match that has neither a variant nor one of its records is written as version 1.
const VERSION: u32 = 2;
/// The largest saved game that is read. It takes several times the room of a match file.
pub const MAX_BYTES: usize = 256 << 20;
/// Enough of a file to hold its signature in any encoding.
const SIGNATURE_BYTES: usize = 256;

/// A match, with what is needed to play on.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved<T> {
    /// The match.
    pub play: Match,
    /// The seed of the match's dice.
    pub seed: Option<Seed>,
    /// Whatever else the caller keeps with the match.
    pub extra: T,
}

#[derive(Serialize, Deserialize)]
struct Header<T> {
    names: PerSide<String>,
    seed: Option<Seed>,
    start: Setup,
    #[serde(default, skip_serializing_if = "Variant::is_standard")]
    variant: Variant,
    extra: T,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Record {
    White(Action),
    Black(Action),
    /// What an imported file or a forfeit paid for the game, if not what the rules would.
    Points(u32),
    NextGame(Rules),
    /// An illegal play of a transcript, by the board that it left.
    Misplay(Side, Board),
    /// The winner of a game of which nothing else is known.
    WonBy(Side),
    /// A further game of a transcript that does not begin as the rules would have it.
    NextGameFrom(Setup),
    /// Shows that nothing has been cut off.
    End,
}

impl Record {
    fn version(&self) -> u32 {
        match self {
            Self::Misplay(..) | Self::WonBy(_) | Self::NextGameFrom(_) => 2,
            _ => 1,
        }
    }
}

/// Whether `bytes` claim to be a saved game, of any version.
pub fn is_saved_game(bytes: &[u8]) -> bool {
    let start = text::decode(&bytes[..bytes.len().min(SIGNATURE_BYTES)]);
    start.trim_start().starts_with(SIGNATURE)
}

/// The text of the file.
///
/// # Panics
///
/// If `extra` cannot be written as JSON, as a map with keys that are not strings.
pub fn write<T: Serialize>(saved: &Saved<T>) -> String {
    let games = saved.play.games();
    let header = Header {
        names: saved.play.names.clone(),
        seed: saved.seed.clone(),
        start: games[0].setup().clone(),
        variant: games[0].variant(),
        extra: &saved.extra,
    };
    let mut records = game_records(&games[0]);
    for (last, game) in games.iter().zip(&games[1..]) {
        let is_usual = *game.setup() == last.next_setup(game.rules(), last.score());
        records.push(match is_usual {
            true => Record::NextGame(game.rules()),
            false => Record::NextGameFrom(game.setup().clone()),
        });
        records.extend(game_records(game));
    }
    records.push(Record::End);
    let body: String = records.iter().map(json_line).collect();
    let least = if header.variant.is_standard() { 1 } else { 2 };
    let version = records.iter().map(Record::version).fold(least, u32::max);
    format!("{SIGNATURE}{version}\n{}{body}", json_line(&header))
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("saved values are plain data") + "\n"
}

fn game_records(game: &Game) -> Vec<Record> {
    let record = |side, action| match side {
        Side::White => Record::White(action),
        Side::Black => Record::Black(action),
    };
    let history = game.history().iter().enumerate();
    let mut records: Vec<_> = history
        .map(|(index, entry)| match game.misplay(index) {
            Some(board) => Record::Misplay(entry.side, board),
            None => record(entry.side, entry.event.action()),
        })
        .collect();
    if let Some(outcome) = game.outcome().filter(|_| game.is_result_only()) {
        records.push(Record::WonBy(outcome.winner));
    }
    if let Some((side, turn)) = game.on_roll().zip(game.turn())
        && !turn.steps().is_empty()
    {
        // Nothing can move while a resignation awaits its answer.
        let pending = usize::from(matches!(game.phase(), Phase::Resigning(_)));
        let steps = record(side, Action::Move(turn.steps().to_vec()));
        records.insert(records.len() - pending, steps);
    }
    let paid = game.outcome().filter(|outcome| match outcome.ending {
        Ending::Forfeited => *outcome != game.forfeit_outcome(outcome.winner.other()),
        _ => outcome.points != outcome.cube * outcome.win.multiplier(),
    });
    records.extend(paid.map(|outcome| Record::Points(outcome.points)));
    records
}

/// Reads a saved game, checking every action.
pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<Saved<T>, FileError> {
    if bytes.len() > MAX_BYTES {
        return Err(Problem::TooLarge.into());
    }
    let text = text::decode(bytes);
    let mut lines = text::numbered_lines(&text);
    let (number, signature) = lines.next().ok_or(Problem::Foreign)?;
    check_signature(signature).map_err(|problem| problem.at(number))?;

    let (mut last, line) = lines.next().ok_or(Problem::Truncated.at(number))?;
    let mut saved = start(line).map_err(|problem| problem.at(last))?;
    while let Some((number, line)) = lines.next() {
        last = number;
        match parse(line).map_err(|problem| problem.at(number))? {
            Record::End => {
                return match lines.next() {
                    Some((number, line)) => Err(Problem::unreadable(line).at(number)),
                    None => Ok(saved),
                };
            }
            record => replay(&mut saved.play, record).map_err(|problem| problem.at(number))?,
        }
    }
    Err(Problem::Truncated.at(last))
}

fn check_signature(line: &str) -> Result<(), Problem> {
    let version = line
        .trim()
        .strip_prefix(SIGNATURE)
        .ok_or(Problem::Foreign)?;
    match version.parse() {
        Ok(1..=VERSION) => Ok(()),
        Ok(later) if later > VERSION => Err(Problem::NewerVersion(later)),
        _ => Err(Problem::unreadable(line)),
    }
}

fn parse<T: DeserializeOwned>(line: &str) -> Result<T, Problem> {
    serde_json::from_str(line).map_err(|error| {
        if error.is_eof() {
            Problem::Truncated
        } else {
            Problem::unreadable(line)
        }
    })
}

fn start<T: DeserializeOwned>(line: &str) -> Result<Saved<T>, Problem> {
    let header: Header<T> = parse(line)?;
    let mut play = Match::from_setup_in(header.start, header.variant)?;
    play.names = header.names;
    Ok(Saved {
        play,
        seed: header.seed,
        extra: header.extra,
    })
}

fn replay(play: &mut Match, record: Record) -> Result<(), Problem> {
    match record {
        Record::White(action) => play.apply(Side::White, action)?,
        Record::Black(action) => play.apply(Side::Black, action)?,
        Record::NextGame(rules) => play.next_game_under(rules)?,
        Record::Misplay(side, board) => play.game_mut().let_stand(side, board)?,
        Record::WonBy(winner) => play.game_mut().award(winner)?,
        Record::NextGameFrom(_) if play.phase() != Phase::Over => {
            return Err(RuleError::GameNotOver.into());
        }
        Record::NextGameFrom(setup) => play.next_game_from(setup)?,
        Record::Points(points @ 1..=Rules::MAX_LENGTH) if play.phase() == Phase::Over => {
            play.override_points(points);
        }
        Record::Points(_) => return Err(Problem::Result),
        Record::End => {}
    }
    Ok(())
}
