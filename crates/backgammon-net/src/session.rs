//! The handle on a network match.

use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{io, thread};

use backgammon_engine::rules::{Action, Rules};

use crate::address::addresses_of;
use crate::guest::Caller;
use crate::host::Door;
use crate::relay::{Input, Mailbox, Relay};
use crate::{Address, Event, JoinCode, Reach};

/// How long leaving waits for the goodbye to go out, in case the program is quitting.
const GOODBYE_TIMEOUT: Duration = Duration::from_millis(100);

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
}

impl Session {
    /// Starts listening for a guest. `report` is called on another thread.
    pub fn host(
        reach: Reach,
        name: &str,
        rules: Rules,
        report: impl FnMut(Event) + Send + 'static,
    ) -> io::Result<(Self, Invitation)> {
        let listener = reach.listen()?;
        listener.set_nonblocking(true)?;
        let invitation = Invitation {
            addresses: addresses_of(listener.local_addr()?),
            code: JoinCode::random(),
        };
        let (mailbox, inputs) = Mailbox::new();
        let door = Door::new(invitation.code.clone(), name, rules, mailbox.clone());
        thread::spawn(move || door.attend(&listener));
        let relay = Relay::new(mailbox.clone(), None, Box::new(report));
        Ok((Self::start(relay, mailbox, inputs), invitation))
    }

    /// Starts calling a host. `report` is called on another thread.
    pub fn join(
        address: Address,
        code: JoinCode,
        name: &str,
        report: impl FnMut(Event) + Send + 'static,
    ) -> Self {
        let (mailbox, inputs) = Mailbox::new();
        let caller = Caller::new(address, code, name, mailbox.clone());
        let relay = Relay::new(mailbox.clone(), Some(caller.clone()), Box::new(report));
        thread::spawn(move || caller.call());
        Self::start(relay, mailbox, inputs)
    }

    fn start(relay: Relay, mailbox: Mailbox, inputs: Receiver<Input>) -> Self {
        let (running, finished) = mpsc::channel();
        thread::spawn(move || {
            relay.run(&inputs);
            drop(running);
        });
        Self { mailbox, finished }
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
        let _ = self.finished.recv_timeout(GOODBYE_TIMEOUT);
    }
}
