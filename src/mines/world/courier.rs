//! Empties the outbox.
//!
//! A win leaves the outbox only after the server's answer, and the server knows
//! a game that it has accepted before. So each win is listed exactly once,
//! wherever the line or the program is cut.

use std::cell::{Cell, RefCell};
use std::sync::OnceLock;
use std::time::Duration;

use gio::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use mines_engine::Recording;
use mines_engine::recording::Kind;
use records::mines::Parcel;
use score_client::protocol::{MAX_RECORDING_BYTES, Refusal, Submission, text};
use score_client::{Client, Error, Token};

use super::{Report, SERVER_KEY, ask_as_player, is_on};
use crate::settings;
use crate::store::records;

/// The wait after a failure, which doubles each time up to [`LONGEST_WAIT`].
const FIRST_WAIT: Duration = Duration::from_secs(5);
const LONGEST_WAIT: Duration = Duration::from_secs(600);

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Courier {
        pub busy: Cell<bool>,
        /// Whether there was another call while it was busy.
        pub called_again: Cell<bool>,
        pub last_report: Cell<Option<Report>>,
        pub wait: Cell<Duration>,
        pub retry: RefCell<Option<glib::JoinHandle<()>>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Courier {
        const NAME: &str = "MinesWorldCourier";
        type Type = super::Courier;
    }

    impl ObjectImpl for Courier {
        fn signals() -> &'static [Signal] {
            static SIGNALS: OnceLock<[Signal; 1]> = OnceLock::new();
            let report = || Signal::builder("report").param_types([Report::static_type()]);
            SIGNALS.get_or_init(|| [report().build()])
        }

        fn constructed(&self) {
            self.parent_constructed();
            // An address that is still being typed must not be sent anything.
            shell::settings::watch(&settings::get(), Some(SERVER_KEY), &*self.obj(), |it, _| {
                it.cancel_retry();
            });
        }
    }
}

glib::wrapper! {
    pub struct Courier(ObjectSubclass<imp::Courier>);
}

thread_local! {
    static COURIER: Courier = glib::Object::new();
}

impl Courier {
    pub fn get() -> Self {
        COURIER.with(Clone::clone)
    }

    /// Tells `owner`, while it lives, after each round what became of the last win that was tried.
    pub fn watch<O: IsA<glib::Object>>(&self, owner: &O, told: fn(&O, Report)) {
        let weak = owner.downgrade();
        let handler = glib::closure_local!(move |_: Self, report: Report| {
            if let Some(owner) = weak.upgrade() {
                told(&owner, report);
            }
        });
        shell::signals::end_with(owner, self, self.connect_closure("report", false, handler));
    }

    /// What [`Self::watch`] last told.
    pub fn last_report(&self) -> Option<Report> {
        self.imp().last_report.get()
    }

    /// Starts a round, unless world-wide high scores are off.
    pub fn deliver(&self) {
        let imp = self.imp();
        self.cancel_retry();
        imp.called_again.set(true);
        if is_on() && !imp.busy.replace(true) {
            glib::spawn_future_local(self.clone().run());
        }
    }

    async fn run(self) {
        let imp = self.imp();
        let mut newest = None;
        while imp.called_again.take() {
            newest = send_all().await.or(newest);
        }
        imp.busy.set(false);
        match newest {
            Some(Report::Waiting(_)) => self.retry_later(),
            _ => imp.wait.set(Duration::ZERO),
        }
        imp.last_report.set(newest);
        if let Some(report) = newest {
            self.emit_by_name::<()>("report", &[&report]);
        }
    }

    fn retry_later(&self) {
        let imp = self.imp();
        let wait = (imp.wait.get() * 2).clamp(FIRST_WAIT, LONGEST_WAIT);
        imp.wait.set(wait);
        imp.retry.replace(Some(glib::spawn_future_local(async move {
            glib::timeout_future(wait).await;
            let courier = Self::get();
            courier.imp().retry.take();
            courier.deliver();
        })));
    }

    fn cancel_retry(&self) {
        if let Some(retry) = self.imp().retry.take() {
            retry.abort();
        }
    }
}

/// Sends wins, oldest first, until one has to wait. Reports on the last one tried.
async fn send_all() -> Option<Report> {
    let mut report = None;
    while let Ok(Some(parcel)) = records().run(|store| store.next_parcel()).await
        && is_on()
    {
        let id = parcel.id;
        let present = ["nickname", "comment"].map(|key| settings::get().string(key).to_string());
        let answer = ask_as_player(move |client, token| send(client, token, parcel, present));
        report = Some(Report::of(answer.await));
        let must_wait = matches!(report, Some(Report::Waiting(_)));
        if must_wait
            || records()
                .run(move |store| store.remove_parcel(id))
                .await
                .is_err()
        {
            break;
        }
    }
    report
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
