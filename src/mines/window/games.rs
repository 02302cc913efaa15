//! The ways to begin a game.

use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;
use mines_engine::code::{self, CodeError};
use mines_engine::{Origin, Recording, Setup, Spec, Status};
use records::mines::GameUid;
use shell::i18n::gettext;
use shell::toast;

use super::Window;
use crate::session::Saved;
use crate::settings;

/// A game that has run this long is worth offering back. Quick players give
/// up many shorter ones, and a toast each time would be in their way.
const WORTH_KEEPING: Duration = Duration::from_secs(15);

impl Window {
    /// Plays on from the end of `recording`, in place of the present game.
    pub fn start(&self, recording: Recording) {
        let session = self.session();
        let left = match session.status() {
            Status::Playing => Some(session.save()).filter(is_worth_keeping),
            // A second click on New must not cost the chance to undo the first.
            Status::Ready => self.imp().left.take(),
            Status::Won | Status::Lost => None,
        };
        session.start(recording);
        if let Some(left) = left {
            self.offer_back(left);
        }
    }

    fn offer_back(&self, left: Saved) {
        let offered = left.clone();
        let toast = self.offer(
            &gettext("New game started"),
            &gettext("_Undo"),
            move |window| {
                let setup = offered.recording.setup;
                if setup.origin == Origin::Random {
                    settings::store_spec(setup.spec);
                }
                window.session().restore(offered.clone());
            },
        );
        toast.connect_dismissed(clone!(
            #[weak(rename_to = window)]
            self,
            move |_| drop(window.imp().left.take())
        ));
        self.imp().left.replace(Some(left));
    }

    /// Starts a random game in the chosen way to play.
    pub(super) fn deal(&self, spec: Spec) {
        self.start(Recording::new(settings::new_setup(spec)));
    }

    /// Takes up the game that was left last time. If another than `first` has
    /// begun by now, it is offered instead.
    pub fn take_up(&self, left: Result<Option<Saved>, String>, first: GameUid) {
        match left {
            Ok(Some(left)) if self.session().uid() == first && self.is_untouched() => {
                self.session().restore(left)
            }
            Ok(Some(left)) if is_worth_keeping(&left) => self.offer_back(left),
            Ok(_) => {}
            Err(message) => toast::show(self, &message),
        }
    }

    /// Gives a game that has not begun the present settings. One that has is left alone.
    pub(super) fn follow_settings(&self) {
        let (present, wanted) = (
            self.session().setup(),
            settings::new_setup(settings::spec()),
        );
        if self.is_untouched()
            && present
                != (Setup {
                    seed: present.seed,
                    ..wanted
                })
        {
            self.session().start(Recording::new(wanted));
        }
        self.update_actions();
    }

    pub(super) fn choose_level(&self, level: &str) {
        shell::settings::store(&settings::get(), "level", level);
        self.deal(settings::spec());
    }

    /// Chooses a way to play or a difficulty. A game in progress goes on.
    pub(super) fn choose_rules(&self, key: &str, value: &str) {
        shell::settings::store(&settings::get(), key, value);
        match self.session().status() {
            Status::Won | Status::Lost => self.deal(settings::spec()),
            _ if self.is_untouched() => {}
            _ => drop(self.offer(
                &gettext("This applies from the next game"),
                &gettext("New Game"),
                |window| window.deal(settings::spec()),
            )),
        }
    }

    pub(super) fn restart(&self) {
        let session = self.session();
        let Some(layout) = session.game().layout().cloned() else {
            return;
        };
        let start = session
            .setup()
            .start
            .or(session.first_click().filter(|&cell| !layout.is_mine(cell)));
        // Undo can bring this game back, after its mines have been seen.
        session.note_help();
        self.start(Recording::with_layout(
            Setup {
                origin: Origin::Restarted,
                start,
                ..session.setup()
            },
            layout,
        ));
    }

    pub(super) fn copy_code(&self) {
        let session = self.session();
        let code = code::encode(
            &session.setup(),
            session.game().layout(),
            session.first_click(),
        );
        self.clipboard().set_text(&code);
        // Pasted into another window, the code would show this game's mines.
        session.note_help();
        toast::show(self, &gettext("Board code copied"));
    }

    pub(super) fn paste_code(&self) {
        self.spawn(async |window| {
            let text = shell::toolkit::clipboard_text(&window).await;
            match code::decode(&text) {
                Ok(code::Board {
                    setup,
                    layout: Some(layout),
                }) => window.start(Recording::with_layout(setup, layout)),
                Ok(code::Board {
                    setup,
                    layout: None,
                }) => window.start(Recording::new(setup)),
                Err(error) => toast::show(&window, &code_failure(error)),
            }
        });
    }

    /// Whether the board is a random one that the player has done nothing to.
    fn is_untouched(&self) -> bool {
        let session = self.session();
        session.setup().origin == Origin::Random
            && session.status() == Status::Ready
            && !session.game().can_undo()
    }

    /// Shows a toast with a button, until another game begins.
    pub(super) fn offer(
        &self,
        text: &str,
        button: &str,
        accepted: impl Fn(&Window) + 'static,
    ) -> adw::Toast {
        let toast = toast::new(text);
        toast.set_button_label(Some(button));
        toast.connect_button_clicked(clone!(
            #[weak(rename_to = window)]
            self,
            move |_| accepted(&window)
        ));
        self.replace_offer(Some(toast.clone()));
        toast::add(self, toast.clone());
        toast
    }
}

fn is_worth_keeping(game: &Saved) -> bool {
    Duration::from_millis(game.recording.end_ms().into()) >= WORTH_KEEPING
}

fn code_failure(error: CodeError) -> String {
    match error {
        CodeError::NotACode => gettext("The clipboard holds no board code."),
        CodeError::Damaged => gettext("The board code is incomplete or mistyped."),
        CodeError::TooNew => gettext("This board needs a newer version of Mines."),
    }
}
