//! The few things that the window asks before it does them.

use adw::prelude::*;
use backgammon_engine::Win;
use backgammon_engine::rules::{Action, Resignation};
use shell::i18n::{gettext, ngettext, ngettext_f};
use shell::toolkit::Alert;
use shell::{a11y, settings::store};

use super::Window;
use super::commands::opponents;
use crate::session::Session;
use crate::{rows, settings, words};

const LONGEST_TOURNAMENT: f64 = 99.0;

impl Window {
    /// Shows `alert`, and hands the response to `answered` unless it is Cancel.
    fn ask(&self, alert: &Alert, answered: impl FnOnce(&Self, &str) + 'static) {
        let (window, response) = (self.clone(), alert.choose(self));
        glib::spawn_future_local(async move {
            let response = response.await;
            if response != Alert::CANCEL {
                answered(&window, &response);
            }
        });
    }

    /// Like [`Self::ask`], but the answer lapses if another game begins meanwhile.
    fn ask_about_this_game(&self, alert: &Alert, answered: impl FnOnce(&Self, &str) + 'static) {
        let games = self.session().play().games().len();
        self.ask(alert, move |window, response| {
            if window.session().play().games().len() == games {
                answered(window, response);
            }
        });
    }

    pub(super) fn ask_to_forfeit(&self) {
        let side = self.session().speaker();
        let outcome = self.session().game().forfeit_outcome(side);
        let cost = ngettext(
            "This counts as a loss of {count} point.",
            "This counts as a loss of {count} points.",
            outcome.points,
        );
        let alert = Alert::new(
            &gettext("Forfeit This Game?"),
            &format!("{cost} {}", words::payment(outcome)),
        )
        .cancel()
        .destructive("forfeit", &gettext("_Forfeit"))
        .default_response(Alert::CANCEL);
        self.ask_about_this_game(&alert, |window, _| window.request(Action::Forfeit));
    }

    pub(super) fn ask_to_resign(&self) {
        const WINS: [Win; 3] = [Win::Single, Win::Gammon, Win::Backgammon];
        let body = gettext("Choose how much to offer. Your opponent may refuse and play on.");
        let mut alert = Alert::new(&gettext("Resign This Game?"), &body)
            .cancel()
            .default_response(Alert::CANCEL);
        let session = self.session();
        let by = session.speaker();
        let most = session.game().forfeit_outcome(by).win;
        for win in WINS.into_iter().filter(|&win| win <= most) {
            let points = session
                .game()
                .resignation_outcome(Resignation { by, win })
                .points;
            // Translators: a button; {kind} is a plain game, a gammon or a backgammon.
            let label = ngettext_f(
                "{kind}: {count} point",
                "{kind}: {count} points",
                points,
                &[("kind", &words::win(win))],
            );
            alert = alert.response(&format!("{win:?}"), &label);
        }
        self.ask_about_this_game(&alert, |window, response| {
            if let Some(win) = WINS.into_iter().find(|win| format!("{win:?}") == response) {
                window.request(Action::Resign(win));
            }
        });
    }

    pub(super) fn ask_for_tournament(&self) {
        let preferences = settings::store();
        let opponent = adw::ComboRow::builder().title(gettext("Opponent")).build();
        opponent.set_model(Some(
            &opponents()
                .into_iter()
                .map(|(_, label)| label)
                .collect::<gtk::StringList>(),
        ));
        opponent.set_selected((preferences.string("opponent") == "person").into());
        let points = gtk::SpinButton::with_range(0.0, LONGEST_TOURNAMENT, 1.0);
        points.set_value(preferences.int("match-length").into());
        points.set_valign(gtk::Align::Center);
        points
            .delegate()
            .and_downcast::<gtk::Text>()
            .inspect(|text| text.set_activates_default(true));
        a11y::set_name(&points, &gettext("Points to win"));
        let length = adw::ActionRow::builder()
            .title(gettext("Points to win"))
            .focusable(false)
            .build();
        length.add_suffix(&points);
        let list = rows::list();
        list.append(&length);
        list.append(&opponent);

        let alert = Alert::new(
            &gettext("New Tournament"),
            &gettext("With 0 points, single games go on for as long as you like."),
        )
        .extra_child(&list)
        .cancel()
        .suggested("start", &gettext("_Start"));
        let field = points.clone();
        self.ask(&alert, move |window, _| {
            points.update();
            store(&preferences, "match-length", points.value_as_int());
            store(
                &preferences,
                "opponent",
                opponents()[usize::from(opponent.selected() == 1)].0,
            );
            window.replace(Session::from_settings());
        });
        field.grab_focus();
    }

    /// Runs `then` once no match over the network is left; asks before it ends one.
    pub(super) fn after_leaving_remote(&self, then: impl FnOnce(&Self) + 'static) {
        let leave = |window: &Self| {
            window.leave_remote();
            then(window);
        };
        if !self.is_playing_remotely() {
            return leave(self);
        }
        let alert = Alert::new(
            &gettext("Leave the Network Game?"),
            &gettext("Your opponent will not be able to play on."),
        )
        .cancel()
        .destructive("leave", &gettext("_Leave"))
        .default_response(Alert::CANCEL);
        self.ask(&alert, |window, _| leave(window));
    }
}
