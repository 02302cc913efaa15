//! Switching to a narrow layout.

use adw::prelude::*;

use super::{MIN_HEIGHT, MIN_WIDTH};

/// Wraps `child`, and calls `changed(true)` when it gets narrower than `width`
/// pixels, and `changed(false)` when it is that wide again. It starts out wide.
///
/// The wrapper shrinks to [`MIN_WIDTH`] by [`MIN_HEIGHT`] whatever `child`
/// asks for: the wide layout must fit `width`, and the narrow one that minimum.
pub fn breakpoint(
    child: &impl IsA<gtk::Widget>,
    width: i32,
    changed: impl Fn(bool) + 'static,
) -> gtk::Widget {
    let bin = wrap(child.as_ref(), width, changed);
    bin.set_size_request(MIN_WIDTH, MIN_HEIGHT);
    bin
}

#[cfg(feature = "modern")]
fn wrap(child: &gtk::Widget, width: i32, changed: impl Fn(bool) + 'static) -> gtk::Widget {
    let bin = adw::BreakpointBin::builder().child(child).build();
    bin.add_breakpoint(adw::Breakpoint::new(adw::BreakpointCondition::new_length(
        adw::BreakpointConditionLengthType::MaxWidth,
        f64::from(width - 1),
        adw::LengthUnit::Px,
    )));
    bin.connect_current_breakpoint_notify(move |bin| changed(bin.current_breakpoint().is_some()));
    bin.upcast()
}

#[cfg(not(feature = "modern"))]
fn wrap(child: &gtk::Widget, width: i32, changed: impl Fn(bool) + 'static) -> gtk::Widget {
    use adw::subclass::prelude::*;

    let layout: fallback::Layout = glib::Object::new();
    layout.imp().width.set(width);
    layout.imp().changed.get_or_init(|| Box::new(changed));
    let bin = adw::Bin::builder().child(child).build();
    bin.set_overflow(gtk::Overflow::Hidden);
    bin.set_layout_manager(Some(layout));
    bin.upcast()
}

#[cfg(not(feature = "modern"))]
mod fallback {
    use std::cell::{Cell, OnceCell};

    use adw::prelude::*;
    use adw::subclass::prelude::*;
    use gtk::Orientation;

    #[derive(Default)]
    pub struct Imp {
        pub width: Cell<i32>,
        pub changed: OnceCell<Box<dyn Fn(bool)>>,
        narrow: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Imp {
        const NAME: &str = "ParlourBreakpointLayout";
        type Type = Layout;
        type ParentType = gtk::LayoutManager;
    }

    impl ObjectImpl for Imp {}

    impl LayoutManagerImpl for Imp {
        fn measure(&self, bin: &gtk::Widget, axis: Orientation, _: i32) -> (i32, i32, i32, i32) {
            let child = bin.first_child();
            (0, child.map_or(0, |c| c.measure(axis, -1).1), -1, -1)
        }

        fn allocate(&self, bin: &gtk::Widget, width: i32, height: i32, _: i32) {
            let narrow = width < self.width.get();
            if self.narrow.replace(narrow) != narrow {
                // Widgets must not be rearranged while they are being laid out.
                let layout = self.obj().clone();
                glib::idle_add_local_once(move || {
                    if let Some(changed) = layout.imp().changed.get() {
                        changed(narrow);
                    }
                });
            }
            if let Some(child) = bin.first_child() {
                let width = width.max(child.measure(Orientation::Horizontal, -1).0);
                let height = height.max(child.measure(Orientation::Vertical, width).0);
                child.allocate(width, height, -1, None);
            }
        }
    }

    glib::wrapper! {
        /// Lays out a bin's child, and reports when it crosses a width.
        pub struct Layout(ObjectSubclass<Imp>) @extends gtk::LayoutManager;
    }
}
