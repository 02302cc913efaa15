//! A window above the main one, for what one works in for long. All else is a [`crate::Dialog`].

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gdk::{Key, ModifierType};

use crate::toolkit::{self, ToolbarView};

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct SecondaryWindow {
        /// The header bar and the body of a window that has no template.
        pub(crate) parts: std::cell::OnceCell<(adw::HeaderBar, adw::Bin)>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for SecondaryWindow {
        const NAME: &str = "ParlourSecondaryWindow";
        type Type = super::SecondaryWindow;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            let control = ModifierType::CONTROL_MASK;
            class.add_binding_action(Key::Escape, ModifierType::empty(), "window.close");
            class.add_binding_action(Key::w, control, "window.close");
            class.add_binding(Key::q, control, |window| {
                window.quit();
                glib::Propagation::Stop
            });
        }
    }

    impl ObjectImpl for SecondaryWindow {
        fn constructed(&self) {
            self.parent_constructed();
            self.obj()
                .set_size_request(toolkit::MIN_WIDTH, toolkit::MIN_HEIGHT);
        }
    }

    impl WidgetImpl for SecondaryWindow {
        fn map(&self) {
            self.parent_map();
            // Any sooner, and GTK 4.8 never tells a screen reader that this is a window.
            toolkit::descendants::<ToolbarView>(&*self.obj())
                .next()
                .map(|view| view.grab_focus());
        }
    }

    impl WindowImpl for SecondaryWindow {}
    impl AdwWindowImpl for SecondaryWindow {}
}

glib::wrapper! {
    /// The parent class of such windows, whose content is a [`ToolbarView`]. Escape closes it.
    pub struct SecondaryWindow(ObjectSubclass<imp::SecondaryWindow>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

impl SecondaryWindow {
    /// Shows the window above the one that holds `parent`, with the main window's actions.
    pub fn present_above(&self, parent: &impl IsA<gtk::Widget>) {
        toolkit::tie(self, toolkit::window_of(parent).as_ref());
        let main = self.stack().pop().and_downcast::<gtk::ApplicationWindow>();
        self.insert_action_group("win", main.as_ref());
        // A modal window, as dialogs are before libadwaita 1.5, would take this one's input.
        let mut windows = gtk::Window::list_toplevels()
            .into_iter()
            .flat_map(Cast::downcast::<gtk::Window>);
        if windows.any(|it| it.is_modal() && it.is_visible()) {
            self.set_modal(true);
        }
        self.present();
    }

    /// This window and those under it, down to the main one.
    fn stack(&self) -> Vec<gtk::Window> {
        std::iter::successors(Some(self.clone().upcast()), gtk::Window::transient_for).collect()
    }

    /// Any of the windows may refuse.
    fn quit(&self) {
        self.stack().iter().all(toolkit::close_with_dialogs);
    }
}

/// Lets a widget have [`SecondaryWindow`] as its `ParentType`.
pub trait SecondaryWindowImpl: AdwWindowImpl {}

// SAFETY: the class adds no virtual methods, so the parent's set-up is all there is to do.
unsafe impl<T: SecondaryWindowImpl> IsSubclassable<T> for SecondaryWindow {}
