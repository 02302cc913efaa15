//! What's This?: the pointer changes, and a click on any part explains it.
//! From the keyboard, Tab picks a part and Enter or Space explains it.

use std::cell::RefCell;
use std::rc::Rc;

use gtk::gdk::Key;
use gtk::prelude::*;

use crate::i18n::gettext;
use crate::note::Note;
use crate::toolkit;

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
    let shield = gtk::Box::builder().name(SHIELD_NAME).build();
    shield.set_cursor_from_name(Some("help"));
    overlay.add_overlay(&shield);
    let mode = Rc::new(Mode {
        overlay: overlay.clone(),
        shield,
        keys: gtk::EventControllerKey::new(),
        popover: RefCell::default(),
        focus_handler: RefCell::default(),
    });
    mode.listen(&window);
    toolkit::announce(overlay, &instructions());
}

/// The mode lasts until the explanation is dismissed. Its popover takes neither
/// the focus nor a grab, so a screen reader is not interrupted, and the game's
/// window stays active.
struct Mode {
    overlay: gtk::Overlay,
    /// Covers the window, so that no click reaches the game.
    shield: gtk::Box,
    keys: gtk::EventControllerKey,
    popover: RefCell<Option<gtk::Popover>>,
    focus_handler: RefCell<Option<glib::SignalHandlerId>>,
}

impl Mode {
    /// The window's handler owns the mode, until [`Self::end`] disconnects it.
    fn listen(self: Rc<Self>, window: &gtk::Window) {
        self.shield.add_controller(self.clicks());
        let mode = Rc::downgrade(&self);
        self.keys
            .set_propagation_phase(gtk::PropagationPhase::Capture);
        self.keys.connect_key_pressed(move |_, key, _, _| {
            mode.upgrade().is_some_and(|mode| mode.press(key)).into()
        });
        window.add_controller(self.keys.clone());
        let mode = self.clone();
        let handler = window.connect_is_active_notify(move |window| {
            // The popover would float above other programs.
            if !window.is_active() && mode.is_explaining() {
                mode.clone().end();
            }
        });
        self.focus_handler.replace(Some(handler));
    }

    fn clicks(self: &Rc<Self>) -> gtk::GestureClick {
        let (click, mode) = (
            gtk::GestureClick::builder().button(0).build(),
            Rc::downgrade(self),
        );
        click.connect_released(move |_, _, x, y| match mode.upgrade() {
            Some(mode) if mode.is_explaining() => mode.end(),
            Some(mode) => {
                mode.shield.set_visible(false);
                let part = mode.overlay.pick(x, y, gtk::PickFlags::INSENSITIVE);
                mode.shield.set_visible(true);
                mode.show(part, x, y);
            }
            None => {}
        });
        click
    }

    /// Says whether the key was used.
    fn press(self: Rc<Self>, key: Key) -> bool {
        match key {
            Key::Shift_L | Key::Shift_R | Key::Control_L | Key::Control_R => {}
            _ if self.is_explaining() => self.end(),
            Key::Tab | Key::ISO_Left_Tab => return false,
            Key::Escape => self.end(),
            Key::Return | Key::KP_Enter | Key::space => self.explain_focus(),
            _ => {}
        }
        true
    }

    fn is_explaining(&self) -> bool {
        self.popover.borrow().is_some()
    }

    fn explain_focus(self: Rc<Self>) {
        let part = self.overlay.root().and_then(|root| root.focus());
        let bounds = part
            .as_ref()
            .and_then(|part| part.compute_bounds(&self.overlay));
        let center = bounds.map_or_else(gtk::graphene::Point::zero, |b| b.center());
        self.show(part, center.x().into(), center.y().into());
    }

    fn show(self: Rc<Self>, part: Option<gtk::Widget>, x: f64, y: f64) {
        let text = explanation(part);
        let label = gtk::Label::builder().label(&text).wrap(true);
        let popover = gtk::Popover::builder()
            .child(&label.max_width_chars(36).xalign(0.0).build())
            .autohide(false)
            .build();
        popover.add_css_class("whats-this");
        popover.add_controller(self.clicks());
        self.shield.set_cursor(None);
        toolkit::pop_up_once(&popover, self.overlay.upcast_ref(), x, y);
        toolkit::announce(&self.overlay, &text);
        self.popover.replace(Some(popover));
    }

    fn end(self: Rc<Self>) {
        if let Some((window, handler)) = self.keys.widget().zip(self.focus_handler.take()) {
            window.disconnect(handler);
            window.remove_controller(&self.keys);
            self.overlay.remove_overlay(&self.shield);
        }
        if let Some(popover) = self.popover.take() {
            popover.popdown();
        }
    }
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
