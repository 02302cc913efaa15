//! Parlour's own saved games: a match at any moment, mid-turn too.
//!
//! After a line that names the format and its version, each line is one JSON
//! record. Reading replays the actions, so a damaged file cannot give an impossible
//! game, and an error has a line.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{FileError, Problem, text};
use crate::rules::{Action, Game, Match, PerSide, Phase, Rules, Seed, Setup, Side};

const SIGNATURE: &str = "Parlour Backgammon saved game, version ";
const VERSION: u32 = 1;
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
    extra: T,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Record {
    White(Action),
    Black(Action),
    /// What an imported file paid for the game, if not what the rules would.
    Points(u32),
    NextGame(Rules),
    /// Shows that nothing has been cut off.
    End,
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
        extra: &saved.extra,
    };
    let mut records = game_records(&games[0]);
    for game in &games[1..] {
        records.push(Record::NextGame(game.rules()));
        records.extend(game_records(game));
    }
    records.push(Record::End);
    let body: String = records.iter().map(json_line).collect();
    format!("{SIGNATURE}{VERSION}\n{}{body}", json_line(&header))
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("saved values are plain data") + "\n"
}

fn game_records(game: &Game) -> Vec<Record> {
    let record = |side, action| match side {
        Side::White => Record::White(action),
        Side::Black => Record::Black(action),
    };
    let history = game.history().iter();
    let mut records: Vec<_> = history.map(|e| record(e.side, e.event.action())).collect();
    if let Some((side, turn)) = game.on_roll().zip(game.turn())
        && !turn.steps().is_empty()
    {
        // Nothing can move while a resignation awaits its answer.
        let pending = usize::from(matches!(game.phase(), Phase::Resigning(_)));
        let steps = record(side, Action::Move(turn.steps().to_vec()));
        records.insert(records.len() - pending, steps);
    }
    let paid = game
        .outcome()
        .filter(|o| o.points != o.cube * o.win.multiplier());
    records.extend(paid.map(|outcome| Record::Points(outcome.points)));
    records
}

/// Reads a saved game, checking every action.
pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<Saved<T>, FileError> {
    let text = text::decode_file(bytes)?;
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
        Ok(VERSION) => Ok(()),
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
    let mut play = Match::from_setup(header.start)?;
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
        Record::Points(points @ 1..=Rules::MAX_LENGTH) if play.phase() == Phase::Over => {
            play.override_points(points);
        }
        Record::Points(_) => return Err(Problem::Result),
        Record::End => {}
    }
    Ok(())
}
