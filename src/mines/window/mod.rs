//! The main window. It holds the session and the board, and has every part
//! follow the session's updates.

mod actions;
mod commands;
mod daily;
mod footer;
mod games;
mod header;
mod keys;
mod pad;
mod stage;
mod status;
mod strip;

use std::cell::{OnceCell, RefCell};
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::clone;
use gtk::gdk;
use mines_engine::recording::Hold;
use mines_engine::{Change, Spec, Status};
use shell::help::whats_this;
use shell::i18n::gettext;
use shell::{Frame, toast, toolkit};

use crate::board::{Board, Input};
use crate::keeper::Keeper;
use crate::session::{Saved, Session, Update};
use crate::{
    assist, files, handbook, preferences, print, replay, scores, settings, statistics, store, world,
};
pub use daily::today;
use footer::Footer;
use header::Header;
use stage::Stage;
use strip::Strip;

/// A deal that takes longer than this shows that it is under way.
const PATIENCE: Duration = Duration::from_millis(150);

/// Below this width the header bar has no room for the title.
const NARROW: i32 = 460;
/// The strip, the Pocket game's buttons and a result leave a small board at this height.
const LOWEST: i32 = 370;

/// What is made once the window has its application.
struct Parts {
    frame: Frame,
    header: Header,
    stage: Stage,
    keeper: Keeper,
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Window {
        pub session: Session,
        pub board: Board,
        pub(super) footer: Footer,
        pub(super) parts: OnceCell<Parts>,
        /// A toast whose button only makes sense during the present game.
        pub offer: RefCell<Option<adw::Toast>>,
        /// The game that the toast offers back, if that is what it does.
        pub left: RefCell<Option<Saved>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Window {
        const NAME: &'static str = "MinesWindow";
        type Type = super::Window;
        type ParentType = adw::ApplicationWindow;
    }

    impl ObjectImpl for Window {}

    impl WidgetImpl for Window {
        fn realize(&self) {
            self.parent_realize();
            self.obj().pause_when_minimised();
        }
    }

    impl WindowImpl for Window {
        fn close_request(&self) -> glib::Propagation {
            self.obj().parts().keeper.finish();
            self.parent_close_request()
        }
    }

    impl ApplicationWindowImpl for Window {}
    impl AdwApplicationWindowImpl for Window {}
}

glib::wrapper! {
    pub struct Window(ObjectSubclass<imp::Window>)
        @extends adw::ApplicationWindow, gtk::ApplicationWindow, gtk::Window, gtk::Widget,
        @implements gio::ActionGroup, gio::ActionMap, gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget,
            gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl Window {
    /// A window with a new game at the chosen level.
    pub fn new(application: &adw::Application) -> Self {
        let window: Self = glib::Object::builder()
            .property("application", application)
            .build();
        window.add_actions();
        window.build();
        window
            .session()
            .watch(&window, |window, _, update| window.follow(update));
        window.show_game();
        window.connect_is_active_notify(Window::follow_focus);
        shell::settings::watch(&settings::get(), None, &window, |window, _| {
            window.follow_settings()
        });
        let parts = [
            store::attach,
            scores::attach,
            statistics::attach,
            assist::attach,
            world::attach,
            replay::attach,
            files::attach,
            print::attach,
            preferences::attach,
            handbook::attach,
        ];
        parts.iter().for_each(|attach| attach(&window));
        window
    }

    pub fn session(&self) -> &Session {
        &self.imp().session
    }

    pub fn board(&self) -> &Board {
        &self.imp().board
    }

    pub fn frame(&self) -> &Frame {
        &self.parts().frame
    }

    /// The column below the board, which starts with the status line.
    pub fn footer(&self) -> &gtk::Box {
        self.imp().footer.widget()
    }

    /// Runs `work` on the main loop, beside everything else.
    pub fn spawn(&self, work: impl AsyncFnOnce(Window) + 'static) {
        let window = self.clone();
        glib::spawn_future_local(async move { work(window).await });
    }

    fn parts(&self) -> &Parts {
        self.imp().parts.get().expect("the window should be built")
    }

    fn header(&self) -> &Header {
        &self.parts().header
    }

    fn build(&self) {
        let (session, board) = (self.session(), self.board());
        let (strip, stage) = (Strip::new(session, board), Stage::new(board));
        let content = gtk::Box::new(gtk::Orientation::Vertical, 0);
        content.append(&strip);
        content.append(stage.widget());
        content.append(self.footer());

        // Translators: The name of the game.
        let name = gettext("Mines");
        self.set_title(Some(&name));
        let game = shell::Game {
            name: name.clone(),
            summary: gettext("Clear the minefield, and never lose to a guess again"),
            size: first_size(session.setup().spec),
            commands: commands::table(),
            menus: commands::menus(),
        };
        let window = self.downgrade();
        let content = toolkit::breakpoint(&content, NARROW, move |is_narrow| {
            window
                .upgrade()
                .iter()
                .for_each(|window| window.header().set_narrow(is_narrow));
        });
        content.set_height_request(LOWEST);
        let frame = Frame::install(self, game, &content);
        self.connect_board(&frame, &strip);
        let header = Header::new(&frame, &name);
        self.imp().parts.get_or_init(|| Parts {
            frame,
            header,
            stage,
            keeper: Keeper::new(session),
        });
    }

    fn connect_board(&self, frame: &Frame, strip: &Strip) {
        let board = self.board();
        whats_this::explain(
            board,
            &gettext(
                "The minefield. A number tells how many of the eight cells around it hold a mine. Reveal every safe cell to win.",
            ),
        );
        settings::get()
            .bind("fit-window", board, "fit")
            .flags(gio::SettingsBindFlags::NO_SENSITIVITY)
            .build();
        settings::get()
            .bind("cell-size", board, "cell-size")
            .flags(gio::SettingsBindFlags::NO_SENSITIVITY)
            .build();
        board.make_playable(clone!(
            #[weak(rename_to = session)]
            self.session(),
            #[weak]
            strip,
            move |input| {
                if let Input::Hold(hold) = input {
                    strip.set_tense(hold != Hold::Nothing);
                }
                session.input(input);
            }
        ));
        let window = self.downgrade();
        frame.connect_play(board, move |key| {
            window.upgrade().is_some_and(|window| window.play_key(key))
        });
    }

    fn follow(&self, update: Update) {
        let (session, board) = (self.session(), self.board());
        match update {
            Update::Started => {
                self.replace_offer(None);
                self.show_game();
            }
            Update::Played(change) => {
                board.show_move();
                if matches!(change, Change::Opened(2..)) || session.status().is_over() {
                    board.fade();
                }
            }
            Update::Undone => board.show_move(),
            Update::Paused => self.parts().stage.update(session),
            Update::Dealing => return self.show_dealing_soon(),
            Update::DealFailed(error) => status::deal_failure(error)
                .iter()
                .for_each(|text| toast::show(self, text)),
            Update::Unranked => {}
        }
        self.imp().footer.update(session);
        self.update_actions();
        self.follow_daily(update);
        if let Some(news) = status::announcement(session, update) {
            toolkit::announce(self, &news);
        }
    }

    fn show_game(&self) {
        let session = self.session();
        self.board()
            .set_game(session.shared_game().clone(), session.setup().start);
        self.parts().stage.update(session);
        self.header().show(&session.setup());
        self.imp().footer.update(session);
    }

    fn show_dealing_soon(&self) {
        self.update_actions();
        self.spawn(async |window| {
            glib::timeout_future(PATIENCE).await;
            if window.session().is_dealing() {
                window.imp().footer.update(window.session());
                window.imp().footer.offer_cancel(window.session());
            }
        });
    }

    fn replace_offer(&self, toast: Option<adw::Toast>) {
        if let Some(old) = self.imp().offer.replace(toast) {
            old.dismiss();
        }
    }

    fn follow_focus(&self) {
        if !self.is_active() {
            self.board().let_go();
            if settings::get().boolean("pause-unfocused") {
                self.pause_running_game();
            }
        }
    }

    fn pause_when_minimised(&self) {
        let Some(toplevel) = self.surface().and_downcast::<gdk::Toplevel>() else {
            return;
        };
        toplevel.connect_state_notify(clone!(
            #[weak(rename_to = window)]
            self,
            move |toplevel| {
                if toplevel.state().intersects(toolkit::OUT_OF_SIGHT) {
                    window.pause_running_game();
                }
            }
        ));
    }

    fn pause_running_game(&self) {
        if self.session().status() == Status::Playing {
            self.session().set_paused(true);
        }
    }
}

/// The window's size until the player changes it: enough for the board at a comfortable zoom.
fn first_size(spec: Spec) -> (i32, i32) {
    const CELL: i32 = 30;
    const BESIDE: i32 = 30;
    const ABOVE_AND_BELOW: i32 = 225;
    let size = spec.size();
    (
        (i32::from(size.width()) * CELL + BESIDE).clamp(720, 1200),
        (i32::from(size.height()) * CELL + ABOVE_AND_BELOW).clamp(705, 1000),
    )
}
