//! Trouble with the records, in words.

use glib::prelude::*;
use records::{Error, Notice, Records, Salvage, Schema};

#[allow(deprecated)]
pub use crate::deprecated::show_notices as show;
use crate::i18n::{gettext, gettext_f, ngettext, sentences};

/// Hands `told` a sentence for each notice, for as long as `owner` lives.
pub fn forward<S: Schema, O: ObjectType>(records: Records<S>, owner: &O, told: fn(&O, &str)) {
    let owner = owner.downgrade();
    glib::spawn_future_local(async move {
        while let Some(notice) = records.notice().await
            && let Some(owner) = owner.upgrade()
        {
            let salvage = records.last_salvage();
            let losses = salvage.filter(|_| matches!(notice, Notice::SetAside(_)));
            let losses = losses.iter().flat_map(lost);
            told(
                &owner,
                &sentences([sentence(&notice)].into_iter().chain(losses)),
            );
        }
    });
}

/// Both games call their tables by these names.
fn lost(salvage: &Salvage) -> Vec<String> {
    if salvage.is_complete() {
        return vec![gettext("Nothing was lost.")];
    }
    let [players, games, recordings] =
        ["players", "games", "recordings"].map(|it| salvage.table(it).lost);
    // A lost game takes its replay along.
    let replays = recordings.saturating_sub(games);
    let all: u64 = salvage.tables.values().map(|table| table.lost).sum();
    let is_all_told = all == players + games + recordings
        && salvage.tables.values().all(|table| !table.maybe_more);
    let counted = [
        (
            players,
            ngettext(
                "{count} player could not be recovered.",
                "{count} players could not be recovered.",
                players,
            ),
        ),
        (
            games,
            ngettext(
                "{count} game could not be recovered.",
                "{count} games could not be recovered.",
                games,
            ),
        ),
        (
            replays,
            ngettext(
                "{count} replay could not be recovered.",
                "{count} replays could not be recovered.",
                replays,
            ),
        ),
    ];
    let rest = match is_all_told {
        true => gettext("Everything else was kept."),
        false => gettext("All that could be read was kept, but some records may be missing."),
    };
    let counted = counted.into_iter().filter(|(count, _)| *count > 0);
    counted.map(|(_, text)| text).chain([rest]).collect()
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
