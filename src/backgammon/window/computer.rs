//! What happens without anyone asking: the computer's turn, turns that end by themselves, and the
//! game that follows a forfeit.

use std::time::Duration;

use adw::subclass::prelude::*;
use backgammon_engine::player::Computer;
use backgammon_engine::rules::{Action, Event, Game, Phase, Side};
use gtk::prelude::*;
use shell::task;

use super::{Job, Window};
use crate::settings;

/// How long a roll that cannot be played stays on the board, at the least.
const STUCK_PAUSE: Duration = Duration::from_millis(700);

impl Window {
    /// Starts whatever comes next, in place of what was about to.
    pub(super) fn proceed(&self) {
        let (window, session) = (self.clone(), self.session());
        let last = session.game().history().last();
        let has_forfeited =
            last.is_some_and(|last| last.event == Event::Forfeited && session.is_local(last.side));
        let job = match session.phase().actor() {
            None if has_forfeited && session.play().winner().is_none() => {
                Some(Job::spawn(async move { window.next_game() }))
            }
            Some(side) if session.is_computer(side) => Some(Job::spawn(window.play_computer(side))),
            Some(side) if session.is_local(side) && self.turn_ends_by_itself() => {
                Some(Job::spawn(window.end_turn()))
            }
            _ => None,
        };
        self.imp().next.replace(job);
    }

    pub(super) fn turn_ends_by_itself(&self) -> bool {
        let session = self.session();
        let is_moving = matches!(session.phase(), Phase::Move(_));
        is_moving
            && session.game().turn().is_some_and(|turn| turn.is_complete())
            && !settings::store().boolean("confirm-turn")
    }

    async fn end_turn(self) {
        if self
            .session()
            .game()
            .turn()
            .is_some_and(|turn| turn.steps().is_empty())
        {
            glib::timeout_future(STUCK_PAUSE.max(settings::pace() * 4)).await;
        }
        self.confirm();
    }

    /// Shows one action of the computer's, after thinking if it has none planned.
    async fn play_computer(self, side: Side) {
        let game = self.session().game().clone();
        let pause = glib::timeout_future(pause(&game));
        if self.imp().plan.borrow().is_empty() {
            let computer = Computer {
                level: settings::level(),
                style: settings::style(),
                whim: self.session().whim(),
            };
            let (plan, ()) = (task::run(move || plan(&computer, &game)).await, pause.await);
            self.imp().plan.replace(plan.into());
        } else {
            pause.await;
        }
        let action = self.imp().plan.borrow_mut().pop_front();
        match action {
            Some(action) => self.act(side, action),
            None => self.throw_for(side),
        }
    }
}

/// Long enough for the eye to follow what came before.
fn pause(game: &Game) -> Duration {
    let has_just_rolled = game.turn().is_some_and(|turn| turn.steps().is_empty());
    let is_stuck = has_just_rolled && game.turn().is_some_and(|turn| turn.is_complete());
    settings::pace().mul_f64(match game.phase() {
        Phase::Move(_) if is_stuck => 4.0,
        Phase::Move(_) if has_just_rolled => 2.5,
        Phase::Doubled(_) | Phase::Resigning(_) => 2.5,
        _ => 1.2,
    })
}

/// What the computer does now, with a play split into its steps. Nothing means that it rolls.
fn plan(computer: &Computer, game: &Game) -> Vec<Action> {
    match computer.resignation(game).or_else(|| computer.act(game)) {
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
