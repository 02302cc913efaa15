//! The parent class of a game's main window.

use std::cell::{Cell, OnceCell};

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::{Frame, Game, Menu, standard};
use crate::{StatusLine, actions, toolkit};

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::GameWindow)]
    pub struct GameWindow {
        /// Whether the menubar stands in for the primary menu.
        #[property(get, set)]
        menubar_shown: Cell<bool>,
        pub(super) frame: OnceCell<Frame>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for GameWindow {
        const NAME: &str = "ParlourGameWindow";
        type Type = super::GameWindow;
        type ParentType = adw::ApplicationWindow;

        fn class_init(class: &mut Self::Class) {
            class.install_property_action("win.show-menubar", "menubar-shown");
            for name in standard::ACTIONS {
                class.install_action(name, None, |window, name, _| {
                    standard::run(window.frame(), name)
                });
            }
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for GameWindow {
        fn constructed(&self) {
            self.parent_constructed();
            let window = self.obj();
            // SAFETY: the class of the window, whichever subclass that is, begins with this one.
            let class = unsafe {
                &*std::ptr::from_ref(window.class()).cast::<<Self as ObjectSubclass>::Class>()
            };
            actions::publish(window.upcast_ref(), class.query_action());
        }
    }

    impl WidgetImpl for GameWindow {}
    impl WindowImpl for GameWindow {}
    impl ApplicationWindowImpl for GameWindow {}
    impl AdwApplicationWindowImpl for GameWindow {}
}

glib::wrapper! {
    /// Has the actions that both games share. Its content is a [`toolkit::ToolbarView`],
    /// with a `primary` menu button in the header bar.
    pub struct GameWindow(ObjectSubclass<imp::GameWindow>)
        @extends adw::ApplicationWindow, gtk::ApplicationWindow, gtk::Window, gtk::Widget,
        @implements gio::ActionGroup, gio::ActionMap, gtk::Accessible, gtk::Buildable,
            gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl GameWindow {
    /// Adds the menus and the keys, from a subclass's `constructed`. `primary` is the game's
    /// part of the primary menu, at most eight items; `game` has those of the menubar.
    pub fn set_up(&self, game: Game, primary: Menu) -> &Frame {
        let view = self
            .content()
            .and_downcast()
            .expect("the template has a toolbar view");
        let frame = self
            .imp()
            .frame
            .get_or_init(|| Frame::new(self.upcast_ref(), &view, game, primary));
        let shown = frame
            .menubar()
            .bind_property("visible", self, "menubar-shown");
        shown.bidirectional().sync_create().build();
        if let Some(status) = toolkit::descendants::<StatusLine>(&view).next() {
            toolkit::introduce(self.upcast_ref(), move || status.text());
        }
        frame
    }

    /// What [`Self::set_up`] made.
    pub fn frame(&self) -> &Frame {
        self.imp().frame.get().expect("the window is set up")
    }
}

/// Lets a widget have [`GameWindow`] as its `ParentType`.
pub trait GameWindowImpl: AdwApplicationWindowImpl {}

// SAFETY: the class adds no virtual methods, so the parent's set-up is all there is to do.
unsafe impl<T: GameWindowImpl> IsSubclassable<T> for GameWindow {}
