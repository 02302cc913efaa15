//! A player's settings as one piece of text, to keep while someone else is at the board.

use std::collections::BTreeMap;

use gio::prelude::*;
use serde::{Deserialize, Serialize};

use super::players::PLAYER_KEY;

const VERSION: u32 = 1;
const SHELL_KEYS: [&str; 2] = ["shortcuts", shell::settings::COLOR_SCHEME];

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// The keys that the player has set, in GVariant's text form.
    values: BTreeMap<String, String>,
}

fn personal_keys(store: &gio::Settings) -> Vec<(gio::Settings, String)> {
    let own = store
        .settings_schema()
        .map(|schema| schema.list_keys())
        .unwrap_or_default();
    let own = own
        .into_iter()
        .filter(|key| key != PLAYER_KEY)
        .map(|key| (store.clone(), key.into()));
    own.chain(SHELL_KEYS.map(|key| (shell::settings::shell(), key.into())))
        .collect()
}

pub fn capture(store: &gio::Settings) -> String {
    let set = |(settings, key): (gio::Settings, String)| {
        Some((key.clone(), settings.user_value(&key)?.print(true).into()))
    };
    let values = personal_keys(store).into_iter().filter_map(set).collect();
    serde_json::to_string(&Stored {
        version: VERSION,
        values,
    })
    .expect("strings can be written as JSON")
}

/// Puts captured settings in force. A value that cannot be read falls back to its default.
pub fn restore(store: &gio::Settings, text: &str) {
    let values = serde_json::from_str::<Stored>(text)
        .map(|stored| stored.values)
        .unwrap_or_default();
    for (settings, key) in personal_keys(store) {
        let Some(rule) = settings.settings_schema().map(|schema| schema.key(&key)) else {
            continue;
        };
        let value = values
            .get(&key)
            .and_then(|text| glib::Variant::parse(Some(&rule.value_type()), text).ok());
        shell::settings::store_or_reset(&settings, &key, value.filter(|it| rule.range_check(it)));
    }
}
