//! How the match stands, in words: the status line and the two buttons beside it.

use backgammon_engine::rules::{Event, Phase, Side};
use shell::i18n::{gettext, pgettext, sentences};

use super::automatic::Chore;
use super::customise::messages::{self, Cue};
use super::{MatchState, Model, Opponent, Typing, words};

/// What a button offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub label: String,
    pub action: &'static str,
    pub enabled: bool,
}

impl Choice {
    pub fn new(label: String, action: &'static str) -> Self {
        Self {
            label,
            action,
            enabled: true,
        }
    }

    pub fn enabled_if(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }
}

/// The buttons beside the status line.
pub struct Choices {
    /// One, or the two answers to a double.
    pub others: Vec<Choice>,
    /// The button that is clicked from habit, so it never gives an answer that binds.
    pub usual: Choice,
}

pub fn line(model: &Model) -> String {
    let state = model.session.state();
    if let Some(notice) = model.seat.notice() {
        return notice;
    }
    if let Some(instruction) = model.course.instruction() {
        return instruction;
    }
    if let Some(outcome) = state.game().outcome() {
        let result = words::outcome(&state, outcome);
        return match state.play().winner() {
            Some(winner) => sentences([words::match_result(&state, winner), result]),
            None => result,
        };
    }
    if !model.session.local() && !model.network.connected() {
        return gettext("Connection lost. Waiting for it to come back…");
    }
    let prompt = prompt(model, &state);
    // Until the dice are thrown, the last game's result stays in view.
    let last = state
        .play()
        .games()
        .iter()
        .rev()
        .nth(1)
        .and_then(|game| game.outcome());
    match (
        last.filter(|_| state.game().history().is_empty()),
        state.phase().actor(),
    ) {
        (Some(outcome), _) => sentences([words::outcome(&state, outcome), prompt]),
        (_, Some(side)) if state.opponent() == Opponent::Person => {
            words::attributed(state.play(), side, &prompt)
        }
        _ => prompt,
    }
}

fn prompt(model: &Model, state: &MatchState) -> String {
    let game = state.game();
    let side = state.phase().actor().unwrap_or(state.near());
    let dice = game
        .turn()
        .map_or_else(String::new, |turn| match turn.unused() {
            [die] if !turn.dice().is_double() => die.to_string(),
            [high, low] if model.seat.leading_die() == Some(*low) => format!("{low}-{high}"),
            _ => words::dice(turn.dice()),
        });
    let value = match state.phase() {
        Phase::Doubled(_) => 2 * game.cube().value,
        Phase::Resigning(offer) => game.resignation_outcome(offer).points,
        _ => game.cube().value,
    };
    let (name, value) = (words::name(state.play(), side), value.to_string());
    let arguments = [("name", name.as_str()), ("dice", &dice), ("value", &value)];
    // The computer's dice are still wanted after their entry has been closed.
    let wants_dice = model.session.dice_are_typed()
        && state.is_computer(side)
        && matches!(state.phase(), Phase::Roll(_));
    let typing = (model.seat.typing()).or(wants_dice.then_some(Typing::Dice(side)));
    model.custom_files.messages().text(
        cue(state, side, typing, model.automatic.chore()),
        game.history().len() / 4,
        &arguments,
    )
}

fn cue(state: &MatchState, side: Side, typing: Option<Typing>, chore: Option<Chore>) -> Cue {
    let game = state.game();
    match (typing, state.phase()) {
        (Some(Typing::Move), _) => messages::TYPE_MOVE,
        (Some(Typing::Dice(_)), Phase::Opening) => messages::TYPE_OPENING,
        (Some(Typing::Dice(_)), _) => messages::TYPE_DICE,
        _ if !state.is_local(side) => messages::WAITING,
        (_, Phase::Opening | Phase::Over) => {
            match game.history().last().map(|entry| &entry.event) {
                Some(Event::OpeningRoll { doubled: true, .. }) => messages::TIE_DOUBLES,
                Some(Event::OpeningRoll { .. }) => messages::TIE,
                _ => messages::OPENING,
            }
        }
        (_, Phase::Roll(_)) if chore.is_some() => messages::ROLLING,
        (_, Phase::Roll(_)) if game.may_double(side).is_ok() => messages::ROLL_OR_DOUBLE,
        (_, Phase::Roll(_)) => messages::ROLL,
        (_, Phase::Move(_)) => match game.turn().filter(|turn| turn.is_complete()) {
            Some(turn) if turn.steps().is_empty() => messages::NO_MOVE,
            _ if chore.is_some_and(|it| it != Chore::Confirm) => messages::AUTOMATIC,
            None => messages::MOVE,
            Some(_) => messages::CONFIRM,
        },
        (_, Phase::Doubled(_)) => messages::DOUBLED,
        (_, Phase::Resigning(_)) => messages::RESIGNED,
    }
}

pub fn choices(model: &Model) -> Choices {
    let (state, tutor) = (model.session.state(), model.seat.tutor());
    let (game, side) = (state.game(), state.speaker());
    let pair = |other, usual| Choices {
        others: vec![other],
        usual,
    };
    let double = Choice::new(pgettext("cube", "_Double"), "win.double")
        .enabled_if(game.may_double(side).is_ok());
    let roll = Choice::new(pgettext("dice", "Roll"), "win.roll");
    let confirm = Choice::new(pgettext("move", "Confirm"), "win.confirm");
    let back_up = Choice::new(gettext("_Back Up"), "win.back-up");
    if let Some(onward) = model.course.onward() {
        return pair(back_up.enabled_if(false), onward);
    }
    match (state.phase(), game.turn()) {
        (Phase::Over, _) => {
            let next = match state.play().winner() {
                Some(_) if !model.session.local() => gettext("_Leave"),
                Some(_) => gettext("Play Again"),
                None => gettext("_Next Game"),
            };
            let review = Choice::new(gettext("Re_view"), "win.review");
            pair(review, Choice::new(next, "win.next-game"))
        }
        (phase, _) if phase.actor().is_some_and(|actor| actor != side) => {
            let is_typed = matches!(phase, Phase::Roll(_)) && model.session.dice_are_typed();
            pair(double, roll.enabled_if(is_typed))
        }
        (Phase::Doubled(_), _) => Choices {
            others: vec![
                Choice::new(pgettext("cube", "_Pass"), "win.pass"),
                Choice::new(pgettext("cube", "_Take"), "win.take"),
            ],
            usual: roll.enabled_if(false),
        },
        (Phase::Resigning(_), _) => pair(
            Choice::new(gettext("Accept"), "win.take"),
            Choice::new(gettext("Play On"), "win.pass"),
        ),
        (_, Some(_)) if tutor.is_warning() => pair(
            Choice::new(gettext("_Think Again"), "game.cancel"),
            confirm.enabled_if(false),
        ),
        (_, Some(turn)) => {
            let is_own = model.automatic.chore().is_none();
            let usual = match tutor.has_hint() {
                true => Choice::new(gettext("Play the Hint"), "win.play-hint"),
                false => confirm.enabled_if(turn.is_complete()),
            };
            pair(
                back_up.enabled_if(is_own && !turn.steps().is_empty()),
                usual,
            )
        }
        _ => pair(double, roll.enabled_if(!tutor.is_warning())),
    }
}
