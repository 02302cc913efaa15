//! The main window. Whoever acts, a person, the computer or a remote player, the match moves on
//! through [`Window::advance`], and drawing, sound, speech, saving and scoring follow from there.

mod actions;
mod advice;
mod commands;
mod computer;
mod controls;
mod custom_files;
mod effects;
mod flow;
mod input;
mod layout;
mod panel;
mod questions;
mod remote;
mod status;

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::Action;
use shell::Frame;
use shell::SoundPlayer;
use shell::i18n::gettext;
use shell::task::Job;

use self::advice::Hint;
use self::controls::Controls;
use self::panel::Panel;
pub use self::remote::Remote;
use crate::board::Board;
use crate::customise::messages::Messages;
use crate::files;
use crate::players::{Players, Seated};
use crate::session::Session;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Window {
        pub(super) session: RefCell<Session>,
        pub(super) remote: RefCell<Option<Rc<dyn Remote>>>,
        /// The place of the selected checker.
        pub(super) selected: Cell<Option<u8>>,
        pub(super) hint: RefCell<Option<Hint>>,
        /// What the status line says in place of the prompt: a refusal, or advice.
        pub(super) notice: RefCell<Option<String>>,
        /// What the computer has decided on and not yet shown.
        pub(super) plan: RefCell<VecDeque<Action>>,
        /// Whatever happens next by itself.
        pub(super) next: RefCell<Option<Job>>,
        /// A hint, or the tutor's check, that is being worked out.
        pub(super) advice: RefCell<Option<Job>>,
        pub(super) messages: RefCell<Messages>,
        pub(super) key_file_job: RefCell<Option<Job>>,
        pub(super) message_file_job: RefCell<Option<Job>>,
        pub(super) undo: glib::WeakRef<adw::Toast>,
        pub(super) keeper: files::Keeper,
        pub(super) players: OnceCell<Players>,
        pub(super) sounds: SoundPlayer,
        pub(super) frame: OnceCell<Frame>,
        pub(super) board: Board,
        pub(super) panel: Panel,
        pub(super) controls: Controls,
        pub(super) title: adw::WindowTitle,
        pub(super) opponent_button: gtk::MenuButton,
        pub(super) players_button: glib::WeakRef<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Window {
        const NAME: &'static str = "ParlourBackgammonWindow";
        type Type = super::Window;
        type ParentType = adw::ApplicationWindow;
    }

    impl ObjectImpl for Window {}
    impl WidgetImpl for Window {}

    impl WindowImpl for Window {
        fn close_request(&self) -> glib::Propagation {
            if self.obj().is_playing_remotely() {
                self.obj().after_leaving_remote(|window| window.close());
                return glib::Propagation::Stop;
            }
            self.obj().leave_remote();
            self.next.take();
            self.advice.take();
            self.players.get().inspect(|players| players.flush());
            self.parent_close_request()
        }
    }

    impl ApplicationWindowImpl for Window {}
    impl AdwApplicationWindowImpl for Window {}
}

glib::wrapper! {
    pub struct Window(ObjectSubclass<imp::Window>)
        @extends adw::ApplicationWindow, gtk::ApplicationWindow, gtk::Window, gtk::Widget,
        @implements gio::ActionGroup, gio::ActionMap, gtk::Accessible, gtk::Buildable,
            gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl Window {
    /// A window with the match that was on the table last time, or else a new one.
    pub fn new(application: &adw::Application) -> Self {
        let window: Self = glib::Object::builder()
            .property("application", application)
            .property("title", gettext("Backgammon"))
            .build();
        window.lay_out();
        window.add_actions();
        window.connect_input();
        window.set_session(files::restore(&window).unwrap_or_else(Session::from_settings));
        window.follow_settings();
        window.follow_custom_files();
        window.imp().board.grab_focus();
        // The records open once the first frame is on screen.
        window.add_tick_callback(|window, _| {
            let window = window.clone();
            glib::idle_add_local_once(move || {
                window.players();
            });
            glib::ControlFlow::Break
        });
        window
    }

    /// The match on the table. Let go of it before anything can act.
    pub fn session(&self) -> Ref<'_, Session> {
        self.imp().session.borrow()
    }

    pub fn players(&self) -> &Players {
        self.imp().players.get_or_init(|| Players::open(self))
    }

    fn seated(&self) -> Seated {
        self.imp()
            .players
            .get()
            .map_or(Seated::Unknown, Players::seated)
    }

    pub fn focus_board(&self) {
        self.imp().board.grab_focus();
    }

    pub fn redraw(&self) {
        self.imp().board.redraw();
        self.refresh();
    }

    fn frame(&self) -> &Frame {
        self.imp()
            .frame
            .get()
            .expect("the window is laid out first")
    }
}
