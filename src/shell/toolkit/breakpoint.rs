//! Telling when a view needs another layout.

use adw::prelude::*;

use super::{MIN_HEIGHT, MIN_WIDTH};

/// Below this height, a view that is wide enough is [`Shape::Low`].
const LOW_HEIGHT: i32 = 480;
const LOW_WIDTH: i32 = 640;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Wide,
    Narrow,
    Low,
}

/// Wraps `child`, and tells `changed` of each new shape. It is narrow below `width`.
#[cfg(feature = "modern")]
pub fn wrap(child: &gtk::Widget, width: i32, changed: impl Fn(Shape) + 'static) -> gtk::Widget {
    let bin = adw::BreakpointBin::builder().child(child).build();
    bin.set_size_request(MIN_WIDTH, MIN_HEIGHT);
    let breakpoint = |condition: String| {
        let breakpoint =
            adw::Breakpoint::new(adw::BreakpointCondition::parse(&condition).expect("a condition"));
        bin.add_breakpoint(breakpoint.clone());
        breakpoint
    };
    let low = breakpoint(format!(
        "min-width: {LOW_WIDTH}px and max-height: {}px",
        LOW_HEIGHT - 1
    ));
    breakpoint(format!("max-width: {}px", width - 1));
    bin.connect_current_breakpoint_notify(move |bin| {
        keep_focus(bin);
        changed(match bin.current_breakpoint() {
            None => Shape::Wide,
            Some(current) if current == low => Shape::Low,
            Some(_) => Shape::Narrow,
        });
    });
    bin.upcast()
}

/// The bin hides its child for a frame. GTK 4.22 then passes the focus on as if by Tab, and
/// a dialog that is just opening finds nothing to give it to.
#[cfg(feature = "modern")]
fn keep_focus(bin: &adw::BreakpointBin) {
    let focus = bin.root().and_then(|root| root.focus());
    let is_opening =
        bin.ancestor(adw::Dialog::static_type()).is_some() && bin.focus_child().is_none();
    let Some(focus) = (if is_opening { bin.parent() } else { focus }) else {
        return;
    };
    let focus = focus.downgrade();
    bin.add_tick_callback(move |_, _| {
        let focus = focus.clone();
        glib::idle_add_local_once(move || {
            focus
                .upgrade()
                .filter(|it| it.is_mapped() && !it.is_focus())
                .map(|it| it.grab_focus());
        });
        glib::ControlFlow::Break
    });
}

/// Mends every breakpoint bin, those inside libadwaita's windows and dialogs too.
///
/// In libadwaita 1.9 a bin can leave a weak pointer behind on the widget that had the focus when
/// its breakpoint changed. If that widget is freed after the bin, GObject writes into freed
/// memory. So the bin is kept until the widget has gone.
#[cfg(feature = "modern")]
pub(crate) fn mend_bins() {
    const MENDED: crate::note::Note = crate::note::Note("parlour-mended");
    crate::signals::watch_all::<gtk::Widget>("realize", |widget| {
        let bin = widget.downcast_ref::<adw::BreakpointBin>();
        let Some(bin) = bin.filter(|_| MENDED.get(widget).is_none()) else {
            return;
        };
        MENDED.set(widget, "");
        let focused = std::rc::Rc::new(std::cell::RefCell::new(Vec::new()));
        let noted = focused.clone();
        bin.connect_current_breakpoint_notify(move |bin| {
            let focus = bin.root().and_then(|root| root.focus());
            let inside = focus.filter(|it| it.is_ancestor(bin));
            noted.borrow_mut().extend(inside.map(|it| it.downgrade()));
        });
        bin.connect_destroy(move |bin| {
            for focus in focused.take().iter().filter_map(glib::WeakRef::upgrade) {
                let bin = bin.clone();
                focus.add_weak_ref_notify_local(move || drop(bin));
            }
        });
    });
}

#[cfg(not(feature = "modern"))]
pub fn wrap(child: &gtk::Widget, width: i32, changed: impl Fn(Shape) + 'static) -> gtk::Widget {
    use adw::subclass::prelude::*;

    let layout: fallback::Layout = glib::Object::new();
    layout.imp().width.set(width);
    layout.imp().changed.get_or_init(|| Box::new(changed));
    let bin = adw::Bin::builder().child(child).build();
    bin.set_size_request(MIN_WIDTH, MIN_HEIGHT);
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

    use super::{LOW_HEIGHT, LOW_WIDTH, Shape};

    #[derive(Default)]
    pub struct Imp {
        pub width: Cell<i32>,
        pub changed: OnceCell<Box<dyn Fn(Shape)>>,
        shape: Cell<Shape>,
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
            let shape = match (width, height) {
                _ if width < self.width.get() => Shape::Narrow,
                (LOW_WIDTH.., ..LOW_HEIGHT) => Shape::Low,
                _ => Shape::Wide,
            };
            if self.shape.replace(shape) != shape {
                // Widgets must not be rearranged while they are being laid out.
                let layout = self.obj().clone();
                glib::idle_add_local_once(move || {
                    if let Some(changed) = layout.imp().changed.get() {
                        changed(shape);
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
