//! The few things that the window asks before it does them.

use backgammon_engine::rules::{Action, Resignation};
use backgammon_engine::{Win, analysis};
use shell::i18n::{gettext, ngettext, ngettext_f, sentences};
use shell::task;
use shell::toolkit::{self, Alert};

use super::Window;
use crate::model::{MatchState, Model, words};

impl Window {
    pub(super) async fn ask_to_forfeit(self) {
        let (state, session) = (self.state(), &self.model().session);
        let (game, side) = (state.game().clone(), state.speaker());
        let win = match session.local() {
            true => task::run(move || analysis::likeliest_loss(&game, side)).await,
            false => Win::Backgammon,
        };
        let outcome = state.game().forfeit_outcome_for(side, win);
        let cost = ngettext(
            "This counts as a loss of {count} point.",
            "This counts as a loss of {count} points.",
            outcome.points,
        );
        let why = match outcome.win {
            Win::Single => None,
            _ if !session.local() => Some(gettext(
                "Over the network, a forfeit is for the most that you could still lose. To offer less, resign.",
            )),
            Win::Gammon => Some(gettext("A gammon is the likeliest end of this game.")),
            Win::Backgammon => Some(gettext("A backgammon is the likeliest end of this game.")),
        };
        let body = [Some(cost), why, words::payment(state.game(), outcome)];
        let (heading, body) = (
            gettext("Forfeit This Game?"),
            sentences(body.into_iter().flatten()),
        );
        if toolkit::confirm(&self, &heading, Some(&body), &gettext("_Forfeit")).await
            && self.is_same_game(&state)
        {
            // It is refused only if the game has ended meanwhile.
            session.forfeit(side, win).ok();
        }
    }

    pub(super) async fn ask_to_resign(self) {
        const WINS: [Win; 3] = [Win::Single, Win::Gammon, Win::Backgammon];
        let body = gettext("Choose how much to offer. Your opponent may refuse and play on.");
        let mut alert = Alert::new(&gettext("Resign This Game?"), &body)
            .cancel()
            .default_response(Alert::CANCEL);
        let (state, by) = (self.state(), self.state().speaker());
        let (Model { seat, session, .. }, least) = (self.model(), Action::Resign(Win::Single));
        if seat.locked() || session.try_action(by, least.clone()).is_err() {
            // This says why not, before the player is asked how much.
            return seat.play(least);
        }
        let most = state.game().forfeit_outcome(by).win;
        for win in WINS.into_iter().filter(|&win| win <= most) {
            let points = state
                .game()
                .resignation_outcome(Resignation { by, win })
                .points;
            let label = ngettext_f(
                // Translators: a button; {kind} is a plain game, a gammon or a backgammon.
                "{kind}: {count} point",
                "{kind}: {count} points",
                points,
                &[("kind", &words::win(win))],
            );
            alert = alert.response(&format!("{win:?}"), &label);
        }
        let response = alert.choose(&self).await;
        if let Some(win) = WINS.into_iter().find(|win| format!("{win:?}") == response)
            && self.is_same_game(&state)
        {
            self.model().seat.play(Action::Resign(win));
        }
    }

    /// An answer lapses if another game has begun since the question.
    fn is_same_game(&self, asked_at: &MatchState) -> bool {
        self.state().play().games().len() == asked_at.play().games().len()
    }
}
