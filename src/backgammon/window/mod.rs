//! The main window: the board, and what shows how the session stands.

mod actions;
mod card;
mod choice_button;
mod commands;
mod controls;
mod effects;
mod match_form;
mod panel;
mod questions;
mod score_card;

use std::cell::{Cell, OnceCell};
use std::marker::PhantomData;
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::{Entry, Event};
use gtk::gdk::{Key, ModifierType};
use shell::help::whats_this::explain;
use shell::i18n::gettext;
use shell::shortcuts::Shortcut;
use shell::toolkit::{self, ToolbarView};
use shell::{GameWindow, GameWindowImpl, SoundPlayer, signals, toast};

use crate::board::Board;
use crate::model::customise::Refusal;
use crate::model::network::News;
use crate::model::{MatchState, Model, Opponent, Update};
use crate::widgets;
use controls::Controls;
use panel::Panel;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "window.ui")]
    #[properties(wrapper_type = super::Window)]
    pub struct Window {
        // The states of the actions with these names.
        #[property(name = "opponent", get = |it: &Self| it.obj().choice("opponent"), set = |it: &Self, new: &str| it.obj().choose("opponent", new))]
        #[property(name = "level", get = |it: &Self| it.obj().choice("level"), set = |it: &Self, new: &str| it.obj().choose("level", new))]
        #[property(name = "style", get = |it: &Self| it.obj().choice("style"), set = |it: &Self, new: &str| it.obj().choose("style", new))]
        choices: PhantomData<String>,
        pub(super) model: OnceCell<Model>,
        pub(super) undo: toast::Offer,
        /// Whether the player has moved in the match on the table, or has asked for it back.
        pub(super) is_taken_up: Cell<bool>,
        pub(super) sounds: SoundPlayer,
        #[template_child]
        pub(super) view: TemplateChild<ToolbarView>,
        #[template_child]
        pub(super) opponent_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub(super) grid: TemplateChild<gtk::Grid>,
        #[template_child]
        pub(super) board: TemplateChild<Board>,
        #[template_child]
        pub(super) controls: TemplateChild<Controls>,
        #[template_child]
        pub(super) side: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) panel: TemplateChild<Panel>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Window {
        const NAME: &str = "BackgammonWindow";
        type Type = super::Window;
        type ParentType = GameWindow;

        fn class_init(class: &mut Self::Class) {
            Board::ensure_type();
            Controls::ensure_type();
            Panel::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
            actions::install(class);
            class.add_binding(Key::Escape, ModifierType::empty(), |window| {
                window.model().seat.cancel();
                glib::Propagation::Proceed
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Window {}
    impl WidgetImpl for Window {}

    impl WindowImpl for Window {
        fn close_request(&self) -> glib::Propagation {
            let (window, session) = (self.obj().clone(), self.obj().model().session.clone());
            if !session.is_awaited_remotely() || window.model().network.can_resume() {
                return self.parent_close_request();
            }
            glib::spawn_future_local(async move {
                if widgets::confirm_leaving(&window, &session).await {
                    toolkit::close_with_dialogs(window.upcast_ref());
                }
            });
            glib::Propagation::Stop
        }
    }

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
        let model = imp.model.get_or_init(|| model);
        let frame = window
            .upcast_ref::<GameWindow>()
            .set_up(commands::game(), commands::primary_menu());
        frame.set_menu(&imp.opponent_button, commands::opponent_menu());
        let weak = window.downgrade();
        frame.connect_play(&*imp.board, move |key| {
            weak.upgrade().is_some_and(|window| window.press(key.name))
        });
        signals::watch_with(&*imp.board, "input", &model.seat, crate::model::Seat::point);
        explain(
            &*imp.board,
            &gettext(
                "Click the board to roll. Click a checker to move it, or drag it. Click the dice to swap them or to end your turn, and the cube to double.",
            ),
        );
        window.bind_actions();
        window.watch(model);
        imp.board.grab_focus();
        window
    }

    pub fn model(&self) -> &Model {
        self.imp().model.get().expect("set by the constructor")
    }

    /// A copy of the match as it stands.
    fn state(&self) -> MatchState {
        self.model().session.state().clone()
    }

    /// Says whether the play key was used.
    fn press(&self, key: &str) -> bool {
        let Model { seat, course, .. } = self.model();
        if course.onward().is_some() {
            course.next();
            return true;
        }
        seat.press(key, self.imp().board.cursor_spot().is_some())
    }

    fn watch(&self, model: &Model) {
        model.session.watch(self, Self::follow);
        model
            .commentator
            .bind_property("remark", &*self.imp().panel, "remark")
            .build();
        signals::watch(&model.seat, "changed", self, Self::refresh);
        signals::watch_with(&model.seat, "speak", self, |it, text: String| {
            toolkit::announce(it, &text)
        });
        signals::watch(&model.automatic, "changed", self, Self::refresh);
        signals::watch(&model.welcome, "notify::asks-name", self, Self::refresh);
        signals::watch_with(&model.records, "notice", self, |it, text: String| {
            toast::show_notice(it, &text)
        });
        signals::watch_with(&model.records, "write-failed", self, |it, text: String| {
            toast::show(it, &text)
        });
        signals::watch_with(&model.network, "news", self, Self::tell_news);
        signals::watch(&model.network, "notify::connected", self, Self::refresh);
        signals::watch(
            &model.custom_files,
            "keys-changed",
            self,
            Self::use_key_file,
        );
        signals::watch(&model.custom_files, "messages-changed", self, Self::refresh);
        signals::watch_with(
            &model.custom_files,
            "refused",
            self,
            |window, refusal: Refusal| {
                toolkit::show_error(window, &refusal.heading, &refusal.cause);
            },
        );
        shell::settings::watch(model.session.settings(), None, self, |window, _| {
            ["opponent", "level", "style"]
                .iter()
                .for_each(|name| window.notify(name));
            window.refresh();
        });
    }

    fn follow(&self, update: Update) {
        self.refresh();
        match update {
            Update::Played { before, entries } => {
                if entries.iter().any(|it| self.is_own_play(it)) {
                    self.imp().is_taken_up.set(true);
                }
                self.show_effects(&before, &entries);
                self.narrate(&entries);
            }
            Update::Replaced(old) => {
                self.notify_opponent();
                self.narrate(&[]);
                self.offer_back(old);
            }
            Update::OpponentChanged => self.notify_opponent(),
            Update::Amended | Update::DiceWanted(_) => {}
        }
    }

    fn refresh(&self) {
        let (imp, model) = (self.imp(), self.model());
        imp.board.set_scene(model.scene());
        imp.controls.update(model);
        imp.panel.update(model);
        let opponent = match model.session.state().opponent() {
            Opponent::Computer => model.session.settings().level_title(),
            _ => gettext("Two Players"),
        };
        if imp.opponent_button.label().as_deref() != Some(&opponent) {
            imp.opponent_button.set_label(&opponent);
        }
    }

    /// The panel is beside the board or below it. On a phone on its side, so are the controls.
    #[template_callback]
    fn arrange(&self) {
        let imp = self.imp();
        let places = match (imp.view.narrow(), imp.view.low()) {
            (true, _) => [(0, 0, 1), (0, 1, 1), (0, 2, 1)],
            (_, true) => [(0, 0, 2), (1, 1, 1), (1, 0, 1)],
            _ => [(0, 0, 1), (0, 1, 1), (1, 0, 2)],
        };
        let parts: [&gtk::Widget; 3] = [
            imp.board.upcast_ref(),
            imp.controls.upcast_ref(),
            imp.side.upcast_ref(),
        ];
        let layout = imp.grid.layout_manager().expect("a grid has a layout");
        for (part, (column, row, span)) in parts.into_iter().zip(places) {
            layout.layout_child(part).set_properties(&[
                ("column", &column),
                ("row", &row),
                ("row-span", &span),
            ]);
        }
        imp.controls.set_upright(imp.view.is_compact());
        imp.panel.set_cramped(imp.view.is_compact());
        imp.controls.set_hexpand(!imp.view.low());
    }

    fn is_own_play(&self, entry: &Entry) -> bool {
        matches!(entry.event, Event::Played { .. })
            && self.model().session.state().is_local(entry.side)
    }

    /// A match that had begun can be had back from a toast.
    fn offer_back(&self, old: Rc<MatchState>) {
        let text = match old.play().winner() {
            _ if !old.has_begun() => return,
            // Pasting or opening twice must not cost the match that the first time put away.
            _ if !self.imp().is_taken_up.take() && self.imp().undo.is_open() => return,
            Some(_) => gettext("The finished match was put away"),
            None => gettext("The game in progress was put away"),
        };
        let window = self.downgrade();
        self.imp()
            .undo
            .show(self, &text, &gettext("_Undo"), move |accepted| {
                if let Some(window) = window.upgrade().filter(|_| accepted) {
                    widgets::replace_match(
                        &window,
                        &window.model().session,
                        Rc::unwrap_or_clone(old),
                    );
                    window.imp().is_taken_up.set(true);
                }
            });
    }

    fn tell_news(&self, news: News) {
        match news {
            News::Remark(text) => toast::show(self, &text),
            News::Stranded(text) => toast::show_notice(self, &text),
            News::BrokenOff(why) => {
                let kept = gettext(
                    "The match so far stays on the board, where you can save it or play on.",
                );
                toolkit::show_error(
                    self,
                    &gettext("The Network Game Has Ended"),
                    &format!("{why}\n\n{kept}"),
                );
            }
            News::Started | News::TurnedAway(_) | News::Failed(_) => {}
        }
    }

    /// The file gives a command its single key, and leaves it the likes of Ctrl+Z and F1.
    fn use_key_file(&self) {
        let keymap = self.upcast_ref::<GameWindow>().frame().keymap();
        let is_single = |key| (' '..='~').any(|it| Shortcut::for_character(it) == key);
        keymap.set_overrides(self.model().custom_files.keys().into_iter().map(
            |(command, character)| {
                let mut keys = keymap.default_keys(command);
                keys.retain(|key| !is_single(*key));
                keys.push(Shortcut::for_character(character));
                (command, keys)
            },
        ));
    }
}
