//! Named players, each with their own settings and history.

use gio::prelude::*;
use glib::subclass::prelude::*;
use records::backgammon::{History, MAX_NAME_CHARS, NameError, Player, PlayerId};
use shell::i18n::gettext;

use super::{Records, personal_settings};

pub const PLAYER_KEY: &str = "player";
/// The values of [`PLAYER_KEY`] that are no player's id.
const NOBODY: i64 = 0;
const NOT_CHOSEN_YET: i64 = -1;

pub fn is_nobody_chosen_yet(settings: &gio::Settings) -> bool {
    settings.int64(PLAYER_KEY) == NOT_CHOSEN_YET
}

impl Records {
    /// Who is at the board.
    pub fn player(&self) -> Option<Player> {
        self.imp().player.borrow().clone()
    }

    pub async fn players(&self) -> Vec<Player> {
        self.database()
            .run(|store| store.players())
            .await
            .unwrap_or_default()
    }

    pub async fn history(&self, id: PlayerId) -> History {
        self.database()
            .run(move |store| store.history(id))
            .await
            .unwrap_or_default()
    }

    /// Changes who is at the board. The one who leaves takes their settings along, and a
    /// newcomer starts with those in force.
    pub async fn switch_to(&self, player: Option<Player>) {
        let [leaving, coming] = [&self.player(), &player].map(|it| it.as_ref().map(|it| it.id));
        if leaving != coming {
            let current = personal_settings::capture(self.session().settings());
            let stored = self.database().run(move |store| {
                leaving
                    .map(|id| store.set_settings(id, &current))
                    .transpose()?;
                Ok(coming.map(|id| store.settings(id)).transpose()?.flatten())
            });
            if let Ok(Some(stored)) = stored.await {
                personal_settings::restore(self.session().settings(), &stored);
            }
        }
        self.seat(player);
    }

    /// Renames the player `id`, or else adds one and seats them. An error says what is wrong with the name.
    pub async fn name_player(&self, id: Option<PlayerId>, name: String) -> Result<(), String> {
        let named = self.database().run(move |store| match id {
            Some(id) => store.rename_player(id, &name),
            None => store.add_player(&name),
        });
        match named.await {
            Ok(Ok(player)) if id.is_none() => self.switch_to(Some(player)).await,
            Ok(Ok(player)) => self.seat(
                self.player()
                    .map(|it| if it.id == player.id { player } else { it }),
            ),
            Ok(Err(NameError::Taken)) => return Err(gettext("Another player has this name.")),
            Ok(Err(NameError::Empty | NameError::TooLong)) => {
                return Err(gettext("A name has from 1 to 40 characters."));
            }
            Err(_) => {}
        }
        Ok(())
    }

    pub async fn remove_player(&self, id: PlayerId) {
        if self
            .database()
            .run(move |store| store.remove_player(id))
            .await
            .is_ok()
        {
            self.seat(self.player().filter(|seated| seated.id != id));
        }
    }

    pub fn clear_history(&self, id: PlayerId) {
        self.database().run(move |store| store.clear_history(id));
        self.forget_results(id);
        self.emit_by_name::<()>("changed", &[]);
    }

    /// The player whom the settings name. The first time, that is a new one named after the user.
    pub(super) async fn seat_last_player(self) {
        let (id, name) = (self.session().settings().int64(PLAYER_KEY), users_name());
        let found = self.database().run(move |store| {
            let players = store.players()?;
            Ok(match id {
                NOBODY => None,
                _ if players.is_empty() => store.add_player(&name)?.ok(),
                NOT_CHOSEN_YET => players.into_iter().next(),
                _ => players.into_iter().find(|player| player.id.0 == id),
            })
        });
        match found.await {
            Ok(player) => self.seat(player),
            // The choice stays stored for a day when the records can be read.
            Err(_) => self.set_player(None),
        }
    }

    fn seat(&self, player: Option<Player>) {
        let id = player.as_ref().map_or(NOBODY, |player| player.id.0);
        shell::settings::store(self.session().settings(), PLAYER_KEY, id);
        self.set_player(player);
    }

    fn set_player(&self, player: Option<Player>) {
        self.set_keeps_score(player.is_some());
        self.imp().player.replace(player.clone());
        self.session()
            .set_player(player.map(|it| it.name).unwrap_or_default());
        self.emit_by_name::<()>("changed", &[]);
    }
}

fn users_name() -> String {
    // GLib's word for a user who has no real name.
    let real = Some(glib::real_name())
        .filter(|name| !name.is_empty() && name != "Unknown" && *name != glib::user_name());
    real.map_or_else(
        || gettext("Player"),
        |name| {
            name.to_string_lossy()
                .chars()
                .take(MAX_NAME_CHARS)
                .collect()
        },
    )
}
