//! A debug build checks every frame that it paints, and warns of a control that lies outside
//! its window or under a toast, or that Tab cannot leave. Any warning fails a window test.

mod label_log;
mod tab;

use std::cell::RefCell;
use std::rc::Rc;

use adw::prelude::*;
use gtk::{AccessibleRole as Role, graphene};

use crate::{signals, toolkit};

const LOG_DOMAIN: &str = "Parlour";
/// Rounding, and the pixel by which a header bar overhangs.
const SLACK: f32 = 1.5;

/// Watches all of our windows from now on.
pub fn start() {
    label_log::start();
    signals::watch_all::<gtk::Widget>("realize", |widget| {
        let is_window = widget.is::<adw::Window>() || widget.is::<adw::ApplicationWindow>();
        if is_window && !toolkit::is_about(widget) {
            watch(widget);
            widget.downcast_ref().inspect(|window| tab::watch(window));
        }
    });
}

fn watch(window: &gtk::Widget) {
    let Some(clock) = window.frame_clock() else {
        return;
    };
    let suspects = Rc::new(RefCell::new(Vec::new()));
    let weak = window.downgrade();
    let handler = clock.connect_after_paint(move |_| {
        let Some(window) = weak.upgrade().filter(WidgetExt::is_mapped) else {
            return;
        };
        label_log::note_window(&window);
        let (old, new): (Vec<_>, Vec<_>) = faults(&window, &window)
            .into_iter()
            .partition(|fault| suspects.borrow().contains(fault));
        suspects.take();
        for fault in old {
            glib::g_warning!(LOG_DOMAIN, "{fault}");
        }
        // A breakpoint takes a frame to rearrange a window, so look again once all has settled.
        if !new.is_empty() {
            let suspects = suspects.clone();
            glib::idle_add_local_full(glib::Priority::LOW, move || {
                suspects.replace(new.clone());
                window.queue_draw();
                glib::ControlFlow::Break
            });
        }
    });
    signals::end_with(window, &clock, handler);
}

/// A widget in sight, and the part of the window that it takes.
struct Placed {
    widget: gtk::Widget,
    area: graphene::Rect,
}

/// What is in sight in a window, or in a dialog that lies over it and its toasts.
#[derive(Default)]
struct Layer {
    controls: Vec<Placed>,
    toasts: Vec<Placed>,
    dialogs: Vec<gtk::Widget>,
}

fn faults(window: &gtk::Widget, top: &gtk::Widget) -> Vec<String> {
    let whole = graphene::Rect::new(0.0, 0.0, window.width() as f32, window.height() as f32);
    let mut layer = Layer::default();
    layer.survey(window, top, None);
    let Layer {
        controls,
        toasts,
        dialogs,
    } = layer;
    let mut faults: Vec<_> = dialogs.iter().flat_map(|it| faults(window, it)).collect();
    for Placed { widget, area } in controls {
        let inner = area.inset_r(SLACK, SLACK);
        let is_covered = |toast: &Placed| {
            let is_related = widget.is_ancestor(&toast.widget) || toast.widget.is_ancestor(&widget);
            !is_related && toast.area.intersection(&inner).is_some()
        };
        let trouble = if !whole.contains_rect(&inner) {
            "outside its window"
        } else if toasts.iter().any(is_covered) {
            "under a toast"
        } else {
            continue;
        };
        let [x, y, width, height] = [area.x(), area.y(), area.width(), area.height()];
        faults.push(format!(
            "{} lies {trouble}: {width}×{height} at {x}, {y} in {}×{}",
            describe(&widget),
            whole.width(),
            whole.height()
        ));
    }
    faults
}

impl Layer {
    /// What is scrolled away can be reached, so only the part inside `viewport` counts.
    fn survey(
        &mut self,
        window: &gtk::Widget,
        top: &gtk::Widget,
        viewport: Option<graphene::Rect>,
    ) {
        // A popover is a surface of its own.
        let children =
            toolkit::children(top).filter(|it| it.is_mapped() && !it.is::<gtk::Native>());
        for widget in children {
            let bounds = widget.compute_bounds(window);
            let seen = |all| viewport.map_or(Some(all), |it| it.intersection(&all));
            let Some(area) = bounds.and_then(seen) else {
                continue;
            };
            if toolkit::is_dialog(&widget) {
                self.dialogs
                    .extend(Some(widget).filter(|it| !toolkit::is_about(it)));
                continue;
            }
            let scrolled = widget.is::<gtk::ScrolledWindow>().then_some(area);
            self.survey(window, &widget, scrolled.or(viewport));
            if widget.css_name() == "toast" {
                self.toasts.push(Placed { widget, area });
            } else if is_control(&widget) && area.width().min(area.height()) > 2.0 * SLACK {
                self.controls.push(Placed { widget, area });
            }
        }
    }
}

/// The boards count too, by their stand-ins or by the scrolled window around them.
fn is_control(widget: &gtk::Widget) -> bool {
    widget.is::<gtk::Button>()
        || widget.is::<gtk::Editable>()
        || widget.is::<gtk::ScrolledWindow>()
        || widget.is_focusable()
        || matches!(widget.accessible_role(), Role::Button | Role::MenuItem)
}

fn describe(widget: &gtk::Widget) -> String {
    let child = widget.downcast_ref().and_then(gtk::Button::child);
    let label = child.and_downcast().as_ref().map(gtk::Label::text);
    let name = label.or(widget.tooltip_text()).unwrap_or_default();
    format!("{} “{name}”", widget.type_())
}
