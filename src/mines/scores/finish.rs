//! What happens to a game when it ends.

use gio::prelude::*;
use mines_engine::playback::Figures;
use mines_engine::{Origin, Recording, Status};
use records::mines::{self as stored, Day, FinishedGame, GameUid, Placing, Summary};

use super::result_line::ResultLine;
use super::{LATEST, window};
use crate::session::Session;
use crate::settings;
use crate::store::{category, records};
use crate::world::{self, Report};

/// Stores the game that has just ended, sends it if it is to be sent, and tells of both.
pub fn finish(session: &Session, line: &ResultLine) {
    let is_offered = session.status() == Status::Won && world::is_on();
    let admission = is_offered.then(|| world::admit(&session.recording()));
    let ending = Ending::of(session, admission == Some(Ok(())));
    // Queued here and now, ahead of the next game's first save.
    let stored = records().run(move |store| store.finish_game(&ending.game()));

    let (session, uid, line) = (session.clone(), session.uid(), line.clone());
    glib::spawn_future_local(async move {
        let placing = stored.await.ok();
        let rank = placing.and_then(|placing| placing.rank);
        if rank.is_some() {
            LATEST.set(placing.map(|placing| placing.id));
            window::refresh();
        }
        let report = admission.map(|admission| match (admission, placing) {
            (Err(report), _) => report,
            (Ok(()), None) => Report::NotSaved,
            // The recording does not show that a Board of the Day was tried before.
            (Ok(()), Some(Placing { rank: None, .. })) => Report::SecondAttempt,
            (Ok(()), Some(_)) => Report::Sending,
        });
        if report == Some(Report::Sending) {
            world::resume();
        }
        if session.uid() == uid {
            line.tell(rank, report);
        }
    });
}

/// A finished game, taken from the session. Adding it up and encoding it take
/// time on a large board, and are left to the records' thread.
struct Ending {
    uid: GameUid,
    recording: Recording,
    ranked: bool,
    send: bool,
    nickname: String,
    comment: String,
    /// Seconds since 1970.
    time: i64,
}

impl Ending {
    fn of(session: &Session, send: bool) -> Self {
        let text = |key| settings::get().string(key).trim().to_owned();
        Self {
            uid: session.uid(),
            recording: session.recording().clone(),
            ranked: session.is_ranked(),
            send,
            nickname: text("nickname"),
            comment: text("comment"),
            time: shell::locale::now(),
        }
    }

    fn game(&self) -> FinishedGame {
        FinishedGame {
            uid: self.uid,
            summary: self.summary(),
            recording: self.recording.to_bytes(),
            day: match self.recording.setup.origin {
                Origin::Daily { day } => Some(Day(day.into())),
                _ => None,
            },
            send: self.send,
        }
    }

    fn summary(&self) -> Summary {
        let (setup, figures) = (self.recording.setup, Figures::of(&self.recording));
        Summary {
            category: category(setup.spec, setup.mode),
            finished_at: self.time,
            won: figures.won,
            ranked: self.ranked,
            paused: self.recording.was_paused(),
            nickname: self.nickname.clone(),
            comment: self.comment.clone(),
            figures: stored::Figures {
                time_ms: figures.time_ms.into(),
                bbbv: figures.bbbv,
                solved_bbbv: figures.solved_bbbv,
                left: figures.left,
                right: figures.right,
                chords: figures.chords,
                no_flags: figures.no_flags,
            },
        }
    }
}
