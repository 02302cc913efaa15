//! The computer's side of the table. It watches the session, and plays when it is its turn.

use std::time::Duration;

use backgammon_engine::analysis::Plies;
use backgammon_engine::player::Computer;
use backgammon_engine::rules::{Action, Game, Phase, Side};
use shell::signals;
use shell::task::{self, Job};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::{Session, Update};

#[derive(Default)]
struct Player {
    turn: Job,
    /// What has been decided on and not yet shown, and the game that it goes on from.
    plan: RefCell<Option<(Game, VecDeque<Action>)>>,
}

/// Seats the computer, for as long as `session` lives.
pub fn attach(session: &Session) {
    let player = Rc::new(Player::default());
    player.follow(session);
    let on_dice = player.clone();
    signals::watch(&**session.settings(), "changed::dice", session, move |it| {
        on_dice.follow(it)
    });
    session.watch(session, move |session, update| {
        if !matches!(update, Update::Amended | Update::DiceWanted(_)) {
            player.follow(session);
        }
    });
}

impl Player {
    fn follow(self: &Rc<Self>, session: &Session) {
        let state = session.state();
        match state
            .phase()
            .actor()
            .filter(|&side| state.is_computer(side) && !session.is_lent())
        {
            Some(side) => self
                .turn
                .start(self.clone().show_next_action(session.clone(), side)),
            None => _ = self.turn.cancel(),
        }
    }

    /// Thinks first, unless there is a plan.
    async fn show_next_action(self: Rc<Self>, session: Session, side: Side) {
        let (settings, game) = (session.settings(), session.state().game().clone());
        let started = std::time::Instant::now();
        let pause = pause(&game, session.pace());
        let mut actions = match self.plan.take() {
            Some((from, actions)) if from == game && !actions.is_empty() => actions,
            _ => {
                let (skill, seed) = (settings.skill(), session.state().noise_seed());
                let computer = Computer::new(skill.level(), settings.style(), seed);
                task::run(move || plan(&computer, skill.plies(), &game))
                    .await
                    .into()
            }
        };
        glib::timeout_future(pause.saturating_sub(started.elapsed())).await;
        let played = match actions.pop_front() {
            Some(action) => session.play(side, action),
            None => session.throw_dice(side),
        };
        played.expect("the computer keeps to the rules");
        self.plan
            .replace(Some((session.state().game().clone(), actions)));
    }
}

/// Long enough for the eye to follow what came before.
pub(super) fn pause(game: &Game, pace: Duration) -> Duration {
    let has_just_rolled = game.turn().is_some_and(|turn| turn.steps().is_empty());
    let is_stuck = has_just_rolled && game.turn().is_some_and(|turn| turn.is_complete());
    pace.mul_f64(match game.phase() {
        Phase::Move(_) if is_stuck => 4.0,
        Phase::Move(_) if has_just_rolled => 2.5,
        Phase::Doubled(_) | Phase::Resigning(_) => 2.5,
        _ => 1.2,
    })
}

/// What the computer does now, with a play split into its steps. Nothing means that it rolls.
fn plan(computer: &Computer, plies: Plies, game: &Game) -> Vec<Action> {
    match computer
        .resignation(game)
        .or_else(|| computer.act_at(game, plies))
    {
        Some(Action::Play(steps)) => {
            let was_interrupted = game.turn().is_some_and(|turn| !turn.steps().is_empty());
            let moves = steps.into_iter().map(|step| Action::Move(vec![step]));
            was_interrupted
                .then_some(Action::RestartTurn)
                .into_iter()
                .chain(moves)
                .chain([Action::EndTurn])
                .collect()
        }
        action => action.into_iter().collect(),
    }
}
