//! The guest's side of opening a connection.

use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use backgammon_engine::rules::PerSide;

use crate::link::{self, Link, LinkError};
use crate::message::{Handshake, MAX_NAME_CHARS, one_line, random_nonce};
use crate::relay::{Input, Mailbox, Meeting};
use crate::saved::GuestSeat;
use crate::{End, Fault};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// The pause before calling again starts short, and doubles up to a limit.
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(3);

/// All that it takes to call a host, again and again.
#[derive(Clone)]
pub(crate) struct Caller {
    seat: GuestSeat,
    mailbox: Mailbox,
}

impl Caller {
    pub fn new(seat: GuestSeat, mailbox: Mailbox) -> Self {
        Self { seat, mailbox }
    }

    /// Calls once: a mistyped address should be reported, not tried for ever.
    pub fn call(&self) {
        let outcome = self.attempt();
        self.mailbox
            .post(outcome.unwrap_or(Input::Failed(End::Unreachable)));
    }

    /// Calls until there is an answer or the session ends.
    pub fn call_back(&self) {
        let mut pause = FIRST_PAUSE;
        loop {
            thread::sleep(pause);
            if !self.mailbox.is_open() {
                return;
            }
            match self.attempt() {
                // Whoever hosts there now is not hosting our match.
                Some(Input::Failed(End::WrongCode | End::Busy)) => {
                    return self.mailbox.post(Input::Failed(End::Left));
                }
                Some(outcome) => return self.mailbox.post(outcome),
                None => {}
            }
            pause = LONGEST_PAUSE.min(2 * pause);
        }
    }

    fn attempt(&self) -> Option<Input> {
        let connect = |address| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT).ok();
        let stream = self.seat.address.resolve().ok()?.find_map(connect)?;
        match self.shake_hands(stream) {
            Ok((link, meeting)) => Some(Input::Connected(link, meeting)),
            Err(LinkError::Fatal(reason)) => Some(Input::Failed(reason)),
            Err(LinkError::Lost) => None,
        }
    }

    fn shake_hands(&self, stream: TcpStream) -> Result<(Link, Meeting), LinkError> {
        let mut link = Link::open(stream)?;
        let Handshake::Challenge(challenge) = link.read()? else {
            return Err(Fault::Garbage.into());
        };
        // A player who has cancelled must not take the host's only seat.
        if !self.mailbox.is_open() {
            return Err(LinkError::Lost);
        }
        let nonce = random_nonce();
        let expected = self.seat.code.proof("host", &challenge, &nonce);
        let join = Handshake::Join {
            id: self.seat.id.clone(),
            proof: self.seat.code.proof("guest", &challenge, &nonce),
            nonce,
            name: self.seat.name.clone(),
        };
        link::write(link.stream(), &join)?;
        match link.read()? {
            Handshake::Welcome { proof, name, rules } if proof == expected => {
                let names = PerSide::new(one_line(&name, MAX_NAME_CHARS), self.seat.name.clone());
                let guest = self.seat.id.clone();
                Ok((
                    link,
                    Meeting {
                        rules,
                        names,
                        guest,
                    },
                ))
            }
            Handshake::Welcome { .. } | Handshake::WrongCode => {
                Err(LinkError::Fatal(End::WrongCode))
            }
            Handshake::Busy => Err(LinkError::Fatal(End::Busy)),
            Handshake::Challenge(_) | Handshake::Join { .. } => Err(Fault::Garbage.into()),
        }
    }
}
