//! The frame of every window but a game's main one.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gdk;

use crate::toolkit;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct SecondaryWindow {
        pub header_bar: adw::HeaderBar,
        pub toasts: adw::ToastOverlay,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for SecondaryWindow {
        const NAME: &str = "ParlourSecondaryWindow";
        type Type = super::SecondaryWindow;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            let control = gdk::ModifierType::CONTROL_MASK;
            class.add_binding_action(gdk::Key::Escape, gdk::ModifierType::empty(), "window.close");
            class.add_binding_action(gdk::Key::w, control, "window.close");
            class.add_binding(gdk::Key::q, control, |window| {
                window.quit();
                glib::Propagation::Stop
            });
        }
    }

    impl ObjectImpl for SecondaryWindow {
        fn constructed(&self) {
            self.parent_constructed();
            let window = self.obj();
            let view = toolkit::toolbar_view(&[self.header_bar.upcast_ref()], &self.toasts);
            window.set_content(Some(&view));
            window.set_size_request(toolkit::MIN_WIDTH, toolkit::MIN_HEIGHT);
        }
    }

    impl WidgetImpl for SecondaryWindow {}
    impl WindowImpl for SecondaryWindow {}
    impl AdwWindowImpl for SecondaryWindow {}
}

glib::wrapper! {
    /// A window with a header bar and toasts, which Escape closes. Use it as it
    /// is, or subclass it with [`SecondaryWindowImpl`].
    pub struct SecondaryWindow(ObjectSubclass<imp::SecondaryWindow>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

impl SecondaryWindow {
    /// A window above the one that holds `parent`. It is not modal; set its
    /// body, then `present` it.
    pub fn new(parent: &impl IsA<gtk::Widget>, title: &str, width: i32, height: i32) -> Self {
        let window: Self = glib::Object::new();
        window.set_up(parent, title, width, height);
        window
    }

    /// What [`Self::new`] does, for a subclass.
    pub fn set_up(&self, parent: &impl IsA<gtk::Widget>, title: &str, width: i32, height: i32) {
        toolkit::tie(self, toolkit::window_of(parent).as_ref());
        self.set_title(Some(title));
        self.set_default_size(width, height);
    }

    /// Raises the open window that goes by `name`, or else shows the one that
    /// `build` makes.
    pub fn present_unique(name: &str, build: impl FnOnce() -> Self) -> Self {
        let open = gtk::Window::list_toplevels()
            .into_iter()
            .find(|window| window.is_visible() && window.widget_name() == name);
        let window = open.and_downcast().unwrap_or_else(build);
        window.set_widget_name(name);
        window.present();
        window
    }

    /// Puts the whole window, header bar included, under a [`toolkit::breakpoint`].
    pub fn on_narrow(&self, width: i32, changed: impl Fn(bool) + 'static) {
        if let Some(content) = self.content() {
            self.set_content(gtk::Widget::NONE);
            self.set_content(Some(&toolkit::breakpoint(&content, width, changed)));
        }
    }

    /// The header bar, to pack buttons into.
    pub fn header_bar(&self) -> &adw::HeaderBar {
        &self.imp().header_bar
    }

    /// Sets what is below the header bar.
    pub fn set_body(&self, body: &impl IsA<gtk::Widget>) {
        self.imp().toasts.set_child(Some(body));
    }

    /// Gives `widget` the focus when the window opens. With the focus set any
    /// sooner, GTK 4.8 never tells a screen reader that this is a window.
    pub fn focus_first(&self, widget: &impl IsA<gtk::Widget>) {
        let widget = widget.as_ref().downgrade();
        self.connect_map(move |window| GtkWindowExt::set_focus(window, widget.upgrade().as_ref()));
    }

    /// Closes this window and those under it, down to the main one. Any may refuse.
    fn quit(&self) {
        let windows =
            std::iter::successors(Some(self.clone().upcast()), gtk::Window::transient_for);
        for window in windows.collect::<Vec<_>>() {
            window.close();
            if window.is_visible() {
                break;
            }
        }
    }
}

/// Lets a widget have [`SecondaryWindow`] as its `ParentType`.
pub trait SecondaryWindowImpl: AdwWindowImpl {}

// SAFETY: the class adds no virtual methods, so the parent's set-up is all there is to do.
unsafe impl<T: SecondaryWindowImpl> IsSubclassable<T> for SecondaryWindow {}
