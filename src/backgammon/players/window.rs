//! The window in which players are picked, added, renamed and removed, above their history.

use adw::prelude::*;
use glib::clone;
use records::backgammon::{MAX_NAME_CHARS, NameError, Player, PlayerId};
use shell::i18n::{gettext, gettext_f};
use shell::preferences::group;
use shell::toolkit::Alert;
use shell::{SecondaryWindow, a11y};

use super::{Players, history};
use crate::window::Window;

/// What a row or a button of the window asks for.
#[derive(Clone)]
enum Request {
    Pick(Option<Player>),
    Add,
    Rename(Player),
    Remove(Player),
    ClearHistory(Player),
}

#[derive(Clone)]
struct Roster {
    players: Players,
    window: glib::WeakRef<SecondaryWindow>,
}

pub fn present(parent: &Window) {
    SecondaryWindow::present_unique("players", || {
        let window = SecondaryWindow::new(parent, &gettext("Players"), 500, 680);
        window.set_modal(true);
        let roster = Roster {
            players: parent.players().clone(),
            window: window.downgrade(),
        };
        window.header_bar().pack_start(&roster.button(
            "list-add-symbolic",
            gettext("Add Player"),
            Request::Add,
        ));
        glib::spawn_future_local(async move { roster.fill().await });
        window
    });
}

impl Roster {
    async fn fill(&self) {
        let all = self
            .players
            .records
            .run(|store| store.players())
            .await
            .unwrap_or_default();
        let seated = self.players.player();
        let rows: Vec<_> = all
            .into_iter()
            .map(Some)
            .chain([None])
            .map(|player| (player == seated, self.row(player, seated.as_ref())))
            .collect();
        let page = adw::PreferencesPage::builder().vexpand(true).build();
        let list = group("", rows.iter().map(|(_, row)| row.clone()));
        list.set_description(Some(&glib::markup_escape_text(&gettext(
            "Each player has their own settings and history.",
        ))));
        page.add(&list);
        if let Some(player) = seated {
            page.add(&self.history(player).await);
        }
        if let Some(window) = self.window.upgrade() {
            window.set_body(&page);
            rows.iter()
                .find(|(is_seated, _)| *is_seated)
                .map(|(_, row)| row.grab_focus());
        }
    }

    async fn history(&self, player: Player) -> adw::PreferencesGroup {
        let id = player.id;
        let history = self
            .players
            .records
            .run(move |store| store.history(id))
            .await
            .unwrap_or_default();
        let section = group(
            &gettext("History"),
            [history::table(&player.name, &history)],
        );
        let clear = self.button(
            "edit-clear-all-symbolic",
            gettext("Clear History"),
            Request::ClearHistory(player),
        );
        clear.set_label(&gettext("Clear History"));
        clear.set_sensitive(history != Default::default());
        section.set_header_suffix(Some(&clear));
        section
    }

    fn row(&self, player: Option<Player>, seated: Option<&Player>) -> adw::ActionRow {
        let row = adw::ActionRow::builder()
            .use_markup(false)
            .activatable(true)
            .build();
        row.set_title(
            &player
                .as_ref()
                .map_or_else(|| gettext("No Score Keeping"), |player| player.name.clone()),
        );
        let is_seated = player.as_ref() == seated;
        let mark = gtk::CheckButton::builder()
            .active(is_seated)
            .can_target(false)
            .can_focus(false)
            .build();
        // A button in a group is drawn round.
        mark.set_group(Some(&gtk::CheckButton::new()));
        mark.set_valign(gtk::Align::Center);
        a11y::set_name(&mark, &row.title());
        row.add_prefix(&mark);
        if is_seated {
            a11y::set_description(&row, &gettext("Playing now"));
        }
        if let Some(player) = &player {
            row.add_suffix(&self.button(
                "document-edit-symbolic",
                gettext("Rename"),
                Request::Rename(player.clone()),
            ));
            row.add_suffix(&self.button(
                "user-trash-symbolic",
                gettext("Delete"),
                Request::Remove(player.clone()),
            ));
        }
        row.connect_activated(clone!(
            #[strong(rename_to = roster)]
            self,
            move |_| roster.start(Request::Pick(player.clone()))
        ));
        row
    }

    fn button(&self, icon: &str, name: String, request: Request) -> gtk::Button {
        let button = a11y::icon_button(icon, &name);
        button.set_valign(gtk::Align::Center);
        button.add_css_class("flat");
        button.connect_clicked(clone!(
            #[strong(rename_to = roster)]
            self,
            move |_| roster.start(request.clone())
        ));
        button
    }

    fn start(&self, request: Request) {
        let roster = self.clone();
        glib::spawn_future_local(async move {
            if roster.carry_out(request).await.is_some() {
                roster.fill().await;
            }
        });
    }

    /// `None` if nothing changed. The records report their own failures.
    async fn carry_out(&self, request: Request) -> Option<()> {
        let (players, records) = (&self.players, &self.players.records);
        let is_seated = |id| players.player().is_some_and(|seated| seated.id == id);
        match request {
            Request::Pick(player) => players.switch_to(player).await,
            Request::Add => {
                let player = self
                    .ask_for_name(&gettext("Add Player"), None, String::new())
                    .await?;
                players.switch_to(Some(player)).await;
            }
            Request::Rename(Player { id, name }) => {
                let renamed = self
                    .ask_for_name(&gettext("Rename"), Some(id), name)
                    .await?;
                if is_seated(id) {
                    players.seat(Some(renamed));
                }
            }
            Request::Remove(Player { id, name }) => {
                self.confirm(&gettext_f("Delete “{name}”?", &[("name", &name)]))
                    .await?;
                records
                    .run(move |store| store.remove_player(id))
                    .await
                    .ok()?;
                if is_seated(id) {
                    players.seat(None);
                }
            }
            Request::ClearHistory(Player { id, name }) => {
                self.confirm(&gettext_f(
                    "Delete the History of “{name}”?",
                    &[("name", &name)],
                ))
                .await?;
                records
                    .run(move |store| store.clear_history(id))
                    .await
                    .ok()?;
            }
        }
        Some(())
    }

    async fn confirm(&self, heading: &str) -> Option<()> {
        let alert = Alert::new(heading, &gettext("This cannot be undone."))
            .cancel()
            .destructive("delete", &gettext("_Delete"));
        (alert.choose(&self.window.upgrade()?).await == "delete").then_some(())
    }

    /// Asks until the records accept the name, for the player `id` or for a new one.
    async fn ask_for_name(
        &self,
        heading: &str,
        id: Option<PlayerId>,
        mut name: String,
    ) -> Option<Player> {
        let mut complaint = String::new();
        loop {
            let entry = gtk::Entry::builder()
                .text(&name)
                .max_length(MAX_NAME_CHARS as i32)
                .activates_default(true)
                .build();
            a11y::set_name(&entry, &gettext("Name"));
            let alert = Alert::new(heading, &complaint)
                .extra_child(&entry)
                .cancel()
                .suggested("ok", &gettext("_OK"));
            if alert.choose(&self.window.upgrade()?).await != "ok" {
                return None;
            }
            name = entry.text().into();
            let typed = name.clone();
            let named = self.players.records.run(move |store| match id {
                Some(id) => store.rename_player(id, &typed),
                None => store.add_player(&typed),
            });
            complaint = match named.await.ok()? {
                Ok(player) => return Some(player),
                Err(NameError::Taken) => gettext("Another player has this name."),
                Err(NameError::Empty | NameError::TooLong) => {
                    gettext("A name has from 1 to 40 characters.")
                }
            };
        }
    }
}
