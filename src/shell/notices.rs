//! Tells the player of trouble with the records.

use adw::prelude::*;
use records::{Error, Notice, Records, Schema};

use crate::i18n::{gettext, gettext_f};
use crate::toast;

/// Shows each notice in `window`, until the player dismisses it.
pub fn show<S: Schema>(window: &impl IsA<gtk::Widget>, records: Records<S>) {
    let window = window.as_ref().downgrade();
    glib::spawn_future_local(async move {
        while let Some(notice) = records.notice().await
            && let Some(window) = window.upgrade()
        {
            let toast = toast::new(&sentence(&notice));
            toast.set_timeout(0);
            toast::add(&window, toast);
        }
    });
}

fn sentence(notice: &Notice) -> String {
    match notice {
        Notice::SetAside(path) => gettext_f(
            "Your records were damaged. They were set aside as {file}.",
            &[("file", &path.to_string_lossy())],
        ),
        Notice::Newer | Notice::Failed(Error::Newer) => gettext(
            "Your records are from a newer version and stay untouched. New results will not be saved.",
        ),
        Notice::Failed(Error::DiskFull) => gettext("Results cannot be saved: the disk is full."),
        Notice::Failed(Error::ReadOnly) => {
            gettext("Results cannot be saved: the disk is read-only.")
        }
        Notice::Failed(error) => gettext_f(
            // Translators: {reason} is a technical message in English.
            "Results cannot be saved: {reason}",
            &[("reason", &error.to_string())],
        ),
    }
}
