//! Writes a match as GNU Backgammon saves one.

use super::tree::escaped;
use super::{BACKGAMMON, POINTS_PAID, letter};
use crate::BAR;
use crate::rules::{Board, Ending, Event, Game, Match, PerSide, Side, Stage};

/// The text of the file. `date`, such as `2026-01-31`, is the day on which the match began.
///
/// The format has no words for a game set up mid-turn, whose first play then reads as a
/// misplay, or for a declined resignation.
pub fn write(play: &Match, date: Option<&str>) -> String {
    let games = play.games().iter().enumerate().map(|(index, game)| {
        let root = root(game, index, &play.names, date.filter(|_| index == 0));
        format!("(;{root}\n{})\n", nodes(game).concat())
    });
    games.collect()
}

fn colour(side: Side) -> char {
    match side {
        Side::White => 'W',
        Side::Black => 'B',
    }
}

fn root(game: &Game, index: usize, names: &PerSide<String>, date: Option<&str>) -> String {
    let (rules, setup, variant) = (game.rules(), game.setup(), game.variant());
    let mut root = format!(
        "FF[4]GM[{BACKGAMMON}]CA[UTF-8]AP[Parlour:{}]MI[length:{}][game:{index}][ws:{}][bs:{}]",
        env!("CARGO_PKG_VERSION"),
        rules.length,
        setup.score.white,
        setup.score.black,
    );
    for side in Side::BOTH.into_iter().filter(|&it| !names[it].is_empty()) {
        root += &format!("P{}[{}]", colour(side), escaped(&names[side]));
    }
    if let Some(date) = date {
        root += &format!("DT[{}]", escaped(date));
    }
    let names = [
        (variant.cubeless, "NoCube"),
        (rules.crawford && rules.is_match(), "Crawford"),
        (setup.crawford_game, "CrawfordGame"),
        (rules.jacoby && !rules.is_match(), "Jacoby"),
        (variant.nackgammon, "Nackgammon"),
    ];
    let names: Vec<_> = (names.iter().filter(|it| it.0).map(|it| it.1)).collect();
    if !names.is_empty() {
        root += &format!("RU[{}]", names.join(":"));
    }
    if let Some(outcome) = game.outcome() {
        let how = match outcome.ending {
            Ending::BorneOff | Ending::Passed => "",
            Ending::Resigned | Ending::Forfeited => "R",
        };
        // GNU Backgammon would round a resignation down.
        let points = outcome.points.next_multiple_of(outcome.cube);
        root += &format!("RE[{}+{points}{how}]", colour(outcome.winner));
        if points != outcome.points {
            root += &format!("{POINTS_PAID}[{}]", outcome.points);
        }
    }
    root
}

fn nodes(game: &Game) -> Vec<String> {
    let (setup, mut nodes) = (game.setup(), Vec::new());
    let word = |side, word: &str| format!(";{}[{word}]\n", colour(side));
    let roll = |side, dice| format!(";PL[{}]DI[{dice}]\n", colour(side));
    if setup.stage != Stage::Opening || setup.board != game.variant().setup(setup.rules).board {
        nodes.push(board(
            &setup.board,
            setup.stage.on_roll().unwrap_or(Side::White),
        ));
    }
    let doubled = (game.history().iter())
        .filter(|entry| matches!(entry.event, Event::OpeningRoll { doubled: true, .. }));
    match setup.cube.value << doubled.count() {
        1 => {}
        value => nodes.push(format!(";CV[{value}]\n")),
    }
    if let Some(owner) = setup.cube.owner {
        nodes.push(format!(";CP[{}]\n", colour(owner).to_ascii_lowercase()));
    }
    // A roll that has not been played.
    let mut open = None;
    match setup.stage {
        Stage::Move { side, dice, .. } => open = Some(roll(side, dice)),
        Stage::Doubling(side) => nodes.push(word(side, "double")),
        Stage::Opening | Stage::Roll(_) => {}
    }
    for (index, entry) in game.history().iter().enumerate() {
        let side = entry.side;
        match &entry.event {
            Event::Played { dice, steps } => {
                open = None;
                let places = steps.iter().flat_map(|step| [step.from, step.to()]);
                let letters: String = places.map(|place| letter(side, place)).collect();
                nodes.push(match game.misplay(index) {
                    Some(after) => roll(side, *dice) + &board(&after, side.other()),
                    None => word(side, &format!("{dice}{letters}")),
                });
            }
            Event::Doubled => nodes.push(word(side, "double")),
            Event::Took => nodes.push(word(side, "take")),
            Event::Passed => nodes.push(word(side, "drop")),
            Event::OpeningRoll { dice, .. } if dice.white == dice.black => {}
            event => open = event.thrown().map(|dice| roll(side, dice)).or(open),
        }
    }
    match game.outcome() {
        // The result would read as a pass by whoever was doubled.
        Some(outcome) if outcome.ending == Ending::Forfeited => {
            nodes.pop_if(|node| node.contains("double"));
        }
        _ => nodes.extend(open),
    }
    nodes
}

fn board(board: &Board, on_roll: Side) -> String {
    let mut node = format!(";PL[{}]AE[a:y]", colour(on_roll));
    for side in Side::BOTH {
        let checkers = board.checkers(side);
        let values: String = (1..=BAR)
            .map(|at| format!("[{}]", letter(side, at)).repeat(checkers[usize::from(at)].into()))
            .collect();
        if !values.is_empty() {
            node += &format!("A{}{values}", colour(side));
        }
    }
    node + "\n"
}
