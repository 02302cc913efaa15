//! The place where a window's toasts show.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::{Orientation, pango};

/// What a toast needs beside its title: margins, padding and the button that closes it.
const SURROUND: i32 = 92;
/// With less room than this for its text, a toast has its button below the text.
const LEAST_TEXT: i32 = 150;
/// Text never wraps tighter than this.
const NARROWEST_TEXT: i32 = 100;
const SPACING: i32 = 6;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Shelf {
        pub overlay: adw::ToastOverlay,
        /// In a window too low for the whole toast, it scrolls.
        scroller: gtk::ScrolledWindow,
        /// Those of the toast on show, and of the ones that wait.
        pub titles: RefCell<Vec<glib::WeakRef<gtk::Box>>>,
        fitted: Cell<i32>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Shelf {
        const NAME: &str = "ParlourToastShelf";
        type Type = super::Shelf;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("toastshelf");
        }
    }

    impl ObjectImpl for Shelf {
        fn constructed(&self) {
            self.parent_constructed();
            self.scroller
                .set_policy(gtk::PolicyType::Never, gtk::PolicyType::External);
            self.scroller.set_focusable(false);
            let viewport = gtk::Viewport::builder()
                .child(&self.overlay)
                .vscroll_policy(gtk::ScrollablePolicy::Natural);
            self.scroller.set_child(Some(&viewport.build()));
            self.scroller.set_parent(&*self.obj());
            self.obj().set_hexpand(false);
            self.obj().set_vexpand(false);
        }

        fn dispose(&self) {
            self.scroller.unparent();
        }
    }

    impl WidgetImpl for Shelf {
        fn focus(&self, direction: gtk::DirectionType) -> bool {
            crate::toolkit::focus_within(&self.scroller, direction)
        }

        fn measure(&self, axis: Orientation, _: i32) -> (i32, i32, i32, i32) {
            self.scroller.measure(axis, -1);
            let length = match axis {
                Orientation::Horizontal => 0,
                _ => self.overlay.measure(axis, -1).1,
            };
            (0, length, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let wanted = self.overlay.measure(Orientation::Horizontal, -1).1;
            self.scroller.allocate(width.max(wanted), height, -1, None);
            if self.fitted.replace(width) != width && !self.titles.borrow().is_empty() {
                // Widgets must not change while they are being laid out.
                let shelf = self.obj().clone();
                glib::idle_add_local_once(move || shelf.fit());
            }
        }
    }
}

glib::wrapper! {
    /// Lies over nothing: it is as high as its toast, and takes no room without
    /// one. Put it where that moves no board.
    pub struct Shelf(ObjectSubclass<imp::Shelf>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Default for Shelf {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl Shelf {
    pub(super) fn add(&self, toast: adw::Toast) {
        if let Some(title) = toast.custom_title().and_downcast::<gtk::Box>() {
            title.set_spacing(SPACING);
            if let Some(button) = take_button(&toast) {
                title.append(&button);
            }
            self.imp().titles.borrow_mut().push(title.downgrade());
            self.fit();
        }
        self.imp().overlay.add_toast(toast);
    }

    /// libadwaita gives a toast the height of its natural width, however little room there is.
    fn fit(&self) {
        let mut titles = self.imp().titles.borrow_mut();
        titles.retain(|title| title.upgrade().is_some());
        for title in titles.iter().filter_map(glib::WeakRef::upgrade) {
            fit(&title, self.width() - SURROUND);
        }
    }
}

/// The toast's button, as a part of its title, where it can go below the text.
fn take_button(toast: &adw::Toast) -> Option<gtk::Button> {
    let button = gtk::Button::with_mnemonic(&toast.button_label()?);
    toast.set_button_label(None);
    button.set_focus_on_click(false);
    button.set_halign(gtk::Align::Start);
    button.set_valign(gtk::Align::Center);
    button.connect_clicked(glib::clone!(
        #[weak]
        toast,
        move |button| {
            button.set_sensitive(false);
            toast.emit_by_name::<()>("button-clicked", &[]);
            toast.dismiss();
        }
    ));
    Some(button)
}

fn fit(title: &gtk::Box, room: i32) {
    let Some(label) = title.first_child().and_downcast::<gtk::Label>() else {
        return;
    };
    let button = label.next_sibling();
    let beside = room - button.map_or(0, |it| it.measure(Orientation::Horizontal, -1).1 + SPACING);
    let (orientation, room) = match beside {
        LEAST_TEXT.. => (Orientation::Horizontal, beside),
        _ => (Orientation::Vertical, room.max(NARROWEST_TEXT)),
    };
    let metrics = label.pango_context().metrics(None, None);
    let char_width = metrics
        .approximate_char_width()
        .max(metrics.approximate_digit_width());
    title.set_orientation(orientation);
    label.set_max_width_chars(room * pango::SCALE / char_width.max(1));
}
