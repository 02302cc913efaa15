//! Empties the outbox.
//!
//! A win leaves the outbox only after the server's answer, and the server knows
//! a game that it has accepted before. So each win is listed exactly once,
//! wherever the line or the program is cut.

use std::time::Duration;

use glib::prelude::*;
use glib::subclass::prelude::*;
use mines_engine::Recording;
use mines_engine::recording::Kind;
use records::mines::Parcel;
use score_client::protocol::{MAX_RECORDING_BYTES, Refusal, Submission, text};
use score_client::{Client, Error, Token};

use super::{Report, WorldScores};

/// The wait after a failure, which doubles each time up to [`LONGEST_WAIT`].
const FIRST_WAIT: Duration = Duration::from_secs(5);
const LONGEST_WAIT: Duration = Duration::from_secs(600);

impl WorldScores {
    /// Starts a round, unless world-wide high scores are off.
    pub fn send_waiting_wins(&self) {
        let imp = self.imp();
        imp.retry.cancel();
        imp.has_more.set(true);
        if self.is_on() && !imp.sending.is_running() {
            imp.sending.start(self.clone().send_round());
        }
    }

    async fn send_round(self) {
        let (imp, mut newest) = (self.imp(), None);
        while imp.has_more.take() {
            newest = self.send_all().await.or(newest);
        }
        imp.sending.cancel();
        match newest {
            Some(Report::Waiting(_)) => self.retry_later(),
            _ => imp.retry_wait.set(Duration::ZERO),
        }
        imp.last_report.set(newest);
        if newest.is_some() {
            if matches!(
                self.game_report(),
                Some(Report::Sending | Report::Waiting(_))
            ) {
                imp.game_report.set(newest);
            }
            self.emit_by_name::<()>("reported", &[]);
        }
    }

    fn retry_later(&self) {
        let (imp, world) = (self.imp(), self.clone());
        let wait = (imp.retry_wait.get() * 2).clamp(FIRST_WAIT, LONGEST_WAIT);
        imp.retry_wait.set(wait);
        imp.retry.start(async move {
            glib::timeout_future(wait).await;
            world.send_waiting_wins();
        });
    }

    /// Sends wins, oldest first, until one has to wait. Reports on the last one tried.
    async fn send_all(&self) -> Option<Report> {
        let (records, mut report) = (self.records(), None);
        while let Ok(Some(parcel)) = records.run(|store| store.next_parcel()).await
            && self.is_on()
        {
            let (id, present) = (parcel.id, self.session().settings().signature());
            let answer =
                self.ask_as_player(move |client, token| send(client, token, parcel, present));
            report = Some(Report::of(answer.await));
            let must_wait = matches!(report, Some(Report::Waiting(_)));
            if must_wait
                || records
                    .run(move |store| store.remove_parcel(id))
                    .await
                    .is_err()
            {
                break;
            }
        }
        report
    }
}

/// Sends a win under the nickname and comment that it was won with or, if those
/// are refused, under the `present` ones. Returns its rank.
fn send(
    client: &Client,
    token: &Token,
    parcel: Parcel,
    present: [String; 2],
) -> Result<u64, Error> {
    let recording = trimmed(parcel.recording);
    let offer = |[nickname, comment]: &[String; 2]| {
        let submission = Submission {
            nickname: text::nickname(nickname)?,
            comment: text::comment(comment)?,
            recording: recording.clone(),
        };
        client
            .submit(token, &submission)
            .map(|accepted| accepted.rank)
    };
    let original = [parcel.nickname, parcel.comment];
    match offer(&original) {
        Err(Error::Refused(
            Refusal::BadNickname | Refusal::BadComment | Refusal::NicknameTaken,
        )) if present != original => offer(&present),
        answer => answer,
    }
}

/// A recording without its pointer path, if it is too long to send with it.
fn trimmed(bytes: Vec<u8>) -> Vec<u8> {
    if bytes.len() > MAX_RECORDING_BYTES
        && let Ok(mut recording) = Recording::from_bytes(&bytes)
    {
        recording
            .events
            .retain(|event| !matches!(event.kind, Kind::Pointer(_)));
        return recording.to_bytes();
    }
    bytes
}

#[cfg(test)]
mod tests {
    use mines_engine::recording::Point;
    use mines_engine::{Action, Cell, Level, Setup};

    use super::*;

    #[test]
    fn only_an_overlong_game_loses_its_pointer_path() {
        for (steps, kept) in [(10, 11), (MAX_RECORDING_BYTES, 1)] {
            let mut recording = Recording::new(Setup::new(Level::Easy.spec(), 1));
            (0..steps).for_each(|_| recording.push(0, Kind::Pointer(Point::default())));
            recording.push(7, Kind::Play(Action::Reveal(Cell::new(1, 1))));
            let sent = Recording::from_bytes(&trimmed(recording.to_bytes())).unwrap();
            assert_eq!((sent.events.len(), sent.end_ms()), (kept, 7));
        }
    }
}
