//! Named players, each with their own settings and history, kept in the records.

mod history;

mod preferences;
mod window;

use std::cell::RefCell;
use std::rc::Rc;

use gtk::prelude::*;
use records::Records;
use records::backgammon::{GameResult, MAX_NAME_CHARS, Player, PlayerId, Store};
use shell::i18n::gettext;

pub use self::window::present;
use crate::settings;
use crate::window::Window;

const PLAYER_KEY: &str = "player";
/// The values of [`PLAYER_KEY`] that are no player's id.
const NOBODY: i64 = 0;
const NOT_CHOSEN_YET: i64 = -1;

/// Who is at the board, as far as the records have answered.
#[derive(Clone, Debug, PartialEq)]
pub enum Seated {
    Unknown,
    Nobody,
    Player(Player),
}

#[derive(Clone)]
pub struct Players {
    records: Records<Store>,
    seated: Rc<RefCell<Seated>>,
    window: glib::WeakRef<Window>,
}

impl Players {
    /// Opens the records, and looks up the last player in the background.
    pub fn open(window: &Window) -> Self {
        let records = Records::open(shell::files::data_dir());
        shell::notices::show(window, records.clone());
        let players = Self {
            records,
            seated: Rc::new(RefCell::new(Seated::Unknown)),
            window: window.downgrade(),
        };
        glib::spawn_future_local(players.clone().seat_last_player());
        players
    }

    /// The player whom the settings name. The first time, that is a new one named after the user.
    async fn seat_last_player(self) {
        let id = settings::store().int64(PLAYER_KEY);
        let name = users_name();
        let found = self.records.run(move |store| {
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
            Err(_) => self.show(Seated::Nobody),
        }
    }

    pub fn seated(&self) -> Seated {
        self.seated.borrow().clone()
    }

    fn player(&self) -> Option<Player> {
        match self.seated() {
            Seated::Player(player) => Some(player),
            _ => None,
        }
    }

    fn seat(&self, player: Option<Player>) {
        let id = player.as_ref().map_or(NOBODY, |player| player.id.0);
        shell::settings::store(&settings::store(), PLAYER_KEY, id);
        self.show(player.map_or(Seated::Nobody, Seated::Player));
    }

    fn show(&self, seated: Seated) {
        self.seated.replace(seated);
        self.window.upgrade().inspect(|window| window.name_sides());
    }

    /// Changes who is at the board. The one who leaves takes their settings along, and a
    /// newcomer starts with those in force.
    async fn switch_to(&self, player: Option<Player>) {
        let (leaving, coming) = (
            self.player().map(|player| player.id),
            player.as_ref().map(|player| player.id),
        );
        if leaving == coming {
            return self.seat(player);
        }
        let current = preferences::capture();
        let stored = self.records.run(move |store| {
            leaving
                .map(|id| store.set_settings(id, &current))
                .transpose()?;
            Ok(coming.map(|id| store.settings(id)).transpose()?.flatten())
        });
        if let Ok(Some(stored)) = stored.await {
            preferences::restore(&stored);
        }
        self.seat(player);
    }

    /// Adds a finished game to the history of whoever is at the board.
    pub fn record(&self, result: GameResult) {
        let id = settings::store().int64(PLAYER_KEY);
        if id > NOBODY {
            drop(
                self.records
                    .run(move |store| store.record_game(PlayerId(id), &result)),
            );
        }
    }

    /// Waits until everything is stored.
    pub fn flush(&self) {
        self.records.flush();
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
