//! Dialogs. They lie inside their window, as a bottom sheet on a phone. Before
//! libadwaita 1.5 each is a modal window.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::subclass::Signal;
use gtk::gdk::{Key, ModifierType};

#[cfg(feature = "modern")]
type Host = adw::Dialog;
#[cfg(not(feature = "modern"))]
type Host = crate::SecondaryWindow;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Dialog)]
    pub struct Dialog {
        #[property(get, set)]
        title: RefCell<String>,
        #[property(get, set)]
        content_width: Cell<i32>,
        /// Without one, the dialog is as high as its content.
        #[property(get, set)]
        content_height: Cell<i32>,
        pub(super) host: glib::WeakRef<Host>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Dialog {
        const NAME: &str = "ParlourDialog";
        type Type = super::Dialog;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.install_action("dialog.close", None, |dialog, _, _| dialog.close());
            class.add_binding_action(Key::w, ModifierType::CONTROL_MASK, "dialog.close");
            class.add_binding(Key::F10, ModifierType::empty(), |dialog| {
                let menu = crate::toolkit::descendants::<gtk::MenuButton>(dialog)
                    .find(WidgetExt::is_mapped);
                menu.inspect(gtk::MenuButton::popup).is_some().into()
            });
            #[cfg(feature = "modern")]
            class.add_binding_action(Key::q, ModifierType::CONTROL_MASK, "win.quit");
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Dialog {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 1]> =
                LazyLock::new(|| [Signal::builder("closed").build()]);
            &*SIGNALS
        }
    }

    impl WidgetImpl for Dialog {}
    impl BinImpl for Dialog {}
}

glib::wrapper! {
    /// The parent class of dialogs, whose child is a [`super::ToolbarView`]. It emits `closed`.
    pub struct Dialog(ObjectSubclass<imp::Dialog>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Dialog {
    /// Shows the dialog over the window that holds `parent`, in place of any other of its class.
    pub fn present(&self, parent: &impl IsA<gtk::Widget>) {
        let mut open = Self::all_open().into_iter();
        open.find(|other| other.type_() == self.type_())
            .inspect(Self::close);
        let height = Some(self.content_height()).filter(|&height| height > 0);
        self.imp()
            .host
            .set(Some(&self.show_host(parent.as_ref(), height.unwrap_or(-1))));
    }

    /// Closes the dialog, as Escape does.
    pub fn close(&self) {
        if let Some(host) = self.imp().host.upgrade() {
            host.close();
        } else if let Some(window) = self.root().and_downcast::<adw::Window>()
            && window.content().as_ref() == Some(self.upcast_ref())
        {
            window.close();
        }
    }

    /// The open dialogs, the one in front last.
    pub fn all_open() -> Vec<Self> {
        let windows = gtk::Window::toplevels();
        let windows = windows.iter::<gtk::Widget>().flatten();
        let dialogs = windows.flat_map(|window| super::descendants::<Self>(&window));
        dialogs
            .filter(|it| it.imp().host.upgrade().is_some())
            .collect()
    }

    fn on_closed(&self) -> impl Fn(&Host) + use<> {
        let dialog = self.downgrade();
        move |_| {
            if let Some(dialog) = dialog.upgrade() {
                dialog.imp().host.set(None);
                dialog.emit_by_name::<()>("closed", &[]);
            }
        }
    }

    #[cfg(feature = "modern")]
    fn show_host(&self, parent: &gtk::Widget, height: i32) -> Host {
        let host = Host::builder()
            .child(self)
            .title(self.title())
            .content_width(self.content_width())
            .content_height(height)
            .build();
        host.connect_closed(self.on_closed());
        present_dialog(&host, parent, self.child().as_ref());
        host
    }

    #[cfg(not(feature = "modern"))]
    fn show_host(&self, parent: &gtk::Widget, height: i32) -> Host {
        let host: Host = glib::Object::new();
        host.set_content(Some(self));
        host.set_title(Some(&self.title()));
        host.set_default_size(self.content_width(), height);
        host.set_modal(true);
        host.connect_unrealize(self.on_closed());
        host.present_above(parent);
        host
    }
}

/// Lets a widget have [`Dialog`] as its `ParentType`.
pub trait DialogImpl: BinImpl {}

// SAFETY: the class adds no virtual methods, so the parent's set-up is all there is to do.
unsafe impl<T: DialogImpl> IsSubclassable<T> for Dialog {}

/// Shows `dialog` over `parent`, with the focus at or in `focus` if that is given.
#[cfg(feature = "modern")]
pub(super) fn present_dialog(
    dialog: &adw::Dialog,
    parent: &gtk::Widget,
    focus: Option<&gtk::Widget>,
) {
    // Without animations, libadwaita 1.9 would free it in the middle of closing. It has to go
    // before any timer runs, though: after a turn of the wheel GTK has one that needs a window.
    dialog.connect_closed(|dialog| {
        let dialog = dialog.clone();
        glib::MainContext::default()
            .spawn_local_with_priority(glib::Priority::HIGH, async move { drop(dialog) });
    });
    dialog.present(Some(parent));
    if let Some(focus) = focus {
        super::announce::focus_when_shown(focus);
        super::announce::announce_title(dialog);
    }
}

/// Closes `window`, where a plain request would close only its front dialog. Says whether it went.
pub fn close_with_dialogs(window: &gtk::Window) -> bool {
    #[cfg(feature = "modern")]
    for dialog in super::descendants::<adw::Dialog>(window)
        .collect::<Vec<_>>()
        .iter()
        .rev()
    {
        dialog.force_close();
    }
    window.close();
    !window.is_visible()
}

/// Whether a dialog inside `window` covers its content.
pub(crate) fn has_dialog(window: &gtk::Window) -> bool {
    window.has_property("visible-dialog")
        && window
            .property::<Option<glib::Object>>("visible-dialog")
            .is_some()
}

/// Whether `widget` is such a dialog.
pub(crate) fn is_dialog(widget: &gtk::Widget) -> bool {
    glib::Type::from_name("AdwDialog").is_some_and(|dialog| widget.type_().is_a(dialog))
}

/// Calls `shown` whenever a dialog or window of this program comes up over another.
pub fn watch_covers(shown: impl Fn() + 'static) {
    type Watcher = Box<dyn Fn()>;
    thread_local! {
        static WATCHERS: RefCell<Vec<Watcher>> = const { RefCell::new(Vec::new()) };
    }
    if WATCHERS.with_borrow(Vec::is_empty) {
        crate::signals::watch_all::<gtk::Widget>("map", |widget| {
            let below = widget.downcast_ref().and_then(gtk::Window::transient_for);
            if below.is_some() || is_dialog(widget) {
                WATCHERS.with_borrow(|all| all.iter().for_each(|shown| shown()));
            }
        });
    }
    WATCHERS.with_borrow_mut(|all| all.push(Box::new(shown)));
}

/// Closes all dialogs, and raises `window`.
pub fn uncover(window: &gtk::Window) {
    Dialog::all_open().iter().rev().for_each(Dialog::close);
    window.present();
}

/// Gives `widget` the focus: now, or else when the dialogs that cover it have closed.
pub fn focus_behind_dialogs(widget: &impl IsA<gtk::Widget>) {
    let widget = widget.as_ref().clone();
    match super::window_of(&widget).filter(has_dialog) {
        None => _ = widget.grab_focus(),
        Some(window) => {
            glib::spawn_future_local(async move {
                while has_dialog(&window) {
                    crate::signals::next(&window, "notify::visible-dialog").await;
                }
                widget.is_mapped().then(|| widget.grab_focus());
            });
        }
    }
}
