//! The layout of a match file: its tags, its games and their cells. Nothing here
//! knows the rules.

use std::collections::HashMap;

use super::{SET_POS, row};
use crate::formats::transcript::script::{Cell, CellAction};
use crate::formats::{FileError, Problem, text};
use crate::rules::PerSide;

/// The `; [Key "value"]` lines before the first game, by their keys in lower case.
#[derive(Default)]
pub(super) struct Tags<'a>(HashMap<String, Tag<'a>>);

pub(super) struct Tag<'a> {
    pub line: usize,
    pub value: &'a str,
}

pub(super) struct Sheet<'a> {
    pub length: u32,
    pub tags: Tags<'a>,
    pub games: Vec<GameSheet<'a>>,
}

#[derive(Default)]
pub(super) struct GameSheet<'a> {
    /// The number of the score line.
    pub line: usize,
    pub names: Option<PerSide<&'a str>>,
    pub score: Option<PerSide<u32>>,
    /// The board and cube of a `Set Pos` line.
    pub set_pos: Option<Tag<'a>>,
    pub cells: Vec<Cell>,
}

impl<'a> Tags<'a> {
    pub fn get(&self, key: &str) -> Option<&Tag<'a>> {
        self.0.get(&key.to_ascii_lowercase())
    }

    /// Whether the tag says "On", if there is one.
    pub fn switch(&self, key: &str) -> Option<bool> {
        self.get(key)
            .map(|tag| !tag.value.eq_ignore_ascii_case("off"))
    }

    /// Keeps the tag of a comment line, if it holds one.
    fn add(&mut self, line: usize, comment: &'a str) {
        let inner = comment
            .trim()
            .strip_prefix('[')
            .and_then(|t| t.strip_suffix(']'));
        if let Some((key, value)) = inner.and_then(|tag| tag.split_once(['"', '“'])) {
            let (key, value) = (key.trim(), value.trim_end_matches(['"', '”', ' ']));
            self.0.insert(key.to_ascii_lowercase(), Tag { line, value });
        }
    }
}

pub(super) fn parse(text: &str) -> Result<Sheet<'_>, FileError> {
    let mut lines = text::numbered_lines(text);
    let mut sheet = parse_heading(&mut lines)?;
    while let Some((number, line)) = lines.next() {
        let game = sheet.games.last_mut();
        if let Some(comment) = comment(line) {
            match (game, comment.trim().strip_prefix(SET_POS)) {
                (None, _) => sheet.tags.add(number, comment),
                (Some(game), Some(value)) if game.cells.is_empty() => {
                    game.set_pos = Some(Tag {
                        line: number,
                        value,
                    })
                }
                (Some(_), _) => {}
            }
        } else if is_game_line(line) {
            let mut lines = lines.by_ref().filter(|(_, line)| comment(line).is_none());
            let Some((number, line)) = lines.next() else {
                sheet.games.push(headless_game(number, Problem::Truncated));
                break;
            };
            sheet
                .games
                .push(parse_score_line(number, line).unwrap_or_else(|| {
                    let mut game = headless_game(number, Problem::NoScoreLine);
                    game.cells.extend(row::parse(number, line));
                    game
                }));
        } else if let Some(game) = game {
            let mut cells = row::parse(number, line);
            // One remark will do for a whole paragraph.
            let is_aside = |cell: &Cell| matches!(cell.action, CellAction::Aside(_));
            if game.cells.last().is_some_and(is_aside) {
                cells.retain(|cell| !is_aside(cell));
            }
            game.cells.extend(cells);
        } else if row::parse(number, line)
            .iter()
            .any(|it| it.action.is_step())
        {
            return Err(Problem::unreadable(line).at(number));
        }
    }
    Ok(sheet)
}

/// A game without its score line.
fn headless_game<'a>(line: usize, problem: Problem) -> GameSheet<'a> {
    let action = match problem {
        Problem::Truncated => CellAction::Fault(problem),
        _ => CellAction::Aside(problem),
    };
    GameSheet {
        line,
        cells: vec![row::stray(line, action)],
        ..GameSheet::default()
    }
}

/// Reads up to the line that gives the length. Titles and the like may come first.
fn parse_heading<'a>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
) -> Result<Sheet<'a>, Problem> {
    let mut tags = Tags::default();
    for (number, line) in lines {
        if let Some(comment) = comment(line) {
            tags.add(number, comment);
        } else if let Some(length) = parse_length(line) {
            let games = Vec::new();
            return Ok(Sheet {
                length,
                tags,
                games,
            });
        }
    }
    Err(Problem::Foreign)
}

fn comment(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix([';', '#'])
}

fn parse_length(line: &str) -> Option<u32> {
    let line = line.to_ascii_lowercase();
    match line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
        [length, "point" | "points", "match"] => length.parse().ok(),
        _ => None,
    }
}

fn is_game_line(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words
        .next()
        .is_some_and(|word| word.eq_ignore_ascii_case("game"))
        && words.next().is_some_and(|word| word.parse::<u32>().is_ok())
}

/// Reads `Name : 0   Name : 0`, where a name may hold spaces, digits and colons.
fn parse_score_line(line: usize, text: &str) -> Option<GameSheet<'_>> {
    let (text, right_score) = text.rsplit_once(':')?;
    text.match_indices(':').find_map(|(colon, _)| {
        let rest = text[colon + 1..].trim_start();
        let right = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let left_score = rest[..rest.len() - right.len()].parse().ok()?;
        right.starts_with(char::is_whitespace).then_some(GameSheet {
            line,
            names: Some(PerSide::new(text[..colon].trim(), right.trim())),
            score: Some(PerSide::new(left_score, right_score.trim().parse().ok()?)),
            set_pos: None,
            cells: Vec::new(),
        })
    })
}
