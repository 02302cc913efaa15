//! The group in Preferences.

use adw::prelude::*;
use shell::i18n::{gettext, gettext_f, ngettext};
use shell::preferences::{Rows, group};
use shell::toast;
use shell::toolkit::Alert;

use super::{SERVER_KEY, SWITCH_KEY, ask_as_player, resume, server};
use crate::store::records;

const MAX_ADDRESS_CHARS: usize = 255;

pub fn preferences(rows: &Rows) -> adw::PreferencesGroup {
    let switch = rows.switch(
        SWITCH_KEY,
        &gettext("World-wide high scores"),
        &gettext("Publishes your nickname, comment and the replay of each win that counts. The server also sees your IP address, and a random key that reserves your nickname."),
    );
    let address = rows.entry(SERVER_KEY, &gettext("Server address"), MAX_ADDRESS_CHARS);
    shell::settings::watch(
        rows.settings(),
        Some(SERVER_KEY),
        &address,
        |row, settings| {
            if server().is_err() && !settings.string(SERVER_KEY).is_empty() {
                row.add_css_class("error");
            } else {
                row.remove_css_class("error");
            }
        },
    );

    let group = group("", [switch, address]);
    group.add(&delete_button(rows.settings()));
    // Only now are the address and the nickname final.
    group.connect_unrealize(|_| resume());
    group
}

fn delete_button(settings: &gio::Settings) -> gtk::Button {
    let button = gtk::Button::builder()
        .label(gettext("Delete My World Scores…"))
        .halign(gtk::Align::End)
        .margin_top(12)
        .build();
    shell::settings::watch(settings, Some(SERVER_KEY), &button, |button, _| {
        button.set_sensitive(server().is_ok());
    });
    button.connect_clicked(|button| {
        glib::spawn_future_local(delete_scores(button.clone()));
    });
    button
}

async fn delete_scores(button: gtk::Button) {
    const DELETE: &str = "delete";
    let Ok(server) = server() else {
        return;
    };
    let body = gettext_f(
        "Your scores on {server} will be deleted for good, and others can then take your nickname.",
        &[("server", &server.to_string())],
    );
    let alert = Alert::new(&gettext("Delete Your World Scores?"), &body)
        .cancel()
        .destructive(DELETE, &gettext("_Delete"));
    if alert.choose(&button).await != DELETE {
        return;
    }
    let message = match ask_as_player(|client, token| client.delete_scores(token)).await {
        Ok(answer) => {
            // Wins that still wait would put the player straight back.
            records().run(|store| store.clear_outbox());
            ngettext(
                "{count} score deleted",
                "{count} scores deleted",
                answer.deleted,
            )
        }
        Err(trouble) => trouble.sentence(),
    };
    toast::show(&button, &message);
}
