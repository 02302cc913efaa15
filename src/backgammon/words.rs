//! The player's words for what the rules say: refusals, events and results.

use backgammon_engine::formats::{NotationError, notation};
use backgammon_engine::rules::{
    Ending, Entry, Event, Game, IllegalMove, Match, Outcome, RuleError, Side,
};
use backgammon_engine::{BAR, Dice, Win};
use shell::i18n::{gettext, gettext_f, ngettext, ngettext_f, pgettext};
use shell::locale;

use crate::board::Numbering;
use crate::session::{Opponent, Session};

pub fn colour(side: Side) -> String {
    match side {
        Side::White => pgettext("backgammon side", "White"),
        Side::Black => pgettext("backgammon side", "Black"),
    }
}

/// The name of whoever plays `side`, or else its colour.
pub fn name(play: &Match, side: Side) -> String {
    Some(play.names[side].clone())
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| colour(side))
}

/// A roll such as "5-3".
pub fn dice(dice: Dice) -> String {
    format!("{}-{}", dice.high(), dice.low())
}

/// Notation that keeps its order inside right-to-left text.
pub fn left_to_right(text: &str) -> String {
    match gtk::Widget::default_direction() {
        gtk::TextDirection::Rtl => format!("\u{2066}{text}\u{2069}"),
        _ => text.to_owned(),
    }
}

pub fn win(win: Win) -> String {
    match win {
        Win::Single => pgettext("kind of win", "Plain game"),
        Win::Gammon => pgettext("kind of win", "Gammon"),
        Win::Backgammon => pgettext("kind of win", "Backgammon"),
    }
}

pub fn pips(count: u32) -> String {
    // Translators: the total distance that a side's checkers still have to travel.
    ngettext("{count} pip", "{count} pips", count)
}

/// What is being played: the length, and the number of the game.
pub fn contest(play: &Match) -> String {
    let kind = match play.rules().length {
        0 => gettext("Single games"),
        length => ngettext(
            "Tournament to {count} point",
            "Tournament to {count} points",
            length,
        ),
    };
    let game = if play.game().setup().crawford_game {
        gettext("Crawford game")
    } else {
        gettext_f(
            "Game {number}",
            &[("number", &locale::integer(play.games().len()))],
        )
    };
    format!("{kind} · {game}")
}

/// Why a move is refused, with points numbered as `numbering` has them.
pub fn illegal_move(why: IllegalMove, numbering: Numbering) -> String {
    let label = |point| numbering.label(point).to_string();
    match why {
        IllegalMove::NoChecker(BAR) => gettext("You have no checker on the bar."),
        IllegalMove::NoChecker(_) => gettext("You have no checker there."),
        IllegalMove::MustEnter => gettext("The checker on the bar must enter first."),
        IllegalMove::Blocked(point) => {
            gettext_f("Point {number} is blocked.", &[("number", &label(point))])
        }
        IllegalMove::Backwards => gettext("Checkers cannot move backwards."),
        IllegalMove::NoSuchDie(die) => gettext_f(
            "There is no {die} left to play.",
            &[("die", &die.to_string())],
        ),
        IllegalMove::WrongDistance(pips) => ngettext(
            "The dice do not allow a move of {count} pip.",
            "The dice do not allow a move of {count} pips.",
            pips,
        ),
        IllegalMove::NoDiceLeft => gettext("All the dice have been played."),
        IllegalMove::NotAllHome => gettext("All checkers must be home before bearing off."),
        IllegalMove::HigherPointFirst => {
            gettext("A checker farther from the edge must move first.")
        }
        IllegalMove::MustPlayBoth => {
            gettext("Both dice must be played, and that move would leave one unplayable.")
        }
        IllegalMove::MustPlayLarger(die) => gettext_f(
            "Only one die can be played, so it must be the larger: the {die}.",
            &[("die", &die.to_string())],
        ),
        IllegalMove::Unfinished => {
            gettext("A die can still be played, so you must move a checker.")
        }
    }
}

pub fn notation_error(error: NotationError, numbering: Numbering) -> String {
    match error {
        NotationError::Syntax => gettext(
            "That is not a move. Type moves like “13/8 6/5”, or a point and a die like “12,5”.",
        ),
        NotationError::Ambiguous => {
            gettext("That move can hit on either of two points. Name the one that it goes through.")
        }
        NotationError::Illegal(why) => illegal_move(why, numbering),
    }
}

pub fn rule_error(error: RuleError, numbering: Numbering) -> String {
    match error {
        RuleError::Illegal(why) => illegal_move(why, numbering),
        RuleError::NotYourTurn => gettext("It is the other player’s turn."),
        RuleError::NotRolled => gettext("The dice have not been rolled."),
        RuleError::AlreadyRolled => gettext("The dice have already been rolled."),
        RuleError::BadDie => gettext("A roll is two numbers from 1 to 6, like “53”."),
        RuleError::NothingToBackUp => gettext("There is no move to take back."),
        RuleError::DoublePending => gettext("The double must be taken or passed first."),
        RuleError::ResignationPending => gettext("The resignation must be answered first."),
        RuleError::NothingOffered => gettext("There is no offer to answer."),
        RuleError::NotYourCube => gettext("The other player owns the cube."),
        RuleError::CrawfordGame => gettext("Nobody may double in the Crawford game."),
        RuleError::OnePointMatch => gettext("A tournament to one point has no cube."),
        RuleError::CubeAtLimit => gettext("The cube cannot go beyond 512."),
        RuleError::GameOver => gettext("The game is over."),
        RuleError::GameNotOver => gettext("The game is not over."),
        RuleError::MatchOver => gettext("The tournament is over."),
    }
}

/// An entry as it stands in the list of moves. Rolls stand with their plays instead.
pub fn entry(entry: &Entry) -> Option<String> {
    let doubled = (2 * entry.cube.value).to_string();
    Some(match &entry.event {
        Event::OpeningRoll { doubled: true, .. } => {
            gettext_f("Automatic double to {value}", &[("value", &doubled)])
        }
        Event::OpeningRoll { .. } | Event::Rolled(_) => return None,
        Event::Played { dice: roll, steps } if steps.is_empty() => {
            // Translators: a line in the list of moves, such as "6-6: no move".
            gettext_f("{dice}: no move", &[("dice", &dice(*roll))])
        }
        Event::Played { dice: roll, steps } => {
            let play = notation::write(&entry.board.position(entry.side), steps);
            left_to_right(&format!("{}: {play}", dice(*roll)))
        }
        // Translators: this and the next few are lines in the list of moves, said of a player.
        Event::Doubled => gettext_f("Doubles to {value}", &[("value", &doubled)]),
        Event::Took => pgettext("list of moves", "Takes"),
        Event::Passed => pgettext("list of moves", "Passes"),
        Event::Resigned(_) => pgettext("list of moves", "Offers to resign"),
        Event::AcceptedResignation => pgettext("list of moves", "Accepts"),
        Event::DeclinedResignation => pgettext("list of moves", "Plays on"),
        Event::Forfeited => pgettext("list of moves", "Forfeits"),
    })
}

/// The list of moves of a game, each with the side that made it.
pub fn moves(game: &Game) -> Vec<(Side, String)> {
    game.history()
        .iter()
        .filter_map(|made| Some((made.side, entry(made)?)))
        .collect()
}

/// Text that belongs to one of the players.
pub fn attributed(play: &Match, side: Side, text: &str) -> String {
    // Translators: a player's name, and what they did or have to do.
    gettext_f(
        "{name}: {text}",
        &[("name", &name(play, side)), ("text", text)],
    )
}

pub fn winner(play: &Match, outcome: Outcome) -> String {
    let name = name(play, outcome.winner);
    ngettext_f(
        "{name} won {count} point.",
        "{name} won {count} points.",
        outcome.points,
        &[("name", &name)],
    )
}

/// Who won how much, and why it scored that.
pub fn outcome(session: &Session, outcome: Outcome) -> String {
    let points = outcome.points;
    let who = match session.opponent() {
        Opponent::Person => winner(session.play(), outcome),
        _ if outcome.winner == session.near() => {
            ngettext("You won {count} point.", "You won {count} points.", points)
        }
        _ => ngettext(
            "You lost {count} point.",
            "You lost {count} points.",
            points,
        ),
    };
    let how = match outcome.ending {
        Ending::BorneOff => None,
        Ending::Passed => Some(gettext("The double was passed.")),
        Ending::Resigned => Some(gettext("The game was resigned.")),
        Ending::Forfeited => Some(gettext("The game was forfeited.")),
    };
    [Some(who), how, Some(payment(outcome))]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

/// How the kind of win and the cube make the points.
pub fn payment(outcome: Outcome) -> String {
    let cube = outcome.cube.to_string();
    let cube = [("value", cube.as_str())];
    match outcome.win {
        _ if outcome.cut_by_jacoby.is_some() => {
            gettext("By the Jacoby rule, gammons count only after a double.")
        }
        Win::Single => gettext_f("A plain game pays the cube, which is at {value}.", &cube),
        Win::Gammon => gettext_f("A gammon pays twice the cube, which is at {value}.", &cube),
        Win::Backgammon => gettext_f(
            "A backgammon pays three times the cube, which is at {value}.",
            &cube,
        ),
    }
}

pub fn tournament_result(session: &Session, winner: Side) -> String {
    match session.opponent() {
        Opponent::Person => gettext_f(
            "{name} won the tournament!",
            &[("name", &name(session.play(), winner))],
        ),
        _ if winner == session.near() => gettext("You won the tournament!"),
        _ => gettext("You lost the tournament."),
    }
}

/// Who plays whom, and the score: "Ann 3 – 1 Computer".
pub fn score_line(play: &Match) -> String {
    let (white, black) = (name(play, Side::White), name(play, Side::Black));
    format!(
        "{white} {} – {} {black}",
        play.score().white,
        play.score().black
    )
}
