//! Room for text whose length nobody knows beforehand.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::Orientation;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Yielding)]
    pub struct Yielding {
        #[property(get, construct_only)]
        child: glib::WeakRef<gtk::Widget>,
        scroller: gtk::ScrolledWindow,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Yielding {
        const NAME: &str = "ParlourYielding";
        type Type = super::Yielding;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("yielding");
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Yielding {
        fn constructed(&self) {
            self.parent_constructed();
            let viewport = gtk::Viewport::builder().scroll_to_focus(true).build();
            viewport.set_child(self.child.upgrade().as_ref());
            self.scroller.set_child(Some(&viewport));
            self.scroller.set_focusable(false);
            self.obj().set_hexpand(false);
            self.obj().set_vexpand(false);
            self.scroller.set_parent(&*self.obj());
        }

        fn dispose(&self) {
            self.scroller.unparent();
        }
    }

    impl WidgetImpl for Yielding {
        fn focus(&self, direction: gtk::DirectionType) -> bool {
            crate::toolkit::focus_within(&self.scroller, direction)
        }

        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::HeightForWidth
        }

        fn measure(&self, axis: Orientation, width: i32) -> (i32, i32, i32, i32) {
            let least = self.scroller.measure(axis, -1).0;
            let wanted = self.child.upgrade().map_or(0, |content| {
                let narrowest = content.measure(Orientation::Horizontal, -1).0;
                match axis {
                    // A longer text must not take room from the board beside it.
                    Orientation::Horizontal => 0,
                    _ if width < 0 => content.measure(axis, -1).1,
                    _ => content.measure(axis, width.max(narrowest)).1,
                }
            });
            (least, wanted.max(least), -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            self.scroller.allocate(width, height, -1, None);
        }
    }
}

glib::wrapper! {
    /// Asks for the height that its content needs, and scrolls when it gets less.
    /// Wrapped text in it can therefore never push anything out of the window.
    pub struct Yielding(ObjectSubclass<imp::Yielding>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}
