//! What each `win.` action does, and when it can be activated.

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::VariantTy;
use mines_engine::Status;
use mines_engine::code::CodeError;
use shell::actions::enable_while;
use shell::i18n::gettext;
use shell::{toast, toolkit};

use super::Window;
use crate::export::{self, Export};
use crate::model::Replay;
use crate::model::learn::Course;
use crate::print::Printout;
use crate::{calendar, files, handbook, learn, preferences, replay, scores, statistics};

type Class = <super::imp::Window as ObjectSubclass>::Class;
type Run = fn(&Window);

const PLAIN: [(&str, Run); 22] = [
    ("win.new", |it| it.model().session.deal()),
    ("win.restart", |it| it.model().session.restart()),
    ("win.daily", |it| it.model().session.start_daily()),
    ("win.calendar", |it| {
        calendar::present(it, &it.model().session, &it.model().records)
    }),
    ("win.undo", |it| it.model().session.undo()),
    ("win.cancel-deal", |it| it.model().session.cancel_deal()),
    ("win.hint", Window::give_hint),
    ("win.hint-back", |it| {
        it.model().assistant.walkthrough().back()
    }),
    ("win.copy-code", Window::copy_code),
    ("win.zoom-in", |it| it.board().zoom(1.0)),
    ("win.zoom-out", |it| it.board().zoom(-1.0)),
    ("win.zoom-fit", |it| it.board().set_fit(true)),
    ("win.print", |it| it.print(None)),
    ("win.high-scores", |it| scores::present(it, it.model())),
    ("win.statistics", |it| {
        statistics::present(it, &it.model().session, &it.model().records)
    }),
    ("win.learn", |it| _ = it.learn()),
    ("game.first-lesson", |it| it.learn().start_course()),
    ("win.preferences", |it| it.show_preferences("game")),
    ("win.score-preferences", |it| it.show_preferences("scores")),
    ("win.custom-game", |it| it.show_preferences("custom")),
    ("win.handbook", |it| {
        handbook::present(it, it.frame().keymap())
    }),
    ("game.focus-board", |it| _ = it.board().grab_focus()),
];

pub fn install(class: &mut Class) {
    fn text(parameter: Option<&glib::Variant>) -> &str {
        parameter.and_then(glib::Variant::str).unwrap_or_default()
    }

    for (name, run) in PLAIN {
        class.install_action(name, None, move |window, _, _| run(window));
    }
    for name in ["pause", "odds", "level", "mode", "difficulty"] {
        class.install_property_action(&format!("win.{name}"), name);
    }
    for export in Export::ALL {
        class.install_action(
            &format!("win.{}", export.action()),
            None,
            move |window, _, _| {
                let session = &window.model().session;
                export::save(
                    window,
                    export,
                    &Replay::of_session(session),
                    &session.game(),
                );
                // The desktop may show the file chooser itself, and then we hear of no dialog.
                session.pause_if_running();
            },
        );
    }
    let string = Some(VariantTy::STRING);
    class.install_action("win.play", string, |window, _, key| window.play(text(key)));
    class.install_action("win.export-pdf", string, |window, _, path| {
        window.print(Some(text(path)))
    });
    class.install_action_async("win.open-file", string, async |window, _, uri| {
        let file = gio::File::for_uri(text(uri.as_ref()));
        files::open(&window, &window.model().session, file).await;
    });
    class.install_action_async("win.open", None, async |window, _, _| {
        window.model().session.pause_if_running();
        files::ask_and_open(&window, &window.model().session).await;
    });
    class.install_action_async("win.watch-replay", None, async |window, _, _| {
        let session = &window.model().session;
        replay::present(&window, session, Replay::of_session(session)).await;
    });
    class.install_action_async("win.review", None, async |window, _, _| {
        let session = &window.model().session;
        replay::present_review(&window, session, Replay::of_session(session)).await;
    });
    class.install_action_async("win.paste-code", None, |window, _, _| window.paste_code());
}

impl Window {
    pub(super) fn bind_actions(&self) {
        let (session, assistant) = (&self.model().session, &self.model().assistant);
        enable_while(self, &["win.restart"], session, "has-mines");
        enable_while(self, &["win.undo"], session, "can-undo");
        enable_while(self, &["win.cancel-deal"], session, "first-deal");
        enable_while(self, &["win.copy-code"], session, "has-code");
        enable_while(self, &["win.pause"], session, "unfinished");
        // A file with the mines would give a running game away, and a picture would undo a pause.
        enable_while(
            self,
            &[
                "win.review",
                "win.watch-replay",
                "win.save-replay",
                "win.save-board",
            ],
            session,
            "over",
        );
        enable_while(self, &["win.save-picture"], session, "shown");
        enable_while(
            self,
            &["win.hint", "win.hint-back", "win.odds"],
            assistant,
            "available",
        );
    }

    fn learn(&self) -> learn::Learn {
        let (session, records) = (&self.model().session, &self.model().records);
        self.imp().invitation.set_visible(false);
        learn::present(self, session.settings(), records, self.frame().keymap())
    }

    /// The line stays until the first cell opens.
    pub(super) async fn invite_newcomer(self) {
        let (session, records) = (&self.model().session, &self.model().records);
        if Course(session.settings().clone()).take_offer(records).await {
            self.imp()
                .invitation
                .set_visible(session.status() == Status::Ready);
        }
    }

    fn show_preferences(&self, page: &str) {
        preferences::present(self, &self.model().world, page);
    }

    fn print(&self, pdf: Option<&str>) {
        match &self.model().session {
            session if session.paused() => {
                toast::show(self, &gettext("Resume the game to print it."))
            }
            session => {
                let printout = Printout::of(session);
                // The desktop may show the dialog itself, unseen by this program.
                if pdf.is_none() {
                    session.pause_if_running();
                }
                shell::print::print(self, printout, pdf);
            }
        }
    }

    fn copy_code(&self) {
        self.clipboard()
            .set_text(&self.model().session.share_code());
        toast::show(self, &gettext("Board code copied"));
    }

    async fn paste_code(self) {
        let text = toolkit::clipboard_text(&self).await;
        let why = match self.model().session.start_from_code(&text) {
            Ok(()) => return,
            Err(CodeError::NotACode) => gettext("The clipboard holds no board code."),
            Err(CodeError::Damaged) => gettext("The board code is incomplete or mistyped."),
            Err(CodeError::TooNew) => gettext("This board needs a newer version of Mines."),
        };
        toast::show(&self, &why);
    }

    pub(super) fn choice(&self, key: &str) -> String {
        self.session()
            .map_or_else(String::new, |session| match key {
                "level" => session.level_id().to_owned(),
                _ => session.settings().string(key).into(),
            })
    }

    /// Chooses the `level`, the `mode` or the `difficulty`.
    pub(super) fn choose(&self, key: &str, value: &str) {
        let session = self.model().session.clone();
        if session.choose(key, value) {
            let text = gettext("This applies from the next game");
            self.imp()
                .offer
                .show(self, &text, &gettext("New Game"), move |accepted| {
                    if accepted {
                        session.deal();
                    }
                });
        }
    }

    pub(super) fn offer_left_game(&self) {
        let session = self.model().session.clone();
        let (text, shown_for) = (gettext("New game started"), session.uid());
        self.imp().offer.show(
            self,
            &text,
            &gettext("_Undo"),
            move |accepted| match accepted {
                true => session.bring_back(),
                false if session.uid() == shown_for => session.forget_left_game(),
                false => {}
            },
        );
    }
}
