//! What the lobby shows: the form, and the invitation while it waits for a guest.

use adw::prelude::*;
use backgammon_net::{Invitation, Reach};
use gtk::Orientation::Vertical;
use shell::a11y;
use shell::i18n::gettext;

use crate::rows;

const LONGEST_TOURNAMENT: f64 = 99.0;
/// A machine with many interfaces has few that are worth trying.
const ADDRESSES_SHOWN: usize = 4;

fn entry_row(title: &str) -> adw::EntryRow {
    let row = adw::EntryRow::builder().title(title).build();
    a11y::set_name(&row, title);
    row
}

fn row_with(
    title: &str,
    control: &(impl IsA<gtk::Widget> + IsA<gtk::Accessible>),
) -> adw::ActionRow {
    control.set_valign(gtk::Align::Center);
    let row = adw::ActionRow::builder()
        .title(title)
        .focusable(false)
        .build();
    row.add_suffix(control);
    row.set_activatable_widget(Some(control));
    a11y::set_name(control, title);
    row
}

fn pill(label: &str) -> gtk::Button {
    gtk::Button::builder()
        .label(label)
        .use_underline(true)
        .halign(gtk::Align::Center)
        .css_classes(["pill"])
        .build()
}

fn list(rows: &[&gtk::Widget]) -> gtk::ListBox {
    let list = rows::list();
    rows.iter().for_each(|row| list.append(*row));
    list
}

fn column(parts: &[&gtk::Widget]) -> gtk::Box {
    let column = gtk::Box::new(Vertical, 18);
    parts.iter().for_each(|part| column.append(*part));
    column
}

fn paragraph(text: &str) -> gtk::Label {
    gtk::Label::builder()
        .label(text)
        .wrap(true)
        .justify(gtk::Justification::Center)
        .build()
}

pub struct Form {
    pub widget: gtk::Box,
    pub name: adw::EntryRow,
    pub points: gtk::SpinButton,
    local_only: gtk::Switch,
    pub host: gtk::Button,
    pub address: adw::EntryRow,
    pub code: adw::EntryRow,
    pub join: gtk::Button,
}

impl Default for Form {
    fn default() -> Self {
        let (name, points) = (
            entry_row(&gettext("Your name")),
            gtk::SpinButton::with_range(0.0, LONGEST_TOURNAMENT, 1.0),
        );
        let local_only = gtk::Switch::new();
        let reach = row_with(&gettext("Only from this computer"), &local_only);
        reach.set_subtitle(&gettext("For a second window, or a tunnel such as SSH"));
        let (address, code) = (
            entry_row(&gettext("Address")),
            entry_row(&gettext("Join code")),
        );
        let (host, join) = (pill(&gettext("Start _Hosting")), pill(&gettext("_Connect")));

        let pages = gtk::Stack::new();
        let add_page = |title: String, rows: &[&gtk::Widget], button: &gtk::Button| {
            button.add_css_class("suggested-action");
            pages.add_titled(
                &column(&[list(rows).upcast_ref(), button.upcast_ref()]),
                None,
                &title,
            );
        };
        let length = row_with(&gettext("Points to win"), &points);
        add_page(
            gettext("Host a Game"),
            &[length.upcast_ref(), reach.upcast_ref()],
            &host,
        );
        add_page(
            gettext("Join a Game"),
            &[address.upcast_ref(), code.upcast_ref()],
            &join,
        );
        let switcher = gtk::StackSwitcher::builder().stack(&pages).build();
        let widget = column(&[
            list(&[name.upcast_ref()]).upcast_ref(),
            switcher.upcast_ref(),
            pages.upcast_ref(),
        ]);
        Self {
            widget,
            name,
            points,
            local_only,
            host,
            address,
            code,
            join,
        }
    }
}

impl Form {
    /// Puts the focus where the player would try again.
    pub fn focus(&self) {
        if self.code.is_mapped() {
            self.code.grab_focus();
        } else {
            self.host.grab_focus();
        }
    }

    pub fn reach(&self) -> Reach {
        if self.local_only.is_active() {
            Reach::ThisMachine
        } else {
            Reach::Network
        }
    }
}

/// The page for waiting: a host's shows its invitation. Its button calls `cancel`.
pub fn waiting(invitation: Option<&Invitation>, cancel: impl Fn() + 'static) -> gtk::Box {
    let page = column(&[]);
    let mut status = gettext("Connecting…");
    if let Some(invitation) = invitation {
        status = gettext("Waiting for the other player…");
        let details = rows::list();
        for address in invitation.addresses.iter().take(ADDRESSES_SHOWN) {
            details.append(&rows::copyable(
                &gettext("Address"),
                &address.to_string(),
                "title-4",
            ));
        }
        details.append(&rows::copyable(
            &gettext("Join code"),
            &invitation.code.to_string(),
            "title-2",
        ));
        page.append(&paragraph(&gettext(
            "Give the other player an address and the join code.",
        )));
        page.append(&details);
    }
    let progress = gtk::Box::builder()
        .spacing(9)
        .halign(gtk::Align::Center)
        .build();
    progress.append(&gtk::Spinner::builder().spinning(true).build());
    progress.append(&paragraph(&status));
    page.append(&progress);
    let button = pill(&gettext("_Cancel"));
    button.connect_clicked(move |_| cancel());
    page.append(&button);
    page
}
