//! A session, with its events to wait for.

use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use backgammon_engine::rules::{Match, Rules};
use backgammon_net::{Address, DEFAULT_PORT, End, Event, Invitation, JoinCode, Reach, Session};

const TIMEOUT: Duration = Duration::from_secs(30);

pub struct Player {
    pub session: Session,
    /// The match as of the last event that was waited for.
    pub play: Match,
    events: Receiver<Event>,
}

impl Player {
    pub fn host(rules: Rules) -> (Self, Invitation) {
        let (sender, events) = mpsc::channel();
        let report = move |event| drop(sender.send(event));
        let (session, invitation) =
            Session::host(Reach::ThisMachine, "Ann", rules, report).unwrap();
        (Self::new(session, events), invitation)
    }

    /// A host whose port no other test takes over when it is free.
    pub fn host_on_a_port_of_its_own() -> (Self, Invitation) {
        let mut passed_over = Vec::new();
        loop {
            let (host, invitation) = Self::host(Rules::MONEY);
            if invitation.addresses[0].port() != DEFAULT_PORT {
                return (host, invitation);
            }
            passed_over.push(host);
        }
    }

    pub fn join(address: SocketAddr, code: &JoinCode) -> Self {
        let (sender, events) = mpsc::channel();
        let address = Address::parse(&address.to_string()).unwrap();
        let report = move |event| drop(sender.send(event));
        Self::new(Session::join(address, code.clone(), "Bo", report), events)
    }

    pub fn new(session: Session, events: Receiver<Event>) -> Self {
        let play = Match::new(Rules::MONEY);
        Self {
            session,
            play,
            events,
        }
    }

    pub fn wait_for(&mut self, wanted: impl Fn(&Event) -> bool) -> Event {
        loop {
            let event = self.events.recv_timeout(TIMEOUT).unwrap();
            if let Event::Started { play, .. } | Event::Changed(play) = &event {
                self.play = (**play).clone();
            }
            if wanted(&event) {
                return event;
            }
            assert!(
                !matches!(event, Event::Ended(_) | Event::Refused(_)),
                "{event:?}"
            );
        }
    }

    pub fn wait_for_start(&mut self) {
        self.wait_for(|event| matches!(event, Event::Started { .. }));
    }

    pub fn wait_for_end(&mut self) -> End {
        match self.wait_for(|event| matches!(event, Event::Ended(_))) {
            Event::Ended(end) => end,
            _ => unreachable!(),
        }
    }
}

pub fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < TIMEOUT);
        thread::sleep(Duration::from_millis(20));
    }
}
