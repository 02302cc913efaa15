//! Moves as players write them: `8/5 6/5`, `bar/20*`, `13/7(2)`, `24/18*/13`, `6/off`.

use std::cmp::Reverse;

use crate::rules::{IllegalMove, Turn};
use crate::{BAR, Dice, OFF, Position, Step};

/// No roll moves more checkers than this.
const MOST_LEGS: usize = 4;
/// No slip of the hand moves more than this.
const MOST_MISPLAYED_LEGS: usize = 8;
/// Far more characters than any play needs.
const LONGEST_TEXT: usize = 200;

/// Why a written move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    /// The text is not a move.
    #[error("expected moves such as “13/8 6/5”")]
    Syntax,
    /// Every legal route hits on the way, and not all on the same point.
    #[error("the move can hit on either of two points: name the one it goes through")]
    Ambiguous,
    /// The rules forbid it.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// A checker's way from one named place to the next, with any number of dice.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Leg {
    from: u8,
    to: u8,
}

/// One checker's whole move: where it starts, hits on the way, and ends.
struct Path {
    places: Vec<u8>,
    checkers: usize,
}

/// The usual short form of `steps`, made from `position`; empty if there are none.
pub fn write(position: &Position, steps: &[Step]) -> String {
    let is_blot = |place: u8| {
        position.hits(Step {
            from: place + 1,
            die: 1,
        })
    };
    let mut unhit: Vec<u8> = steps.iter().map(|step| step.to()).collect();
    unhit.retain(|&place| is_blot(place));

    let mut words = Vec::new();
    for path in paths(steps, is_blot) {
        let mut word = place_name(path.places[0]);
        for &place in &path.places[1..] {
            let star = if unhit.contains(&place) { "*" } else { "" };
            unhit.retain(|&other| other != place);
            word += &format!("/{}{star}", place_name(place));
        }
        if path.checkers > 1 {
            word += &format!("({})", path.checkers);
        }
        words.push(word);
    }
    words.join(" ")
}

/// Moves that turn the mover's checkers in `before` into those in `after`, whatever the
/// dice: the words for a [misplay](crate::rules::Game::misplay).
pub fn between(before: &Position, after: &Position) -> String {
    let surplus = |of: &Position, over: &Position| -> Vec<u8> {
        let extra = |place: u8| {
            let [of, over] = [of, over].map(|it| it.mine()[usize::from(place)]);
            std::iter::repeat_n(place, of.saturating_sub(over).into())
        };
        (OFF..=BAR).rev().flat_map(extra).collect()
    };
    let legs = surplus(before, after)
        .into_iter()
        .zip(surplus(after, before));
    let word = |(from, to)| {
        let hits = to != OFF && to != BAR && before.theirs()[usize::from(BAR - to)] > 0;
        let star = if hits { "*" } else { "" };
        format!("{}/{}{star}", place_name(from), place_name(to))
    };
    legs.map(word).collect::<Vec<_>>().join(" ")
}

/// The position after the moves in `text`, whatever the dice, if the checkers are there and
/// can stand where they land.
pub(super) fn force(position: &Position, text: &str) -> Option<Position> {
    let mut legs = parse_legs(text, MOST_MISPLAYED_LEGS)?;
    legs.sort_by_key(|leg| Reverse(leg.from));
    let (mut mine, mut theirs) = (*position.mine(), *position.theirs());
    for Leg { from, to } in legs {
        let facing = usize::from(BAR - to);
        mine[usize::from(from)] = mine[usize::from(from)].checked_sub(1)?;
        mine[usize::from(to)] += 1;
        if to != OFF && to != BAR && theirs[facing] == 1 {
            theirs[facing] = 0;
            theirs[usize::from(BAR)] += 1;
        }
    }
    Position::new(mine, theirs).ok()
}

/// Joins steps into paths, rearmost first, naming a point on the way only if it
/// held a blot.
fn paths(steps: &[Step], is_blot: impl Fn(u8) -> bool) -> Vec<Path> {
    let mut steps = steps.to_vec();
    steps.sort_by_key(|step| (Reverse(step.from), step.die));
    let mut ways: Vec<Vec<u8>> = Vec::new();
    for step in steps {
        match ways.iter_mut().find(|way| way.last() == Some(&step.from)) {
            Some(way) => {
                way.pop_if(|place| !is_blot(*place));
                way.push(step.to());
            }
            None => ways.push(vec![step.from, step.to()]),
        }
    }
    ways.sort_by(|a, b| b.cmp(a));
    let alike = ways.chunk_by(|a, b| a == b).map(|same| Path {
        places: same[0].clone(),
        checkers: same.len(),
    });
    alike.collect()
}

fn place_name(place: u8) -> String {
    match place {
        BAR => "bar".to_owned(),
        OFF => "off".to_owned(),
        point => point.to_string(),
    }
}

/// The steps that `text` stands for in `turn`, in an order in which they can be
/// made. They need not complete the turn.
///
/// Only legal routes are considered. Of those it takes one that completes the turn,
/// and then one that hits nothing on a point that the text does not name. Stars are
/// allowed but not needed.
pub fn parse(turn: &Turn, text: &str) -> Result<Vec<Step>, NotationError> {
    let legs = parse_legs(text, MOST_LEGS).ok_or(NotationError::Syntax)?;
    let mut readings = Vec::new();
    collect_readings(turn, &legs, &mut readings);

    let rank = |end: &Turn| {
        (
            !end.is_complete(),
            end.position().theirs()[usize::from(BAR)],
        )
    };
    let pips = |end: &Turn| end.steps().iter().map(|step| step.die).sum::<u8>();
    let best = readings
        .iter()
        .min_by_key(|end| (rank(end), pips(end)))
        .ok_or_else(|| first_fault(turn, legs))?;
    let is_rival = |end: &Turn| rank(end) == rank(best) && end.position() != best.position();
    if readings.iter().any(is_rival) {
        return Err(NotationError::Ambiguous);
    }
    Ok(best.steps()[turn.steps().len()..].to_vec())
}

/// Adds every turn that results from making all of `legs`, in any order.
fn collect_readings(turn: &Turn, legs: &[Leg], readings: &mut Vec<Turn>) {
    if legs.is_empty() {
        readings.push(turn.clone());
    }
    for (index, leg) in legs.iter().enumerate() {
        for step in turn.steps_towards(leg.from, leg.to) {
            // With doubles the order changes nothing, so one reading is enough.
            if turn.dice().is_double() && !readings.is_empty() {
                return;
            }
            let Ok(next) = turn.after(step) else { continue };
            let mut rest = legs.to_vec();
            rest[index].from = step.to();
            if step.to() == leg.to {
                rest.remove(index);
            }
            collect_readings(&next, &rest, readings);
        }
    }
}

/// What goes wrong first when `legs` are made from the rear.
fn first_fault(turn: &Turn, mut legs: Vec<Leg>) -> IllegalMove {
    legs.sort_by_key(|leg| Reverse(leg.from));
    let mut turn = turn.clone();
    let make = |leg: &Leg| turn.route(leg.from, leg.to).and_then(|s| turn.advance(&s));
    let fault = legs.iter().try_for_each(make).err();
    fault.unwrap_or(IllegalMove::Unfinished)
}

fn parse_legs(text: &str, most: usize) -> Option<Vec<Leg>> {
    if text.len() > LONGEST_TEXT {
        return None;
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    let text = (words.join(" ").to_ascii_lowercase())
        .replace(['-', '–'], "/")
        .replace(" /", "/")
        .replace("/ ", "/")
        .replace(" (", "(")
        .replace('*', "");
    let mut legs = Vec::new();
    for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
        let (path, checkers) = match word.split_once('(') {
            Some((path, count)) => (path, count.strip_suffix(')')?.parse().ok()?),
            None => (word, 1),
        };
        let places: Vec<u8> = path.split('/').map(parse_place).collect::<Option<_>>()?;
        if places.len() < 2 || !(1..=most).contains(&checkers) {
            return None;
        }
        for pair in places.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            legs.extend(std::iter::repeat_n(Leg { from, to }, checkers));
        }
    }
    (1..=most).contains(&legs.len()).then_some(legs)
}

fn parse_place(word: &str) -> Option<u8> {
    match word {
        "bar" | "b" => Some(BAR),
        "off" | "o" => Some(OFF),
        number => number.parse().ok().filter(|&place| place <= BAR),
    }
}

/// The two numbers of `12,5`: a point as the caller numbers it, from 1 to 24 or 0
/// for the bar, and a die.
pub fn parse_point_and_die(text: &str) -> Option<(u8, u8)> {
    let (point, die) = text.split_once(',')?;
    let (point, die) = (point.trim().parse().ok()?, die.trim().parse().ok()?);
    (point < BAR && (1..=6).contains(&die)).then_some((point, die))
}

/// A roll written as two digits, such as `31`, `3 1`, `3-1` or `3,1`.
pub fn parse_dice(text: &str) -> Option<Dice> {
    let (first, second) = match *text.trim().as_bytes() {
        [first, second] | [first, b' ' | b'-' | b',', second] => (first, second),
        _ => return None,
    };
    Dice::new(first.checked_sub(b'0')?, second.checked_sub(b'0')?)
}
