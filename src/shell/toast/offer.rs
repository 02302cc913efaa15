//! The toast with a button, which is usually Undo.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use adw::prelude::*;

/// One offer at a time: a new one takes the place of the last.
#[derive(Debug, Default)]
pub struct Offer(Rc<RefCell<Option<adw::Toast>>>);

impl Offer {
    /// Shows `text` with a `button` in the window that holds `widget`. When the toast goes,
    /// `ended` is told whether the button was pressed.
    pub fn show(
        &self,
        widget: &impl IsA<gtk::Widget>,
        text: &str,
        button: &str,
        ended: impl FnOnce(bool) + 'static,
    ) -> adw::Toast {
        self.withdraw();
        let toast = super::new(text);
        toast.set_button_label(Some(button));
        let (slot, ended) = (Rc::downgrade(&self.0), Cell::new(Some(ended)));
        let end = Rc::new(move |accepted| {
            if let Some(ended) = ended.take() {
                slot.upgrade().map(|slot| slot.take());
                ended(accepted);
            }
        });
        let lapse = end.clone();
        toast.connect_button_clicked(move |_| end(true));
        toast.connect_dismissed(move |_| lapse(false));
        self.0.replace(Some(toast.clone()));
        super::add(widget, toast.clone());
        toast
    }

    /// Whether a toast is still waiting for its answer.
    pub fn is_open(&self) -> bool {
        self.0.borrow().is_some()
    }

    /// Takes the toast away, if there is one.
    pub fn withdraw(&self) {
        self.0.take().inspect(adw::Toast::dismiss);
    }
}
