//! The ways to begin a game.

use std::time::Duration;

use adw::prelude::*;
use glib::clone;
use mines_engine::code::{self, CodeError};
use mines_engine::{Origin, Recording, Setup, Spec, Status};
use shell::i18n::gettext;
use shell::toast;

use super::Window;
use crate::{files, keeper, settings};

/// A game that has run this long is worth offering back. Quick players give
/// up many shorter ones, and a toast each time would be in their way.
const WORTH_KEEPING: Duration = Duration::from_secs(15);

impl Window {
    /// Plays on from the end of `recording`, in place of the present game.
    pub fn start(&self, recording: Recording) {
        let session = self.session();
        let left = (session.status() == Status::Playing && session.elapsed() >= WORTH_KEEPING)
            .then(|| session.save());
        session.start(recording);
        if let Some(left) = left {
            self.offer(
                &gettext("New game started"),
                &gettext("_Undo"),
                move |window| window.session().restore(left.clone()),
            );
        }
    }

    /// Starts a random game in the chosen way to play.
    pub(super) fn deal(&self, spec: Spec) {
        self.start(Recording::new(settings::new_setup(spec)));
    }

    /// Takes up the game that was left, unless another has begun by the time it is read.
    pub fn resume_saved_game(&self) {
        let uid = self.session().uid();
        self.spawn(async move |window| match keeper::load().await {
            Ok(Some(saved)) if window.session().uid() == uid && window.is_untouched() => {
                window.session().restore(saved)
            }
            Ok(_) => {}
            Err(message) => toast::show(&window, &message),
        });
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

    /// Opens a board or a replay. In a window that has only just opened, the
    /// game that was left comes back unless the file takes its place.
    pub fn open(&self, file: gio::File, is_new_window: bool) {
        self.spawn(async move |window| {
            if !files::open(&window, file).await && is_new_window {
                window.resume_saved_game();
            }
        });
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
            _ => self.offer(
                &gettext("This applies from the next game"),
                &gettext("New Game"),
                |window| window.deal(settings::spec()),
            ),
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
    pub(super) fn offer(&self, text: &str, button: &str, accepted: impl Fn(&Window) + 'static) {
        let toast = toast::new(text);
        toast.set_button_label(Some(button));
        toast.connect_button_clicked(clone!(
            #[weak(rename_to = window)]
            self,
            move |_| accepted(&window)
        ));
        self.replace_offer(Some(toast.clone()));
        toast::add(self, toast);
    }
}

fn code_failure(error: CodeError) -> String {
    match error {
        CodeError::NotACode => gettext("The clipboard holds no board code."),
        CodeError::Damaged => gettext("The board code is incomplete or mistyped."),
        CodeError::TooNew => gettext("This board needs a newer version of Mines."),
    }
}
