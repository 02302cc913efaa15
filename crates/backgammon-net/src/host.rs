//! The host's door: listens, and lets one guest in, as often as it has to.

use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use backgammon_engine::rules::PerSide;

use crate::link::{self, Link, LinkError};
use crate::message::{Handshake, MAX_NAME_CHARS, Nonce, one_line, random_nonce};
use crate::relay::{Input, Mailbox, Meeting};
use crate::saved::HostSeat;
use crate::{End, Fault};

/// After this many wrong codes, the host stops.
pub const MAX_WRONG_CODES: u32 = 5;
/// How many callers may be in their handshake at once.
const MAX_CALLERS: usize = 32;
/// How often the listener looks for callers, and for the end of the session.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

struct Visitors {
    wrong_codes: u32,
    guest: Option<Nonce>,
}

pub(crate) struct Door {
    seat: HostSeat,
    mailbox: Mailbox,
    visitors: Mutex<Visitors>,
}

impl Door {
    pub fn new(seat: HostSeat, mailbox: Mailbox) -> Self {
        let visitors = Visitors {
            wrong_codes: 0,
            guest: seat.guest.clone(),
        };
        Self {
            seat,
            mailbox,
            visitors: Mutex::new(visitors),
        }
    }

    /// Answers callers until the session ends. `listener` must not block.
    pub fn attend(self, listener: &TcpListener) {
        let door = Arc::new(self);
        while door.mailbox.is_open() {
            match listener.accept() {
                Ok((stream, _)) if Arc::strong_count(&door) <= MAX_CALLERS => {
                    let door = Arc::clone(&door);
                    thread::spawn(move || door.answer(stream));
                }
                Ok(_) => {}
                Err(_) => thread::sleep(POLL_INTERVAL),
            }
        }
    }

    fn answer(&self, stream: TcpStream) {
        match self.shake_hands(stream) {
            Ok((link, meeting)) => self.mailbox.post(Input::Connected(link, meeting)),
            Err(LinkError::Fatal(End::TooManyGuesses)) => {
                self.mailbox.post(Input::Failed(End::TooManyGuesses));
            }
            Err(LinkError::Fatal(reason)) => self.mailbox.post(Input::TurnedAway(reason)),
            Err(LinkError::Lost) => {}
        }
    }

    fn shake_hands(&self, stream: TcpStream) -> Result<(Link, Meeting), LinkError> {
        stream.set_nonblocking(false)?;
        let mut link = Link::open(stream)?;
        let challenge = random_nonce();
        link::write(link.stream(), &Handshake::Challenge(challenge.clone()))?;
        let Handshake::Join {
            id,
            nonce,
            proof,
            name,
        } = link.read()?
        else {
            return Err(Fault::Garbage.into());
        };
        let knows_code = proof == self.seat.code.proof("guest", &challenge, &nonce);
        if let Err(reason) = self.admit(id.clone(), knows_code) {
            let refusal = match reason {
                End::Busy => Handshake::Busy,
                _ => Handshake::WrongCode,
            };
            // The guess counts whether or not the caller stays for the answer.
            let _ = link::write(link.stream(), &refusal);
            return Err(LinkError::Fatal(reason));
        }
        let welcome = Handshake::Welcome {
            proof: self.seat.code.proof("host", &challenge, &nonce),
            name: self.seat.name.clone(),
            rules: self.seat.rules,
        };
        link::write(link.stream(), &welcome)?;
        let meeting = Meeting {
            rules: self.seat.rules,
            names: PerSide::new(self.seat.name.clone(), one_line(&name, MAX_NAME_CHARS)),
            guest: id,
        };
        Ok((link, meeting))
    }

    /// Once there is a guest, nobody else learns whether a code is right, and no
    /// number of guesses can stop the match.
    fn admit(&self, id: Nonce, knows_code: bool) -> Result<(), End> {
        let mut visitors = self.visitors.lock().expect("admitting cannot panic");
        match &visitors.guest {
            Some(guest) if *guest == id && knows_code => Ok(()),
            Some(_) => Err(End::Busy),
            None if knows_code && visitors.wrong_codes < MAX_WRONG_CODES => {
                visitors.guest = Some(id);
                Ok(())
            }
            None => {
                visitors.wrong_codes += 1;
                Err(match visitors.wrong_codes {
                    ..MAX_WRONG_CODES => End::WrongCode,
                    _ => End::TooManyGuesses,
                })
            }
        }
    }
}
