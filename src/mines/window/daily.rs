//! The Board of the Day: its one ranked attempt, and the streak.

use mines_engine::{Origin, Recording, Status, dealer};
use records::mines::Day;
use shell::i18n::{gettext, ngettext};

use super::Window;
use crate::session::Update;
use crate::store;

impl Window {
    pub(super) fn start_daily(&self) {
        let setup = dealer::daily(today());
        // Asking again for the board in play must not throw its one ranked attempt away.
        if self.session().setup() != setup || self.session().status().is_over() {
            self.start(Recording::new(setup));
        }
    }

    /// Claims the day's attempt with the first reveal or the first help, and shows the streak.
    pub(super) fn follow_daily(&self, update: Update) {
        let session = self.session();
        let Origin::Daily { day } = session.setup().origin else {
            return;
        };
        if !matches!(
            update,
            Update::Started | Update::Played(_) | Update::Unranked
        ) {
            return;
        }
        let (day, uid, has_begun) = (
            Day(day.into()),
            session.uid(),
            session.status() != Status::Ready || session.recording().was_helped(),
        );
        // Asked from the future, so that it follows the storing of a game that has just ended.
        self.spawn(async move |window| {
            let answer = store::records().run(move |store| {
                let status = store.daily_status(day)?;
                let is_first = if has_begun {
                    store.begin_daily(day, uid)?
                } else {
                    !status.attempted
                };
                Ok((is_first, status.streak))
            });
            let Some((is_first, streak)) =
                answer.await.ok().filter(|_| window.session().uid() == uid)
            else {
                return;
            };
            if !is_first {
                window.session().note_repeat();
            }
            window.header().set_subtitle(&match streak {
                0 => gettext("Board of the Day"),
                days => ngettext(
                    "Board of the Day · {count} day in a row",
                    "Board of the Day · {count} days in a row",
                    days,
                ),
            });
        });
    }
}

/// The local date, in days since 1 January 1970.
pub fn today() -> u32 {
    const SECONDS_A_DAY: i64 = 24 * 60 * 60;
    let now = glib::DateTime::now_local().expect("the present should be within the calendar");
    u32::try_from((now.to_unix() + now.utc_offset().as_seconds()) / SECONDS_A_DAY)
        .unwrap_or_default()
}
