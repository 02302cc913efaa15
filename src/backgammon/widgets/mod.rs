//! Small views and questions that several features share.

mod comparison;
mod copy_row;
mod move_row;
mod short_list;
mod standing;

use gtk::prelude::*;
use shell::i18n::gettext;
use shell::{a11y, toolkit};

use crate::model::{MatchState, Session};
pub use comparison::Comparison;
pub use copy_row::CopyRow;
pub use move_row::MoveRow;
pub use short_list::ShortList;
pub use standing::Standing;

/// Leaves any match over the network, unless it is undecided and the player would rather not.
pub async fn confirm_leaving(parent: &impl IsA<gtk::Widget>, session: &Session) -> bool {
    let (heading, body) = (
        gettext("Leave the Network Game?"),
        gettext("Your opponent will not be able to play on."),
    );
    let leaves = !session.is_awaited_remotely()
        || toolkit::confirm(parent, &heading, Some(&body), &gettext("_Leave")).await;
    if leaves {
        session.leave_network();
    }
    leaves
}

/// Puts another match on the table, after [`confirm_leaving`].
pub fn replace_match(parent: &impl IsA<gtk::Widget>, session: &Session, state: MatchState) {
    if !session.is_awaited_remotely() {
        return session.replace(state);
    }
    let (parent, session) = (parent.as_ref().clone(), session.clone());
    glib::spawn_future_local(async move {
        if confirm_leaving(&parent, &session).await {
            session.replace(state);
        }
    });
}

/// The entry of an alert that asks for a name.
pub fn name_entry(name: &str, limit: usize) -> gtk::Entry {
    let entry = gtk::Entry::builder()
        .text(name)
        .max_length(limit as i32)
        .activates_default(true)
        .build();
    a11y::set_name(&entry, &gettext("Name"));
    entry
}

/// Has `list` show these rows and no others.
pub fn set_rows<R: IsA<gtk::Widget> + IsA<glib::Object>>(
    list: &gtk::ListBox,
    rows: impl IntoIterator<Item = R>,
) {
    let rows: gio::ListStore = rows.into_iter().collect();
    list.bind_model(Some(&rows), |row| row.clone().downcast().expect("a row"));
}

/// What sets the fraction of `bar`, from any thread.
pub fn progress_of(bar: &gtk::ProgressBar) -> impl Fn(f64) + Send + use<> {
    let ((progress, fractions), bar) = (async_channel::bounded(1), bar.clone());
    glib::spawn_future_local(async move {
        while let Ok(fraction) = fractions.recv().await {
            bar.set_fraction(fraction);
        }
    });
    // A full channel only means that the bar has yet to catch up.
    move |fraction| _ = progress.try_send(fraction)
}
