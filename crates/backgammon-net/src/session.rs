//! The handle on a network match.

use std::net::{SocketAddr, TcpListener};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{io, thread};

use backgammon_engine::rules::{Action, Rules};

use crate::host::Door;
use crate::journal::Journal;
use crate::relay::{Input, Mailbox, Relay, Report};
use crate::replica::Replica;
use crate::saved::{self, GuestSeat, HostSeat, Seat};
use crate::{Address, Event, JoinCode, Keeper, Reach, ResumeError, address};

/// How long leaving waits for the goodbye to go out, in case the program is quitting.
const GOODBYE_TIMEOUT: Duration = Duration::from_millis(100);
/// The same for a session with a keeper, which may have to wait for the disk.
const KEEPER_TIMEOUT: Duration = Duration::from_secs(1);

/// What the host's player passes on to the guest's.
#[derive(Clone, Debug)]
pub struct Invitation {
    /// Where the host can be reached, the likeliest first. Never empty.
    pub addresses: Vec<SocketAddr>,
    /// The code that lets one guest in.
    pub code: JoinCode,
}

/// One side of a network match. Dropping it leaves the match and stops listening.
pub struct Session {
    mailbox: Mailbox,
    /// Disconnects when the relay has finished.
    finished: Receiver<()>,
    patience: Duration,
}

impl Session {
    /// Starts listening for a guest. `report` is called on another thread.
    pub fn host(
        reach: Reach,
        name: &str,
        rules: Rules,
        report: impl FnMut(Event) + Send + 'static,
    ) -> io::Result<(Self, Invitation)> {
        Self::start_hosting(reach, name, rules, Journal::default(), Box::new(report))
    }

    /// Like [`Self::host`], for a session that can be [resumed](Self::resume).
    ///
    /// If it ends before a guest has come, `keeper` gets back what it held.
    pub fn host_kept(
        reach: Reach,
        name: &str,
        rules: Rules,
        keeper: impl Keeper,
        report: impl FnMut(Event) + Send + 'static,
    ) -> io::Result<(Self, Invitation)> {
        Self::start_hosting(
            reach,
            name,
            rules,
            Journal::displacing(keeper),
            Box::new(report),
        )
    }

    /// Starts calling a host. `report` is called on another thread.
    pub fn join(
        address: Address,
        code: JoinCode,
        name: &str,
        report: impl FnMut(Event) + Send + 'static,
    ) -> Self {
        let seat = Seat::Guest(GuestSeat::new(address, code, name));
        Self::start(seat, None, Journal::default(), Box::new(report))
    }

    /// Like [`Self::join`], for a session that can be [resumed](Self::resume).
    ///
    /// If `keeper` holds a session that joined with this code, that one goes on, at
    /// this address. If it holds another, it gets that back should this call fail.
    pub fn join_kept(
        address: Address,
        code: JoinCode,
        name: &str,
        keeper: impl Keeper,
        report: impl FnMut(Event) + Send + 'static,
    ) -> Self {
        match keeper.kept().and_then(|blob| saved::read(&blob).ok()) {
            Some((Seat::Guest(seat), replica)) if seat.code == code => {
                let seat = Seat::Guest(GuestSeat { address, ..seat });
                Self::start(seat, replica, Journal::new(keeper), Box::new(report))
            }
            _ => {
                let seat = Seat::Guest(GuestSeat::new(address, code, name));
                Self::start(seat, None, Journal::displacing(keeper), Box::new(report))
            }
        }
    }

    /// Goes on with the session whose [`Keeper`] was last given `blob`. A host listens
    /// where it did, and has its invitation again; a guest calls until it is answered.
    ///
    /// If the two sides had met, the first events are [`Event::Started`], with the
    /// match as it stands, and [`Event::Interrupted`]. An error leaves the blob kept.
    pub fn resume(
        blob: &[u8],
        keeper: impl Keeper,
        report: impl FnMut(Event) + Send + 'static,
    ) -> Result<(Self, Option<Invitation>), ResumeError> {
        let (seat, replica) = saved::read(blob)?;
        let (journal, report) = (Journal::new(keeper), Box::new(report));
        let Seat::Host(seat) = seat else {
            return Ok((Self::start(seat, replica, journal, report), None));
        };
        let listener = address::listen_again(seat.address)?;
        let (session, invitation) = Self::attend(listener, seat, replica, journal, report)?;
        Ok((session, Some(invitation)))
    }

    fn start_hosting(
        reach: Reach,
        name: &str,
        rules: Rules,
        journal: Journal,
        report: Report,
    ) -> io::Result<(Self, Invitation)> {
        let listener = reach.listen()?;
        let seat = HostSeat::new(listener.local_addr()?, name, rules);
        Self::attend(listener, seat, None, journal, report)
    }

    fn attend(
        listener: TcpListener,
        seat: HostSeat,
        replica: Option<Replica>,
        journal: Journal,
        report: Report,
    ) -> io::Result<(Self, Invitation)> {
        listener.set_nonblocking(true)?;
        let invitation = Invitation {
            addresses: address::addresses_of(seat.address),
            code: seat.code.clone(),
        };
        let session = Self::start(Seat::Host(seat.clone()), replica, journal, report);
        let door = Door::new(seat, session.mailbox.clone());
        thread::spawn(move || door.attend(&listener));
        Ok((session, invitation))
    }

    fn start(seat: Seat, replica: Option<Replica>, journal: Journal, report: Report) -> Self {
        let (mailbox, inputs) = Mailbox::new();
        let (running, finished) = mpsc::channel();
        let patience = if journal.is_kept() {
            KEEPER_TIMEOUT
        } else {
            GOODBYE_TIMEOUT
        };
        let relay = Relay::new(mailbox.clone(), seat, replica, journal, report);
        thread::spawn(move || {
            relay.run(&inputs);
            drop(running);
        });
        Self {
            mailbox,
            finished,
            patience,
        }
    }

    /// Stops without leaving the match, for a program that is quitting. The other
    /// side sees a dropped line, and waits for the session to be [resumed](Self::resume).
    pub fn suspend(self) {
        self.mailbox.post(Input::Suspend);
    }

    /// Acts for this machine's player. The dice in a roll are ignored: both sides make
    /// them together. While the connection is down, the action waits for it.
    pub fn act(&self, action: Action) {
        self.mailbox.post(Input::Act(action));
    }

    /// Sends a chat message.
    pub fn say(&self, text: &str) {
        self.mailbox.post(Input::Say(text.to_owned()));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.mailbox.post(Input::Leave);
        // Either way of returning will do: finished, or given up on.
        let _ = self.finished.recv_timeout(self.patience);
    }
}
