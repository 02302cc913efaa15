//! What each command does, and when it can be given.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::formats::{diagram, ids};
use backgammon_engine::rules::{Action, Phase};
use shell::i18n::gettext_f;

use super::Window;
use crate::files::{self, clipboard};
use crate::session::{Opponent, Session};
use crate::{editor, handbook, network, players, preferences, print, review, settings};

type Run = fn(&Window);

/// A command that the rules refuse stays enabled, so that its key gets the reason.
const ACTIONS: &[(&str, Run)] = &[
    ("roll", Window::roll),
    ("confirm", Window::confirm),
    ("type-move", Window::type_move),
    ("back-up", |window| window.request(Action::BackUp)),
    ("restart-turn", |window| window.request(Action::RestartTurn)),
    ("double", |window| window.decide(Action::Double)),
    ("take", |window| {
        window.answer(Action::Take, Action::AcceptResignation)
    }),
    ("pass", |window| {
        window.answer(Action::Pass, Action::DeclineResignation)
    }),
    ("hint", Window::hint),
    ("play-hint", Window::play_hint),
    ("resign", Window::ask_to_resign),
    ("forfeit", Window::ask_to_forfeit),
    ("next-game", Window::next_game),
    ("new", |window| window.replace(Session::from_settings())),
    ("tournament", Window::ask_for_tournament),
    ("next-style", Window::next_style),
    ("open", files::saved_games::present),
    ("save", |window| {
        files::save_as(window, &window.session(), || ())
    }),
    ("export", files::export),
    ("players", players::present),
    ("review", |window| review::open(window, &window.session())),
    ("dice", |window| {
        review::open_dice(window, &window.session())
    }),
    ("edit", editor::open),
    ("network", |window| {
        window.after_leaving_remote(network::open)
    }),
    ("copy-id", |window| {
        clipboard::copy(window, |setup, _| ids::gnubg_id(setup))
    }),
    ("copy-xgid", |window| {
        clipboard::copy(window, |setup, _| ids::xgid(setup))
    }),
    ("copy-diagram", |window| {
        clipboard::copy(window, diagram::write)
    }),
    ("paste", clipboard::paste),
    ("redraw", Window::redraw),
    ("preferences", preferences::present),
    ("handbook", |window| {
        shell::help::handbook::present(window, handbook::pages)
    }),
];

impl Window {
    pub(super) fn add_actions(&self) {
        self.add_action_entries(ACTIONS.iter().map(|&(name, run)| {
            gio::ActionEntry::builder(name)
                .activate(move |window: &Self, _, _| run(window))
                .build()
        }));
        let opponent = gio::ActionEntry::builder("opponent")
            .parameter_type(Some(glib::VariantTy::STRING))
            .state("computer".into())
            .change_state(|window: &Self, _, value| {
                if let Some(id @ ("computer" | "person")) = value.and_then(|value| value.str()) {
                    shell::settings::store(&settings::store(), "opponent", id);
                    window.seat_opponent(settings::opponent());
                }
            });
        self.add_action_entries([opponent.build()]);
        shell::print::add_actions(self, |window| Some(print::Sheet::of(&window.session())));
        for key in ["level", "style"] {
            self.add_action(&settings::store().create_action(key));
        }
    }

    pub(super) fn update_actions(&self) {
        let action = |name| {
            self.lookup_action(name)
                .and_downcast::<gio::SimpleAction>()
                .expect("one of ours")
        };
        let session = self.session();
        let is_alone = session.opponent() != Opponent::Remote;
        let is_over = session.phase() == Phase::Over;
        // Looking back at a game that still counts would be help.
        let first = &session.play().games()[0];
        let has_past =
            first.outcome().is_some() || !first.history().is_empty() && !session.counts();
        for (name, enabled) in [
            ("hint", is_alone && !is_over),
            ("play-hint", self.imp().hint.borrow().is_some()),
            ("edit", is_alone),
            ("opponent", is_alone),
            ("review", has_past && (is_alone || is_over)),
            ("resign", !is_over),
            ("forfeit", !is_over),
            ("next-game", is_over),
        ] {
            action(name).set_enabled(enabled);
        }
        let is_computer = session.opponent() == Opponent::Computer;
        action("opponent").set_state(&if is_computer { "computer" } else { "person" }.into());
    }

    fn next_style(&self) {
        let style = settings::next_style();
        self.say(gettext_f(
            "The computer’s style is now: {style}",
            &[("style", &style)],
        ));
    }
}
