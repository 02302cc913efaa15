//! What each `win.` action does, and when it can be activated.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::formats::{diagram, ids};
use backgammon_engine::rules::Action;
use glib::VariantTy;
use shell::actions::enable_while;
use shell::i18n::{gettext, gettext_f};

use super::{Window, match_form};
use crate::files::{self, clipboard};
use crate::model::{Model, Opponent};
use crate::print::Sheet;
use crate::{editor, handbook, library, network, players, preferences, review, widgets};

type Class = <super::imp::Window as ObjectSubclass>::Class;
type Run = fn(&Window);

/// A command that the rules refuse stays enabled, so that its key gets the reason.
const PLAIN: &[(&str, Run)] = &[
    ("win.roll", |it| it.model().seat.roll()),
    ("win.confirm", |it| it.model().seat.commit(Action::EndTurn)),
    ("win.type-move", |it| it.model().seat.type_move()),
    ("win.back-up", |it| it.model().seat.play(Action::BackUp)),
    ("win.restart-turn", |it| {
        it.model().seat.play(Action::RestartTurn)
    }),
    ("win.double", |it| it.model().seat.commit(Action::Double)),
    ("win.take", |it| it.model().seat.answer_offer(true)),
    ("win.pass", |it| it.model().seat.answer_offer(false)),
    ("win.hint", |it| it.model().seat.tutor().give_hint()),
    ("win.play-hint", |it| it.model().seat.tutor().play_hint()),
    ("win.go-on", |it| it.model().seat.tutor().go_on()),
    ("win.take-back", |it| it.model().take_back()),
    ("win.play-out", |it| it.model().automatic.toggle()),
    ("win.learn", |it| it.model().course.start()),
    ("win.next-game", |it| it.model().seat.next_game()),
    ("win.new", Window::start_over),
    ("win.next-style", Window::next_style),
    ("win.players", |it| {
        players::present(it, &it.model().records)
    }),
    ("win.review", |it| {
        let state = it.state();
        review::present(it, &it.model().session, state.past(), state.near(), None)
    }),
    ("win.library", |it| {
        library::present(it, &it.model().library)
    }),
    ("win.dice", |it| review::dice::present(it, &it.state())),
    ("win.edit", |it| editor::present(it, &it.model().session)),
    ("win.copy-id", |it| {
        clipboard::copy(it, it.state().play(), |setup, _| ids::gnubg_id(setup))
    }),
    ("win.copy-xgid", |it| {
        clipboard::copy(it, it.state().play(), |setup, _| ids::xgid(setup))
    }),
    ("win.copy-diagram", |it| {
        clipboard::copy(it, it.state().play(), diagram::write)
    }),
    ("win.print", |it| it.print(None)),
    ("win.redraw", |it| it.imp().board.redraw()),
    ("win.preferences", preferences::present),
    ("win.handbook", |it| {
        shell::help::handbook::present(it, handbook::pages)
    }),
    ("game.cancel", |it| it.model().seat.cancel()),
    ("game.decline", |it| it.model().automatic.decline()),
    ("game.close-welcome", |it| it.model().welcome.close()),
    ("game.next-lesson", |it| it.model().course.next()),
    ("game.previous-lesson", |it| it.model().course.previous()),
    ("game.leave-course", |it| it.model().course.leave()),
    ("game.focus-board", |it| {
        shell::toolkit::focus_behind_dialogs(&*it.imp().board)
    }),
];

pub fn install(class: &mut Class) {
    for &(name, run) in PLAIN {
        class.install_action(name, None, move |window, _, _| run(window));
    }
    for name in ["opponent", "level", "style"] {
        class.install_property_action(&format!("win.{name}"), name);
    }
    class.install_action(
        "win.export-pdf",
        Some(VariantTy::STRING),
        |window, _, path| {
            window.print(path.and_then(glib::Variant::str));
        },
    );
    class.install_action(
        "game.show-play",
        Some(VariantTy::UINT32),
        |window, _, index| {
            let index = index.and_then(glib::Variant::get::<u32>);
            window
                .model()
                .seat
                .tutor()
                .show_play(index.map(|it| it as usize));
        },
    );
    class.install_action_async("game.name-player", None, async |window, _, _| {
        let Model {
            records, welcome, ..
        } = window.model();
        let heading = gettext("Your Name");
        if players::ask_for_name(&window, records, records.player(), &heading).await {
            welcome.set_asks_name(false);
        }
    });
    class.install_action_async("win.resign", None, |window, _, _| window.ask_to_resign());
    class.install_action_async("win.forfeit", None, |window, _, _| window.ask_to_forfeit());
    class.install_action_async("win.network", None, |window, _, _| window.open_lobby());
    class.install_action_async("win.tournament", None, async |window, _, _| {
        if match_form::ask(&window, window.model().session.settings()).await {
            window.start_over();
        }
    });
    class.install_action_async("win.open", None, async |window, _, _| {
        files::saved_games::present(&window, &window.model().session).await;
    });
    class.install_action_async("win.save", None, async |window, _, _| {
        files::save_as(&window, window.model().session.kept()).await;
    });
    class.install_action_async("win.export", None, async |window, _, _| {
        files::export(&window, window.model().session.kept()).await;
    });
    class.install_action_async("win.paste", None, async |window, _, _| {
        clipboard::paste(&window, &window.model().session).await;
    });
}

impl Window {
    pub(super) fn bind_actions(&self) {
        let (session, tutor) = (&self.model().session, self.model().seat.tutor());
        enable_while(self, &["win.hint"], session, "can-hint");
        enable_while(self, &["win.play-hint"], &tutor, "has-hint");
        enable_while(self, &["win.edit", "win.learn"], session, "local");
        enable_while(self, &["win.opponent"], session, "own");
        enable_while(self, &["win.go-on"], &tutor, "is-warning");
        enable_while(self, &["win.take-back"], session, "can-take-back");
        enable_while(
            self,
            &["win.play-out"],
            &self.model().automatic,
            "can-play-out",
        );
        enable_while(self, &["win.review"], session, "can-review");
        enable_while(self, &["win.resign", "win.forfeit"], session, "unfinished");
        enable_while(self, &["win.next-game"], session, "over");
    }

    /// The `opponent`, the `level` or the `style`.
    pub(super) fn choice(&self, key: &str) -> String {
        match self.imp().model.get().map(|model| &model.session) {
            Some(session) if key != "opponent" => session.settings().string(key).into(),
            Some(session) if session.state().opponent() != Opponent::Computer => "person".into(),
            _ => "computer".into(),
        }
    }

    pub(super) fn choose(&self, key: &str, value: &str) {
        let session = &self.model().session;
        if shell::settings::allows(session.settings(), key, &value.into()) {
            shell::settings::store(session.settings(), key, value);
            if key == "opponent" {
                session.set_opponent(session.settings().opponent());
            }
        }
    }

    fn start_over(&self) {
        let session = &self.model().session;
        widgets::replace_match(self, session, session.settings().new_match());
    }

    fn next_style(&self) {
        let style = self.model().session.settings().next_style();
        self.model().seat.say(gettext_f(
            "The computer’s style is now: {style}",
            &[("style", &style)],
        ));
    }

    fn print(&self, pdf: Option<&str>) {
        shell::print::print(self, Sheet::of(&self.state()), pdf);
    }

    async fn open_lobby(self) {
        let model = self.model();
        if widgets::confirm_leaving(&self, &model.session).await {
            let name = model.records.player().map(|player| player.name);
            network::lobby::present(&self, &model.network, &name.unwrap_or_default());
        }
    }
}
