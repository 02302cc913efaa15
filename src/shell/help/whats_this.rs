//! What's This?: the pointer changes, and a click on any part explains it.
//! From the keyboard, Tab picks a part and Enter or Space explains it.

use gtk::gdk::Key;
use gtk::prelude::*;

use crate::i18n::gettext;
use crate::note::Note;
use crate::{a11y, toolkit};

const EXPLANATION: Note = Note("parlour-explanation");
const SHIELD_NAME: &str = "whats-this-shield";

/// Sets what What's This? says of `widget` and of all inside it. A widget that
/// has no explanation of its own is explained by its tooltip.
pub fn explain(widget: &impl IsA<gtk::Widget>, text: &str) {
    EXPLANATION.set(widget, text);
}

/// Enters the mode in the window whose whole content is `overlay`.
pub(crate) fn start(overlay: &gtk::Overlay) {
    let is_on = toolkit::children(overlay).any(|child| child.widget_name() == SHIELD_NAME);
    let Some(window) = toolkit::window_of(overlay).filter(|_| !is_on) else {
        return;
    };
    // It covers the window, so that no click reaches the game.
    let shield = gtk::Box::builder().name(SHIELD_NAME).build();
    shield.set_cursor_from_name(Some("help"));
    overlay.add_overlay(&shield);
    let keys = gtk::EventControllerKey::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    let mode = Mode {
        overlay: overlay.downgrade(),
        shield: shield.downgrade(),
        keys: keys.downgrade(),
    };

    let click = gtk::GestureClick::builder().button(0).build();
    let on_click = mode.clone();
    click.connect_released(move |_, _, x, y| on_click.explain_point(x, y));
    shield.add_controller(click);
    keys.connect_key_pressed(move |_, key, _, _| {
        match key {
            Key::Tab | Key::ISO_Left_Tab => return glib::Propagation::Proceed,
            Key::Escape => drop(mode.end()),
            Key::Return | Key::KP_Enter | Key::space => mode.explain_focus(),
            _ => {}
        }
        glib::Propagation::Stop
    });
    window.add_controller(keys);
    toolkit::announce(overlay, &instructions());
}

#[derive(Clone)]
struct Mode {
    overlay: glib::WeakRef<gtk::Overlay>,
    shield: glib::WeakRef<gtk::Box>,
    keys: glib::WeakRef<gtk::EventControllerKey>,
}

impl Mode {
    fn end(&self) -> Option<gtk::Overlay> {
        let (overlay, keys) = (self.overlay.upgrade()?, self.keys.upgrade()?);
        keys.widget()?.remove_controller(&keys);
        overlay.remove_overlay(&self.shield.upgrade()?);
        Some(overlay)
    }

    fn explain_point(&self, x: f64, y: f64) {
        if let Some(overlay) = self.end() {
            let part = overlay.pick(x, y, gtk::PickFlags::INSENSITIVE);
            show(&overlay, part, x, y);
        }
    }

    fn explain_focus(&self) {
        if let Some(overlay) = self.end() {
            let part = overlay.root().and_then(|root| root.focus());
            let bounds = part.as_ref().and_then(|part| part.compute_bounds(&overlay));
            let center = bounds.map_or_else(gtk::graphene::Point::zero, |b| b.center());
            show(&overlay, part, center.x().into(), center.y().into());
        }
    }
}

fn show(overlay: &gtk::Overlay, part: Option<gtk::Widget>, x: f64, y: f64) {
    let text = explanation(part);
    let label = gtk::Label::builder().label(&text).wrap(true);
    // Without something to focus, the popover would send the focus wandering.
    let holder = a11y::group(gtk::Orientation::Vertical, &text);
    holder.set_focusable(true);
    holder.append(&label.max_width_chars(36).xalign(0.0).build());
    let popover = gtk::Popover::builder().child(&holder).build();
    popover.add_css_class("whats-this");
    let focus = overlay.root().and_then(|root| root.focus());
    popover.connect_closed(move |_| {
        if let Some(focus) = &focus {
            focus.grab_focus();
        }
    });
    toolkit::pop_up_once(&popover, overlay.upcast_ref(), x, y);
}

fn explanation(part: Option<gtk::Widget>) -> String {
    let outwards = || std::iter::successors(part.clone(), gtk::Widget::parent);
    outwards()
        .find_map(|widget| EXPLANATION.get(&widget))
        .or_else(|| outwards().find_map(|widget| Some(widget.tooltip_text()?.into())))
        .or_else(|| {
            let on_title_bar = outwards().any(|widget| widget.is::<adw::HeaderBar>());
            on_title_bar.then(|| gettext("The title bar. Drag it to move the window."))
        })
        .unwrap_or_else(|| gettext("A right click here opens a menu that can show the menubar."))
}

fn instructions() -> String {
    gettext(
        "Click a part of the window, or reach it with Tab and press Enter, to have it explained.",
    )
}
