//! Questions and error messages.

use adw::ResponseAppearance;
use adw::prelude::*;

use crate::a11y;
use crate::i18n::gettext;

#[cfg(feature = "modern")]
type Dialog = adw::AlertDialog;
#[cfg(not(feature = "modern"))]
type Dialog = adw::MessageDialog;

/// A modal question. Add its responses in order, the cancelling one first.
/// A clone is a handle on the same dialog.
#[derive(Debug, Clone)]
#[must_use = "an alert shows only once `choose` is called"]
pub struct Alert(Dialog);

impl Alert {
    /// The response that Escape gives, and that [`Self::cancel`] adds.
    pub const CANCEL: &str = "cancel";

    /// An alert with a plain-text heading and body. Leave the body empty only for an
    /// [`Self::extra_child`]: in a low window, libadwaita 1.9 gives a heading alone too little room.
    pub fn new(heading: &str, body: &str) -> Self {
        let dialog = Dialog::builder().heading(heading).body(body);
        let dialog = dialog.close_response(Self::CANCEL).build();
        // libadwaita 1.2 gives a screen reader the heading alone.
        a11y::set_description(&dialog, body);
        Self(dialog)
    }

    /// Adds the Cancel button.
    pub fn cancel(self) -> Self {
        self.response(Self::CANCEL, &gettext("_Cancel"))
    }

    /// Adds a plain button. Its label may have a mnemonic.
    pub fn response(self, id: &str, label: &str) -> Self {
        self.0.add_response(id, label);
        self
    }

    /// Adds a highlighted button, which Enter presses.
    pub fn suggested(self, id: &str, label: &str) -> Self {
        self.styled(id, label, ResponseAppearance::Suggested)
            .default_response(id)
    }

    /// Adds a red button, for what cannot be undone.
    pub fn destructive(self, id: &str, label: &str) -> Self {
        self.styled(id, label, ResponseAppearance::Destructive)
    }

    /// Names the response that Enter gives.
    pub fn default_response(self, id: &str) -> Self {
        self.0.set_default_response(Some(id));
        self
    }

    /// Puts a widget, such as an entry, below the body. It gets the focus.
    pub fn extra_child(self, child: &impl IsA<gtk::Widget>) -> Self {
        self.0.set_extra_child(Some(child));
        self
    }

    /// Greys a button out, or brings it back.
    pub fn set_response_enabled(&self, id: &str, enabled: bool) {
        self.0.set_response_enabled(id, enabled);
    }

    /// Closes the alert as Escape would.
    pub fn close(&self) {
        self.0.close();
    }

    /// Shows the alert at once, above the window that holds `parent`. The
    /// future gives the id of the response.
    pub fn choose<P: IsA<gtk::Widget>>(&self, parent: &P) -> impl Future<Output = String> + use<P> {
        let (sender, receiver) = async_channel::bounded(1);
        self.0.connect_response(None, move |_, response| {
            sender.try_send(response.to_owned()).ok();
        });
        self.present(parent.as_ref());
        async move { receiver.recv().await.unwrap_or(Self::CANCEL.to_owned()) }
    }

    fn styled(self, id: &str, label: &str, appearance: ResponseAppearance) -> Self {
        self.0.add_response(id, label);
        self.0.set_response_appearance(id, appearance);
        self
    }

    fn present(&self, parent: &gtk::Widget) {
        let focus = self.0.extra_child();
        #[cfg(feature = "modern")]
        super::dialog::present_dialog(self.0.upcast_ref(), parent, focus.as_ref());
        #[cfg(not(feature = "modern"))]
        {
            super::tie(&self.0, super::window_of(parent).as_ref());
            self.0.present();
            focus.inspect(super::announce::focus_when_shown);
        }
    }
}

/// Asks before something that cannot be undone, which is also what the default `body` says.
pub async fn confirm(
    parent: &impl IsA<gtk::Widget>,
    heading: &str,
    body: Option<&str>,
    button: &str,
) -> bool {
    let alert = Alert::new(heading, body.unwrap_or(&gettext("This cannot be undone.")))
        .cancel()
        .destructive("confirm", button)
        .default_response(Alert::CANCEL);
    alert.choose(parent).await != Alert::CANCEL
}

/// Tells the player what failed, in `heading`, and why, in `body`.
pub fn show_error(parent: &impl IsA<gtk::Widget>, heading: &str, body: &str) {
    Alert::new(heading, body)
        .response(Alert::CANCEL, &gettext("_Close"))
        .default_response(Alert::CANCEL)
        .present(parent.as_ref());
}
