//! For doubters: each side's throws beside what fair dice give, and the seeds to check them by.

use adw::prelude::*;
use backgammon_engine::rules::{DiceStatistics, Game, PerSide, Seed};
use shell::i18n::{gettext, gettext_f};
use shell::{SecondaryWindow, locale};

use super::moves::game_title;
use crate::rows;
use crate::session::Session;

const SIZE: (i32, i32) = (560, 760);
/// The seeds of so many games are listed, the latest first.
const GAMES_LISTED: usize = 50;
const CHECK_COMMAND: &str = "printf SEED:N | sha256sum";

pub fn open(parent: &impl IsA<gtk::Widget>, session: &Session) {
    let play = session.play();
    let table = rows::comparison(
        play,
        session.near(),
        figures(&DiceStatistics::of(play.games())),
    );
    let mut parts = vec![rows::section(
        &gettext("Rolls"),
        &table,
        &gettext("In brackets is what fair dice give on average."),
    )];
    match session.seed() {
        Some(seed) => {
            let games = play.games().iter().enumerate().rev().take(GAMES_LISTED);
            parts.extend(games.map(|(index, game)| seed_section(index, game, &seed.for_game(index))));
            parts.push(instructions());
        }
        None => parts.push(rows::text(&gettext("In a network game both computers make each roll together, so neither can choose or foresee it."), &[]).upcast()),
    }
    let window = SecondaryWindow::new(parent, &gettext("Dice Statistics"), SIZE.0, SIZE.1);
    window.set_modal(true);
    window.set_body(&rows::page(&parts.iter().collect::<Vec<_>>()));
    window.present();
}

fn figures(statistics: &PerSide<DiceStatistics>) -> Vec<(String, PerSide<String>)> {
    let row = |title, figure: &dyn Fn(&DiceStatistics) -> (u32, f64)| {
        let beside_average = |side| {
            let (count, average) = figure(&statistics[side]);
            format!(
                "{} ({})",
                locale::integer(count),
                locale::decimal(average, 1)
            )
        };
        (title, PerSide::from_fn(beside_average))
    };
    let mut rows = vec![
        (
            gettext("Rolls"),
            PerSide::from_fn(|side| locale::integer(statistics[side].rolls)),
        ),
        // Translators: rolls in which both dice show the same number.
        row(gettext("Doubles"), &|side| {
            (side.doubles, side.expected_doubles)
        }),
        row(gettext("Pips rolled"), &|side| {
            (side.pips, side.expected_pips)
        }),
        row(gettext("Entries from the bar"), &|side| {
            (side.entries, side.expected_entries)
        }),
    ];
    rows.extend((0..6).map(|face| {
        // Translators: how many dice came up with this number.
        let title = gettext_f(
            "Dice showing {value}",
            &[("value", &locale::integer(face + 1))],
        );
        row(title, &|side| {
            (side.faces[face], f64::from(2 * side.rolls) / 6.0)
        })
    }));
    rows
}

/// A game's fingerprint and, once it is over, its seed.
fn seed_section(index: usize, game: &Game, seed: &Seed) -> gtk::Widget {
    let (is_over, is_explained) = (game.outcome().is_some(), seed.explains(game));
    let list = rows::list();
    list.append(&rows::copyable(
        &gettext("Fingerprint"),
        &seed.fingerprint(),
        "monospace",
    ));
    if is_over {
        list.append(&rows::copyable(
            &gettext("Seed"),
            &seed.to_string(),
            "monospace",
        ));
    }
    let note = match (is_explained, is_over) {
        (false, _) => {
            gettext("Some rolls were typed in or made elsewhere, and did not come from this seed.")
        }
        (true, false) => gettext("The seed is shown when the game is over."),
        (true, true) => gettext("Every roll of this game came from this seed."),
    };
    rows::section(&game_title(index), &list, &note)
}

fn instructions() -> gtk::Widget {
    let list = rows::list();
    list.append(&rows::copyable(
        &gettext("Command"),
        CHECK_COMMAND,
        "monospace",
    ));
    // Translators: leave N as it is: it stands in a command.
    let how = gettext(
        "The fingerprint is the SHA-256 digest of the seed. For roll N, counted from 1, take the first two bytes below 252 of this command’s digest: each die is the remainder of a byte divided by 6, plus 1.",
    );
    rows::section(&gettext("Checking the Dice"), &list, &how)
}
