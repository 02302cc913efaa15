//! The main window: the board, and what shows how the session stands.

mod actions;
mod commands;
mod keys;
mod pace;
mod pad;
mod result_bar;
mod sounds;
mod standing_line;
mod status;
mod strip;

use std::cell::{Cell, OnceCell, RefCell};
use std::marker::PhantomData;
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gdk;
use mines_engine::recording::Hold;
use mines_engine::{Change, Status};
use shell::help::whats_this::explain;
use shell::i18n::gettext;
use shell::task::Job;
use shell::{Frame, GameWindow, GameWindowImpl, SoundPlayer, StatusLine, signals, toast, toolkit};

use crate::art::icons;
use crate::board::Board;
use crate::levels::LevelChooser;
use crate::model::{Assistant, Input, Model, Session, Update, Way};
use crate::widgets::StepBar;
use crate::words;
use pace::Pace;
use pad::Pad;
use result_bar::ResultBar;
use standing_line::StandingLine;
use strip::Strip;

/// A deal that takes longer than this shows that it is under way.
const PATIENCE: Duration = Duration::from_millis(150);

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "window.ui")]
    #[properties(wrapper_type = super::Window)]
    pub struct Window {
        #[property(get, set)]
        session: RefCell<Option<Session>>,
        #[property(get, set)]
        assistant: RefCell<Option<Assistant>>,
        // The states of the actions with these names.
        #[property(get = |it: &Self| it.obj().session().is_some_and(|it| it.paused()), set = |it: &Self, pause| it.obj().model().session.set_paused(pause))]
        pause: PhantomData<bool>,
        #[property(get, set)]
        odds: Cell<bool>,
        /// Whether the steps of a verdict need the room of the result's buttons.
        #[property(get, set)]
        explaining: Cell<bool>,
        #[property(name = "level", get = |it: &Self| it.obj().choice("level"), set = |it: &Self, new: &str| it.obj().choose("level", new))]
        #[property(name = "mode", get = |it: &Self| it.obj().choice("mode"), set = |it: &Self, new: &str| it.obj().choose("mode", new))]
        #[property(name = "difficulty", get = |it: &Self| it.obj().choice("difficulty"), set = |it: &Self, new: &str| it.obj().choose("difficulty", new))]
        choices: PhantomData<String>,
        pub(super) model: OnceCell<Model>,
        /// A toast whose button only makes sense during the present game.
        pub(super) offer: toast::Offer,
        pub(super) patience: Job,
        pub(super) sounds: SoundPlayer,
        #[template_child]
        pub(super) view: TemplateChild<toolkit::ToolbarView>,
        #[template_child]
        pub(super) way_label: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) level_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub(super) level_label: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub(super) undo_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) hint_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) strip: TemplateChild<Strip>,
        #[template_child]
        pub(super) scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub(super) board: TemplateChild<Board>,
        #[template_child]
        pub(super) pad_slot: TemplateChild<adw::Bin>,
        #[template_child]
        pub(super) resume: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) footer: TemplateChild<gtk::Overlay>,
        #[template_child]
        pub(super) words: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) status: TemplateChild<StatusLine>,
        #[template_child]
        pub(super) invitation: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) cancel_deal: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) result_slot: TemplateChild<adw::Bin>,
        #[template_child]
        pub(super) standing_slot: TemplateChild<adw::Bin>,
        #[template_child]
        pub(super) figures: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Window {
        const NAME: &str = "MinesWindow";
        type Type = super::Window;
        type ParentType = GameWindow;

        fn class_init(class: &mut Self::Class) {
            Board::ensure_type();
            StepBar::ensure_type();
            Pace::ensure_type();
            Strip::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
            shell::template::Functions::bind_template_callbacks(class);
            actions::install(class);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Window {
        fn constructed(&self) {
            self.parent_constructed();
            self.hint_button.set_child(Some(&icons::light_bulb()));
            self.scroller.set_direction(gtk::TextDirection::Ltr);
            explain(
                &*self.level_button,
                &gettext("Choose a level, and a way to play."),
            );
            explain(
                &*self.undo_button,
                &gettext(
                    "Takes back the last move, even a fatal one. The game is then not ranked.",
                ),
            );
            explain(
                &*self.hint_button,
                &gettext(
                    "A hint says where to look, then which cell is safe and why. The game is then not ranked.",
                ),
            );
            explain(
                &*self.board,
                &gettext(
                    "The minefield. A number tells how many of the eight cells around it hold a mine. Reveal every safe cell to win.",
                ),
            );
            shell::files::accept_drops(&*self.obj());
        }
    }

    impl WidgetImpl for Window {
        fn realize(&self) {
            self.parent_realize();
            if let Some(toplevel) = self.obj().surface().and_downcast::<gdk::Toplevel>() {
                signals::watch(&toplevel, "notify::state", &*self.obj(), |window| {
                    let toplevel = window.surface().and_downcast::<gdk::Toplevel>();
                    if toplevel.is_some_and(|it| it.state().intersects(toolkit::OUT_OF_SIGHT)) {
                        window.model().session.pause_if_running();
                    }
                });
            }
        }
    }

    impl WindowImpl for Window {}
    impl ApplicationWindowImpl for Window {}
    impl AdwApplicationWindowImpl for Window {}
    impl GameWindowImpl for Window {}
}

glib::wrapper! {
    pub struct Window(ObjectSubclass<imp::Window>)
        @extends GameWindow, adw::ApplicationWindow, gtk::ApplicationWindow, gtk::Window, gtk::Widget,
        @implements gio::ActionGroup, gio::ActionMap, gtk::Accessible, gtk::Buildable,
            gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

#[gtk::template_callbacks]
impl Window {
    pub fn new(application: &adw::Application, model: Model) -> Self {
        let window: Self = glib::Object::builder()
            .property("application", application)
            .build();
        let imp = window.imp();
        let Model {
            session,
            records,
            assistant,
            ..
        } = imp.model.get_or_init(|| model);
        let game = commands::game(
            window.title().unwrap_or_default().into(),
            session.setup().spec,
        );
        window
            .upcast_ref::<GameWindow>()
            .set_up(game, commands::primary_menu());
        imp.level_button.set_create_popup_func(|button| {
            if let Some(window) = button
                .root()
                .and_downcast::<Self>()
                .filter(|_| button.popover().is_none())
            {
                let chooser = LevelChooser::new(&window.model().session);
                window.frame().return_focus_after(&chooser);
                button.set_popover(Some(&chooser));
            }
        });
        window.set_session(session);
        window.set_assistant(assistant);
        window.bind_actions();
        window.connect_board();
        window.pause_when_covered();

        signals::watch(session, "notify::paused", &window, Self::notify_pause);
        assistant
            .bind_property("shows-odds", &window, "odds")
            .bidirectional()
            .build();
        for key in ["mode", "difficulty"] {
            shell::settings::watch(session.settings(), Some(key), &window, move |it, _| {
                it.notify(key)
            });
        }
        shell::settings::watch(
            session.settings(),
            Some("result-figures"),
            &*imp.footer,
            |footer, settings| {
                toolkit::set_css_class(footer, "with-figures", settings.boolean("result-figures"))
            },
        );
        session.watch(&window, Self::follow);
        signals::watch(records, "notify::streak", &window, Self::show_title);
        signals::watch_with(records, "notice", &window, |it, text: String| {
            toast::show_notice(it, &text)
        });
        window.board().follow(&assistant.walkthrough());
        signals::watch(
            &assistant.walkthrough(),
            "changed",
            &window,
            Self::arrange_words,
        );
        signals::watch(assistant, "odds-changed", &window, |window| {
            window
                .board()
                .set_odds(window.model().assistant.odds().clone());
        });
        window.show_game();
        window.show_status();
        glib::spawn_future_local(window.clone().invite_newcomer());
        window
    }

    pub fn model(&self) -> &Model {
        self.imp().model.get().expect("set by the constructor")
    }

    fn board(&self) -> &Board {
        &self.imp().board
    }

    fn frame(&self) -> &Frame {
        self.upcast_ref::<GameWindow>().frame()
    }

    fn connect_board(&self) {
        let (board, settings) = (self.board(), self.model().session.settings());
        for (key, property) in [("fit-window", "fit"), ("cell-size", "cell-size")] {
            settings.bind(key, board, property).no_sensitivity().build();
        }
        board.make_playable();
        signals::watch_with(board, "input", self, |window, input| {
            if let Input::Hold(hold) = input {
                window.imp().strip.set_tense(hold != Hold::Nothing);
            }
            window.model().session.input(input);
        });
        let window = self.downgrade();
        self.frame().connect_play(board, move |key| {
            window.upgrade().is_some_and(|it| it.play_key(key))
        });
    }

    fn pause_when_covered(&self) {
        let session = self.model().session.downgrade();
        toolkit::watch_covers(move || {
            let session = session.clone();
            // Widgets must not be hidden while GTK is showing others.
            glib::idle_add_local_full(glib::Priority::HIGH, move || {
                session.upgrade().inspect(Session::pause_if_running);
                glib::ControlFlow::Break
            });
        });
    }

    fn follow(&self, update: Update) {
        let (imp, session, board) = (self.imp(), &self.model().session, self.board());
        match update {
            Update::Started => {
                imp.offer.withdraw();
                self.show_game();
            }
            Update::LeftBehind => self.offer_left_game(),
            Update::Played(change) => {
                board.show_move();
                if session.settings().boolean("sounds") {
                    sounds::of(change, session.status()).inspect(|file| imp.sounds.play(file));
                }
                if matches!(change, Change::Opened(2..)) || session.over() {
                    board.fade();
                }
            }
            Update::Undone => board.show_move(),
            Update::Paused => self.focus_stage(),
            Update::Dealing => {
                let window = self.clone();
                return imp.patience.start(async move {
                    glib::timeout_future(PATIENCE).await;
                    window.show_status();
                });
            }
            Update::DealFailed(error) => status::deal_failure(error)
                .iter()
                .for_each(|it| toast::show(self, it)),
            Update::Unranked => {}
        }
        if session.over() && matches!(update, Update::Started | Update::Played(_)) {
            self.show_result();
        }
        self.show_status();
        status::announcement(session, update).inspect(|news| toolkit::announce(self, news));
    }

    fn show_game(&self) {
        let (imp, session) = (self.imp(), &self.model().session);
        imp.board
            .set_game(session.shared_game().clone(), session.setup().start);
        // Like the result, it is made when it first shows, which keeps it out of the time to start.
        if session.pocket() && imp.pad_slot.child().is_none() {
            let pad = glib::Object::builder::<shell::Yielding>()
                .property("child", glib::Object::new::<Pad>());
            imp.pad_slot.set_child(Some(&pad.build()));
        }
        self.focus_stage();
        self.show_title();
        self.notify_level();
    }

    fn show_title(&self) {
        let (level, subtitle) = status::title(&self.model().session, self.model().records.streak());
        self.imp().level_label.set_label(&level);
        self.imp().heading.set_subtitle(&subtitle);
        let way = Some(Way::of(&self.model().session.setup())).filter(|&it| it != Way::Classic);
        self.imp()
            .way_label
            .set_label(&way.map(words::short_way).unwrap_or_default());
    }

    fn show_status(&self) {
        let (imp, session) = (self.imp(), &self.model().session);
        imp.status.set_text(status::line(session));
        imp.cancel_deal.set_visible(session.first_deal());
        if session.status() != Status::Ready || session.first_deal() {
            imp.invitation.set_visible(false);
        }
        toolkit::set_css_class(&*imp.footer, "over", session.over());
        self.arrange_words();
    }

    /// A result is centred, but steps start at the top, where their buttons keep their place.
    fn arrange_words(&self) {
        let (imp, model) = (self.imp(), self.model());
        let has_steps = model.assistant.walkthrough().index() > 0;
        self.set_explaining(has_steps && imp.view.is_compact());
        imp.words.set_valign(if model.session.over() && !has_steps {
            gtk::Align::Center
        } else {
            gtk::Align::Start
        });
    }

    fn show_result(&self) {
        let (imp, Model { session, world, .. }) = (self.imp(), self.model());
        // What was on offer belongs to the time before this result.
        imp.offer.withdraw();
        if imp.result_slot.child().is_none() {
            let bar = ResultBar::new(session, self.frame());
            imp.view
                .bind_property("low", &bar, "upright")
                .sync_create()
                .build();
            bar.bind_property("line", &*imp.figures, "label").build();
            let settings = session.settings();
            settings
                .bind("result-figures", &*imp.figures, "visible")
                .get_only()
                .build();
            let about = gettext(
                "The figures of this game. 3BV is the fewest clicks that clear the board without flags; efficiency compares it with your clicks.",
            );
            explain(&*imp.figures, &about);
            imp.result_slot.set_child(Some(&bar));
            imp.standing_slot.set_child(Some(&StandingLine::new(world)));
        }
        imp.result_slot
            .child()
            .and_downcast::<ResultBar>()
            .inspect(|bar| bar.count_figures(session));
        imp.standing_slot
            .child()
            .and_downcast()
            .inspect(StandingLine::update);
    }

    #[template_callback]
    fn give_hint(&self) {
        let cursor = (self.board().is_cursor_shown() || self.model().session.pocket())
            .then(|| self.board().cursor_cell());
        self.model().assistant.next_step(cursor);
    }

    /// A paused board is invisible, which hides it from screen readers too.
    fn focus_stage(&self) {
        self.board().let_go();
        match self.model().session.paused() {
            true => toolkit::focus_behind_dialogs(&*self.imp().resume),
            false => toolkit::focus_behind_dialogs(self.board()),
        }
    }

    #[template_callback]
    fn follow_focus(&self) {
        let session = &self.model().session;
        if !self.is_active() {
            self.board().let_go();
            if session.settings().boolean("pause-unfocused") {
                session.pause_if_running();
            }
        }
    }
}
