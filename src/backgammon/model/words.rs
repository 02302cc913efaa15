//! The player's words for what the rules say: refusals, events and results.

use std::sync::LazyLock;

use backgammon_engine::analysis::Severity;
use backgammon_engine::formats::{NotationError, notation};
use backgammon_engine::rules::{
    Ending, Entry, Event, Game, IllegalMove, Match, Outcome, PerSide, RuleError, Side,
};
use backgammon_engine::{BAR, Dice, Position, Step, Win};
use shell::i18n::{gettext, gettext_f, ngettext, ngettext_f, pgettext, sentences};
use shell::{locale, text};

use super::look::Numbering;
use super::{MatchState, Opponent, study_words};

pub fn colour(side: Side) -> String {
    match side {
        Side::White => pgettext("backgammon side", "White"),
        Side::Black => pgettext("backgammon side", "Black"),
    }
}

/// The name of whoever plays `side`, or else its colour.
pub fn name(play: &Match, side: Side) -> String {
    Some(text::confined(&play.names[side], text::NAME_CHARS))
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| colour(side))
}

/// A roll such as "5-3".
pub fn dice(dice: Dice) -> String {
    format!("{}-{}", dice.high(), dice.low())
}

/// Notation that keeps its order inside right-to-left text.
pub fn left_to_right(text: &str) -> String {
    isolated('\u{2066}', text)
}

/// Numbers that follow each other in the direction of the language, whatever stands before them.
pub fn in_reading_order(text: &str) -> String {
    isolated('\u{2067}', text)
}

fn isolated(opening: char, text: &str) -> String {
    static IS_RIGHT_TO_LEFT: LazyLock<bool> = LazyLock::new(shell::i18n::is_right_to_left);
    match *IS_RIGHT_TO_LEFT {
        true => format!("{opening}{text}\u{2069}"),
        false => text.to_owned(),
    }
}

/// A play in standard notation.
pub fn play(start: &Position, steps: &[Step]) -> String {
    left_to_right(&notation::write(start, steps))
}

/// The kind of error that loses so much equity, with that cost, if it is one.
pub fn judgement(loss: f32) -> Option<String> {
    let figure = locale::decimal(loss.into(), 3);
    let figure = [("loss", figure.as_str())];
    Some(match Severity::of(loss)? {
        // Translators: this and the next two judge a move, mildest first; {loss} is a number such as 0.052.
        Severity::Doubtful => gettext_f("Doubtful, loses {loss}", &figure),
        Severity::Mistake => gettext_f("Mistake, loses {loss}", &figure),
        Severity::Blunder => gettext_f("Blunder, loses {loss}", &figure),
    })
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
    let kind = study_words::length(play.rules().length);
    let variant = play.game().variant();
    let game = if play.game().setup().crawford_game && !variant.cubeless {
        gettext("Crawford game")
    } else {
        game_title(play.games().len() - 1)
    };
    let parts = [
        variant.nackgammon.then(|| gettext("Nackgammon")),
        Some(kind),
        Some(game),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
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
        RuleError::OnePointMatch => gettext("This match is played without the cube."),
        RuleError::CubeAtLimit => gettext("The cube cannot go beyond 512."),
        RuleError::GameOver => gettext("The game is over."),
        RuleError::GameNotOver => gettext("The game is not over."),
        RuleError::MatchOver => gettext("The match is over."),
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

/// The entry at `index` of a game's history, where a file's illegal play is marked.
pub fn entry_of(game: &Game, index: usize) -> Option<String> {
    let made = &game.history()[index];
    let (Some(after), Event::Played { dice: roll, .. }) = (game.misplay(index), &made.event) else {
        return entry(made);
    };
    let [before, after] = [made.board, after].map(|board| board.position(made.side));
    let play = match notation::between(&before, &after) {
        moves if moves.is_empty() => entry(made)?,
        moves => left_to_right(&format!("{}: {moves}", dice(*roll))),
    };
    // Translators: a line in the list of moves; {play} is a roll and what was done with it.
    Some(gettext_f("{play} (illegal)", &[("play", &play)]))
}

/// The list of moves of a game, each with the side that made it.
pub fn moves(game: &Game) -> Vec<(Side, String)> {
    (game.history().iter().enumerate())
        .filter_map(|(index, made)| Some((made.side, entry_of(game, index)?)))
        .collect()
}

/// Text that belongs to one of the players.
pub fn attributed(play: &Match, side: Side, text: &str) -> String {
    captioned(&name(play, side), text)
}

pub fn captioned(name: &str, text: &str) -> String {
    // Translators: a player's name, and what they did or have to do.
    gettext_f("{name}: {text}", &[("name", name), ("text", text)])
}

pub fn names(play: &Match) -> PerSide<String> {
    PerSide::from_fn(|side| name(play, side))
}

/// The title of the game that is `index`, counted from 0.
pub fn game_title(index: usize) -> String {
    gettext_f("Game {number}", &[("number", &locale::integer(index + 1))])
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
pub fn outcome(state: &MatchState, outcome: Outcome) -> String {
    let points = outcome.points;
    let who = match state.opponent() {
        Opponent::Person => winner(state.play(), outcome),
        _ if outcome.winner == state.near() => {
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
    let parts = [Some(who), how, payment(state.game(), outcome)];
    sentences(parts.into_iter().flatten())
}

/// How the kind of win and the cube make the points.
pub fn payment(game: &Game, outcome: Outcome) -> Option<String> {
    let cube = outcome.cube.to_string();
    let cube = [("value", cube.as_str())];
    let is_cubeless = game.variant().cubeless || game.rules().length == 1;
    Some(match outcome.win {
        Win::Single if is_cubeless => return None,
        Win::Gammon if is_cubeless => gettext("A gammon counts twice."),
        Win::Backgammon if is_cubeless => gettext("A backgammon counts three times."),
        _ if outcome.cut_by_jacoby.is_some() => {
            gettext("By the Jacoby rule, gammons count only after a double.")
        }
        Win::Single => gettext_f("A plain game pays the cube, which is at {value}.", &cube),
        Win::Gammon => gettext_f("A gammon pays twice the cube, which is at {value}.", &cube),
        Win::Backgammon => gettext_f(
            "A backgammon pays three times the cube, which is at {value}.",
            &cube,
        ),
    })
}

pub fn match_result(state: &MatchState, winner: Side) -> String {
    match state.opponent() {
        Opponent::Person => gettext_f(
            "{name} won the match!",
            &[("name", &name(state.play(), winner))],
        ),
        _ if winner == state.near() => gettext("You won the match!"),
        _ => gettext("You lost the match."),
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
