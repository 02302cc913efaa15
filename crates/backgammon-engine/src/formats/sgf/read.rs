//! What the properties of an SGF file mean. Its analysis and comments are not read.

use super::tree::{Node, Tree, Trees, unescaped};
use super::{BACKGAMMON, POINTS_PAID, place};
use crate::formats::error::quote;
use crate::formats::notation::parse_dice;
use crate::formats::transcript::script::{CellAction, GameScript, Moved, Script};
use crate::formats::{FileError, IdError, Problem};
use crate::rules::{Board, PerSide, Rules, Setup, Side, Stage, Variant};
use crate::{Checkers, Dice};

pub(in crate::formats) fn script(text: &str) -> Result<Script, FileError> {
    let mut trees = Trees::new(text).peekable();
    let first = trees.peek().ok_or(Problem::Foreign)?;
    let root = match first.nodes.first() {
        Some(root) if is_backgammon(root) => root,
        _ if first.is_cut && first.nodes.len() < 2 => return Err(Problem::Truncated.into()),
        _ => return Err(Problem::Foreign.into()),
    };
    if let Some(name) = rule_names(root).find(|name| name.starts_with("Hyper")) {
        return Err(Problem::Variation(quote(name)).at(root.line));
    }
    let variant = Variant {
        nackgammon: has_rule(root, "Nackgammon"),
        cubeless: has_rule(root, "NoCube"),
    };
    let name = |key| root.get(key).map(unescaped).unwrap_or_default();
    let names = PerSide::new(name("PW"), name("PB"));
    let games = trees.filter_map(|tree| game(&tree, variant)).collect();
    Ok(Script {
        names,
        variant,
        games,
    })
}

fn is_backgammon(root: &Node) -> bool {
    root.get("GM") == Some(BACKGAMMON)
}

fn rule_names<'a>(root: &Node<'a>) -> impl Iterator<Item = &'a str> {
    root.values("RU").flat_map(|rules| rules.split(':'))
}

fn has_rule(root: &Node, rule: &str) -> bool {
    rule_names(root).any(|name| name.trim().eq_ignore_ascii_case(rule))
}

fn side(text: &str) -> Option<Side> {
    match text {
        "W" | "w" => Some(Side::White),
        "B" | "b" => Some(Side::Black),
        _ => None,
    }
}

fn game(tree: &Tree, variant: Variant) -> Option<GameScript> {
    let root = tree.nodes.first().filter(|root| is_backgammon(root))?;
    let number = |name: &str| {
        let mut pairs = root.values("MI").filter_map(|pair| pair.split_once(':'));
        let (_, value) = pairs.find(|(key, _)| key.trim().eq_ignore_ascii_case(name))?;
        value.trim().parse::<u32>().ok()
    };
    let rules = Rules {
        crawford: has_rule(root, "Crawford"),
        jacoby: has_rule(root, "Jacoby"),
        ..Rules::match_to(number("length").unwrap_or(0))
    };
    let mut reader = NodeReader {
        game: GameScript {
            line: Some(root.line),
            score: number("ws")
                .zip(number("bs"))
                .map(|(w, b)| PerSide::new(w, b)),
            crawford_game: Some(has_rule(root, "CrawfordGame")),
            ..GameScript::new(rules)
        },
        start: variant.setup(rules),
        on_roll: None,
        rolled: None,
        board: None,
    };
    let last_line = tree.nodes.last().map(|node| node.line);
    let mut fault = tree.nodes.iter().find_map(|node| {
        let problem = reader.read(node).err()?;
        Some((Some(node.line), problem))
    });
    if tree.is_cut && fault.is_none() {
        fault = Some((last_line, Problem::Truncated));
    }
    let mut game = reader.finish(last_line, variant);
    if let Some((line, problem)) = fault {
        game.push(line, Side::White, CellAction::Fault(problem));
    }
    if let Some((winner, points)) = root.get("RE").and_then(result) {
        let paid = root.get(POINTS_PAID).and_then(|it| it.parse().ok());
        let points = paid.unwrap_or(points);
        game.push(Some(root.line), winner, CellAction::Win(points));
    }
    Some(game)
}

/// `W+2`, or `W+2R` for a resignation.
fn result(text: &str) -> Option<(Side, u32)> {
    let (winner, rest) = text.split_once('+')?;
    let points = rest.trim_end_matches(|c: char| !c.is_ascii_digit());
    Some((side(winner)?, points.parse().ok()?))
}

struct NodeReader {
    game: GameScript,
    /// What the nodes before the first action set up.
    start: Setup,
    /// The side last named as on roll.
    on_roll: Option<Side>,
    /// Dice that lie on the board, with no play yet.
    rolled: Option<(Side, Dice)>,
    /// A board that has been set, with its line. Who acts next shows what it means.
    board: Option<(usize, Board)>,
}

impl NodeReader {
    fn read(&mut self, node: &Node) -> Result<(), Problem> {
        let line = Some(node.line);
        self.on_roll = node.get("PL").and_then(side).or(self.on_roll);
        if node.get("AW").or(node.get("AB")).is_some() {
            self.board = Some((node.line, board(node)?));
        }
        if self.game.cells.is_empty() {
            if let Some(value) = node.get("CV") {
                self.start.cube.value = value.parse().or(Err(Problem::unreadable(value)))?;
            }
            if let Some(owner) = node.get("CP") {
                self.start.cube.owner = side(owner);
            }
        }
        if let Some(dice) = node.get("DI").and_then(parse_dice) {
            self.place_board(self.on_roll);
            self.rolled = self.on_roll.map(|side| (side, dice));
        }
        for (key, side) in [("W", Side::White), ("B", Side::Black)] {
            if let Some(text) = node.get(key) {
                self.place_board(Some(side));
                let action = action(side, text).ok_or_else(|| Problem::unreadable(text))?;
                self.game.push(line, side, action);
                self.rolled = None;
            }
        }
        Ok(())
    }

    /// A board starts a game, or shows what an illegal play left.
    fn place_board(&mut self, on_roll: Option<Side>) {
        let Some((line, board)) = self.board.take() else {
            return;
        };
        if let Some((side, dice)) = self.rolled.take_if(|(side, _)| Some(*side) != on_roll) {
            let action = CellAction::Roll(dice, Moved::To(board.into()));
            self.game.push(Some(line), side, action);
        } else if !self.game.correct_last_play(board) {
            self.start.board = board;
            self.start.stage = Stage::Roll(on_roll.unwrap_or(Side::White));
        }
    }

    fn finish(mut self, line: Option<usize>, variant: Variant) -> GameScript {
        self.place_board(self.on_roll);
        if let Some((side, dice)) = self.rolled {
            (self.game).push(line, side, CellAction::Roll(dice, Moved::Unknown));
        }
        if self.start != variant.setup(self.game.rules) {
            self.game.start = Some(self.start.into());
        }
        self.game
    }
}

/// The checkers of a node that clears the board and sets them all.
fn board(node: &Node) -> Result<Board, Problem> {
    let checkers = |key, side| {
        let mut checkers = Checkers::default();
        for value in node.values(key) {
            let at = value.parse().ok().and_then(|name| place(side, name));
            let count = &mut checkers[usize::from(at.ok_or_else(|| Problem::unreadable(value))?)];
            *count = count.saturating_add(1);
        }
        Ok::<_, Problem>(checkers)
    };
    let checkers = PerSide::new(checkers("AW", Side::White)?, checkers("AB", Side::Black)?);
    Ok(Board::new(checkers).map_err(IdError::from)?)
}

/// A word for the cube, or two dice and then two letters for each move.
fn action(side: Side, text: &str) -> Option<CellAction> {
    match text {
        "double" => return Some(CellAction::Double(None)),
        "take" => return Some(CellAction::Take),
        "drop" => return Some(CellAction::Drop),
        _ => {}
    }
    let (dice, letters) = text.split_at_checked(2)?;
    let places: Option<Vec<u8>> = letters.chars().map(|name| place(side, name)).collect();
    let places = places?;
    let (pairs, []) = places.as_chunks() else {
        return None;
    };
    let moves: Vec<_> = pairs.iter().map(|[a, b]| format!("{a}/{b}")).collect();
    Some(CellAction::Roll(
        parse_dice(dice)?,
        Moved::Written(moves.join(" ")),
    ))
}
