//! How the game stands, in words: the status line, and what a screen reader is told.

use mines_engine::dealer::DealError;
use mines_engine::{Change, Mode, Origin, Status};
use shell::i18n::{gettext, gettext_f, ngettext, pgettext, sentences};
use shell::locale;

use crate::model::{Session, Update, Way};
use crate::words;

pub fn line(session: &Session) -> String {
    let setup = session.setup();
    let is_pocket = session.pocket();
    let time = locale::seconds(session.elapsed());
    let sentence = match session.status() {
        Status::Won if is_pocket => gettext_f(
            "Victory! You won in {time}. FLAG deals a new board.",
            &[("time", &time)],
        ),
        Status::Won => gettext_f("You won in {time}.", &[("time", &time)]),
        Status::Lost if is_pocket => gettext("Defeat! You lost. FLAG deals a new board."),
        Status::Lost => gettext("You hit a mine and lost."),
        _ if session.paused() => gettext("The game is paused."),
        Status::Ready if session.is_dealing() => gettext("Dealing a board that needs no guess…"),
        Status::Ready if setup.start.is_some() => gettext("Start at the marked cell."),
        Status::Ready if is_pocket => gettext("Press CHECK to start."),
        Status::Ready if session.game().layout().is_some() => gettext("Reveal a cell to start."),
        Status::Ready => match setup.mode {
            Mode::Classic => gettext("Reveal any cell to start. The first is always safe."),
            Mode::NoGuessing => gettext("Reveal any cell to start. You will never have to guess."),
            Mode::Fair if setup.is_strict() => {
                gettext("Reveal any cell to start. A needless guess always loses.")
            }
            Mode::Fair => {
                gettext("Reveal any cell to start. A guess is safe when there is no other move.")
            }
        },
        Status::Playing => {
            let left = setup.spec.safe_cells() - session.game().opened();
            ngettext(
                "{count} safe cell to go.",
                "{count} safe cells to go.",
                left,
            )
        }
    };
    if session.is_ranked() {
        sentence
    } else {
        sentences([sentence, gettext("Not ranked.")])
    }
}

/// What to say of `update`, beyond the cell under the cursor.
pub fn announcement(session: &Session, update: Update) -> Option<String> {
    let after = |news: String| Some(sentences([news, line(session)]));
    match update {
        Update::Played(_) if session.status().is_over() => Some(line(session)),
        Update::Played(Change::Opened(count)) => {
            (count > 1).then(|| ngettext("{count} cell opened.", "{count} cells opened.", count))
        }
        Update::Undone => after(gettext("Move undone.")),
        Update::Started | Update::Paused => Some(line(session)),
        _ => None,
    }
}

/// Why no mines could be dealt; nothing when the player cancelled.
pub fn deal_failure(error: DealError) -> Option<String> {
    match error {
        DealError::Cancelled => None,
        DealError::NotFound => Some(gettext(
            "No board like this was found that needs no guess. Try fewer mines or another difficulty.",
        )),
        DealError::UnknownGenerator(_) => {
            Some(gettext("This board needs a newer version of Mines."))
        }
        DealError::StartOffBoard => Some(gettext("The board code is incomplete or mistyped.")),
    }
}

/// What the level button says, and the window's subtitle.
pub fn title(session: &Session, streak: u32) -> (String, String) {
    let (setup, level) = (session.setup(), words::level_of(session.setup().spec));
    let subtitle = match (setup.origin, &level) {
        (Origin::Daily { .. }, _) if streak == 0 => gettext("Board of the Day"),
        (Origin::Daily { .. }, _) => ngettext(
            "Board of the Day · {count} day in a row",
            "Board of the Day · {count} days in a row",
            streak,
        ),
        _ if session.day().is_some() => gettext("Board of a Past Day"),
        (_, Some(_)) => words::way(Way::of(&setup)),
        (_, None) => words::category(&setup),
    };
    (
        level.unwrap_or_else(|| pgettext("level", "Custom")),
        subtitle,
    )
}
