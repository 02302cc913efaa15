//! World-wide high scores: sending wins, and asking a score server.
//!
//! Nothing here uses the network until the player turns it on or asks for a
//! deletion, and then only on other threads.

mod outbox;
mod report;

use std::cell::{Cell, OnceCell};
use std::sync::LazyLock;
use std::time::Duration;

use gio::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use mines_engine::Status;
use score_client::protocol::{Refusal, referee};
use score_client::{Address, Client, Identity, Token};
use shell::signals;
use shell::task::{self, Job};

use super::{Records, Session, Update};
pub use report::{Report, Trouble};

pub const SWITCH_KEY: &str = "world-scores";
pub const SERVER_KEY: &str = "world-server";
const IDENTITY_FILE: &str = "world-identity";

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::WorldScores)]
    pub struct WorldScores {
        #[property(get, construct_only)]
        session: OnceCell<Session>,
        #[property(get, construct_only)]
        records: OnceCell<Records>,
        /// Where the present game stands with the server, if it was offered.
        pub(super) game_report: Cell<Option<Report>>,
        /// What became of the last win that was tried.
        pub(super) last_report: Cell<Option<Report>>,
        pub(super) sending: Job,
        /// Whether there is more to send than when the round under way began.
        pub(super) has_more: Cell<bool>,
        pub(super) retry: Job,
        pub(super) retry_wait: Cell<Duration>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for WorldScores {
        const NAME: &str = "MinesWorldScores";
        type Type = super::WorldScores;
    }

    #[glib::derived_properties]
    impl ObjectImpl for WorldScores {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 2]> = LazyLock::new(|| {
                ["reported", "configured"].map(|name| Signal::builder(name).build())
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    /// Emits `reported` when there is news of a win, and `configured` once the settings are final.
    pub struct WorldScores(ObjectSubclass<imp::WorldScores>);
}

impl WorldScores {
    pub fn new(session: &Session, records: &Records) -> Self {
        let world: Self = glib::Object::builder()
            .property("session", session)
            .property("records", records)
            .build();
        session.watch(&world, |world, update| {
            if update == Update::Started {
                world.imp().game_report.take();
            }
        });
        signals::watch_with(records, "win-offered", &world, |world, report: Report| {
            world
                .imp()
                .game_report
                .set(Some(report).filter(|_| world.session().over()));
            world.emit_by_name::<()>("reported", &[]);
            if report == Report::Sending {
                world.send_waiting_wins();
            }
        });
        // What is still being typed must not be sent, or be sent to.
        for key in [SERVER_KEY, "nickname", "comment"] {
            shell::settings::watch(session.settings(), Some(key), &world, |world, _| {
                world.imp().retry.cancel();
            });
        }
        world.send_waiting_wins();
        world
    }

    pub fn is_on(&self) -> bool {
        self.session().settings().boolean(SWITCH_KEY)
    }

    pub fn game_report(&self) -> Option<Report> {
        self.imp().game_report.get()
    }

    pub fn last_report(&self) -> Option<Report> {
        self.imp().last_report.get()
    }

    pub fn server(&self) -> Result<Address, Trouble> {
        let typed = self.session().settings().string(SERVER_KEY);
        let typed = Some(typed.trim()).filter(|typed| !typed.is_empty());
        let address = typed
            .or(shell::config::SCORE_SERVER)
            .and_then(|it| it.parse().ok());
        address.ok_or(Trouble::NoAddress)
    }

    /// Makes requests to the chosen server.
    pub async fn ask<T: Send + 'static>(
        &self,
        request: impl FnOnce(&Client) -> Result<T, score_client::Error> + Send + 'static,
    ) -> Result<T, Trouble> {
        let server = self.server()?;
        Ok(task::run(move || request(&Client::new(&server))).await?)
    }

    /// Deletes the player's scores, and says how many there were.
    pub async fn delete_scores(&self) -> Result<u64, Trouble> {
        let answer = self
            .ask_as_player(|client, token| client.delete_scores(token))
            .await?;
        // Wins that still wait would put the player straight back.
        self.records().run(|store| store.clear_outbox());
        self.imp().retry.cancel();
        self.imp().game_report.take();
        self.imp().last_report.take();
        self.emit_by_name::<()>("reported", &[]);
        Ok(answer.deleted)
    }

    async fn ask_as_player<T: Send + 'static>(
        &self,
        request: impl FnOnce(&Client, &Token) -> Result<T, score_client::Error> + Send + 'static,
    ) -> Result<T, Trouble> {
        let (server, path) = (self.server()?, self.records().folder().join(IDENTITY_FILE));
        // Among the other disk work, so that two requests cannot each make an identity.
        let identity = shell::files::in_order(move || Identity::load_or_create(&path)).await;
        let token = identity.map_err(|_| Trouble::NoIdentity)?.token(&server);
        Ok(task::run(move || request(&Client::new(&server), &token)).await?)
    }
}

/// For a win that is to be sent: whether a server could accept it, so that no other
/// leaves the machine.
pub(super) fn admit(session: &Session) -> Option<Result<(), Refusal>> {
    let is_offered = session.status() == Status::Won && session.settings().boolean(SWITCH_KEY);
    is_offered.then(|| referee::screen(&session.recording()).map(drop))
}
