//! What every window and dialog holds: a header bar, the content, and a place for toasts.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::breakpoint::{self, Shape};

#[cfg(feature = "modern")]
type Column = adw::ToolbarView;
#[cfg(not(feature = "modern"))]
type Column = gtk::Box;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::ToolbarView)]
    pub struct ToolbarView {
        #[property(get, set = Self::set_header_bar)]
        header_bar: RefCell<Option<adw::HeaderBar>>,
        #[property(get, set = Self::set_content)]
        content: RefCell<Option<gtk::Widget>>,
        /// What gets the focus when the window opens; by default, the content's first control.
        #[property(get, set)]
        first_focus: glib::WeakRef<gtk::Widget>,
        /// Below this width the view is `narrow`. With one set, the view shrinks to a phone's
        /// size whatever its content asks for, so each layout must fit its room.
        #[property(get, construct_only)]
        narrow_width: Cell<i32>,
        #[property(get)]
        narrow: Cell<bool>,
        /// Whether the view is wide but as low as a phone on its side.
        #[property(get)]
        low: Cell<bool>,
        pub(super) column: Column,
        pub(super) body: adw::Bin,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ToolbarView {
        const NAME: &str = "ParlourToolbarView";
        type Type = super::ToolbarView;
        type ParentType = adw::Bin;
    }

    #[glib::derived_properties]
    impl ObjectImpl for ToolbarView {
        fn constructed(&self) {
            self.parent_constructed();
            self.body.set_vexpand(true);
            #[cfg(feature = "modern")]
            self.column.set_content(Some(&self.body));
            #[cfg(not(feature = "modern"))]
            {
                self.column.set_orientation(gtk::Orientation::Vertical);
                self.column.append(&self.body);
            }
            let view = self.downgrade();
            self.obj().set_child(Some(&match self.narrow_width.get() {
                0 => self.column.clone().upcast(),
                width => breakpoint::wrap(self.column.upcast_ref(), width, move |shape| {
                    view.upgrade().inspect(|view| view.set_shape(shape));
                }),
            }));
        }
    }

    impl WidgetImpl for ToolbarView {
        fn focus(&self, direction: gtk::DirectionType) -> bool {
            crate::toolkit::focus_in_bin(&*self.obj(), direction)
        }

        fn grab_focus(&self) -> bool {
            // From a tab in the header bar, Orca 43 would not say the window's title.
            let first = self
                .first_focus
                .upgrade()
                .unwrap_or(self.body.clone().upcast());
            first.is_focusable() && first.grab_focus()
                || first.child_focus(gtk::DirectionType::TabForward)
                || self.column.child_focus(gtk::DirectionType::TabForward)
        }
    }

    impl BinImpl for ToolbarView {}

    impl ToolbarView {
        fn set_header_bar(&self, header_bar: adw::HeaderBar) {
            self.obj().add_top_bar(&header_bar);
            self.header_bar.replace(Some(header_bar));
        }

        fn set_content(&self, content: gtk::Widget) {
            self.body
                .set_child(Some(&crate::toast::with_shelf(&content)));
            self.content.replace(Some(content));
        }

        fn set_shape(&self, shape: Shape) {
            let view = self.obj();
            self.narrow.set(shape == Shape::Narrow);
            self.low.set(shape == Shape::Low);
            view.set_css_classes(match shape {
                Shape::Wide => &[],
                Shape::Narrow => &["narrow"],
                Shape::Low => &["low"],
            });
            view.notify_narrow();
            view.notify_low();
        }
    }
}

glib::wrapper! {
    /// Templates bind to its `narrow` and `low`, which are also its style classes. Toasts
    /// show on the content's [`crate::toast::Shelf`], or else below it.
    pub struct ToolbarView(ObjectSubclass<imp::ToolbarView>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl ToolbarView {
    /// Whether the view is `narrow` or `low`.
    pub fn is_compact(&self) -> bool {
        self.narrow() || self.low()
    }

    /// Adds a bar below those that are there.
    pub(crate) fn add_top_bar(&self, bar: &impl IsA<gtk::Widget>) {
        let imp = self.imp();
        #[cfg(feature = "modern")]
        imp.column.add_top_bar(bar);
        #[cfg(not(feature = "modern"))]
        bar.insert_before(&imp.column, Some(&imp.body));
    }
}
