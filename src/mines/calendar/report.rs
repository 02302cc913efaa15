//! How a day's board went, in words. None of them gives a mine away.

use std::time::Duration;

use records::mines::DailyResult;
use shell::i18n::{gettext, gettext_f, ngettext, sentences};
use shell::locale;

use super::month;
use crate::model::{figures_of, was_given_up};
use crate::widgets::{efficiency, speed};
use crate::words;

/// A few words, for a day in the calendar.
pub fn standing(result: Option<&DailyResult>) -> String {
    match result {
        None => gettext("Not played."),
        Some(result) if result.won => gettext("Won on the day."),
        Some(result) if result.won_late => gettext("Won on a later day."),
        Some(_) => gettext("Tried, but not won."),
    }
}

/// For a day whose board is still being played.
pub fn undecided() -> String {
    // Translators: Said of a day in the calendar whose game has begun and not ended.
    gettext("Still in progress.")
}

pub fn has_outcome(result: &DailyResult) -> bool {
    result.won || result.won_late || result.game.is_some()
}

/// The day's first attempt or, failing that, its late win, and what else there is to tell.
pub fn lines(result: Option<&DailyResult>) -> Vec<String> {
    let Some((result, game)) = result.and_then(|it| Some((it, it.game.as_ref()?))) else {
        return vec![standing(result)];
    };
    let figures = figures_of(game);
    let time = locale::seconds(Duration::from_millis(game.figures.time_ms));
    let cleared = f64::from(figures.solved_bbbv) / f64::from(figures.bbbv.max(1));
    let values = [
        ("time", &*time),
        ("percent", &locale::percent(cleared.min(0.99), 0)),
    ];
    let ending = match game.won {
        true => gettext_f("Won in {time}.", &values),
        false if was_given_up(game) => {
            gettext_f("Given up after {time}, with {percent} cleared.", &values)
        }
        false => gettext_f("Lost after {time}, with {percent} cleared.", &values),
    };
    let remark = match game.won {
        false if result.won => Some(gettext("Won at another attempt.")),
        _ if result.won_late && !result.won => Some(standing(Some(result))),
        _ => (!game.ranked).then(|| gettext("Not ranked.")),
    };
    let pace = [
        words::captioned(&gettext("3BV/s"), &speed(&figures)),
        words::captioned(&gettext("Efficiency"), &efficiency(&figures)),
    ];
    vec![
        sentences([ending].into_iter().chain(remark)),
        pace.join(" · "),
    ]
}

pub fn streak(days: u32) -> Option<String> {
    (days > 1).then(|| ngettext("{count} day in a row", "{count} days in a row", days))
}

/// The text to paste elsewhere. Its date reads the same in every country.
pub fn to_share(day: u32, result: &DailyResult, days_in_a_row: u32) -> String {
    let date = month::written(day, "%F");
    let title = gettext_f("Mines · Board of the Day · {date}", &[("date", &date)]);
    let lines = [title].into_iter().chain(lines(Some(result)));
    let lines: Vec<String> = lines.chain(streak(days_in_a_row)).collect();
    lines.join("\n")
}
