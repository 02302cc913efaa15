//! The thread that owns the replica, and carries its messages over whichever
//! connection there is at the moment.

use std::net::{Shutdown, TcpStream};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use backgammon_engine::rules::{Action, PerSide, Rules};

use crate::guest::Caller;
use crate::journal::Journal;
use crate::link::{self, Link, LinkError, PING_INTERVAL};
use crate::message::{Frame, Nonce};
use crate::replica::Replica;
use crate::saved::Seat;
use crate::{End, Event, Fault};

pub(crate) type Report = Box<dyn FnMut(Event) + Send>;

/// Something for the relay to deal with.
pub(crate) enum Input {
    Act(Action),
    Say(String),
    Leave,
    /// Stops without a goodbye, to be resumed.
    Suspend,
    /// A handshake has succeeded.
    Connected(Link, Meeting),
    /// The connection of this number has something to report. Its reader waits until
    /// the sender is dropped, so a flood stays in the network and not in memory.
    Read(u64, Result<Frame, LinkError>, Sender<()>),
    TurnedAway(End),
    Failed(End),
}

/// What a handshake has settled.
pub(crate) struct Meeting {
    pub rules: Rules,
    pub names: PerSide<String>,
    pub guest: Nonce,
}

/// How other threads reach the relay.
#[derive(Clone)]
pub(crate) struct Mailbox {
    sender: Sender<Input>,
    is_open: Arc<AtomicBool>,
}

impl Mailbox {
    pub fn new() -> (Self, Receiver<Input>) {
        let (sender, receiver) = mpsc::channel();
        let is_open = Arc::new(AtomicBool::new(true));
        (Self { sender, is_open }, receiver)
    }

    /// Input for a session that has ended is dropped.
    pub fn post(&self, input: Input) {
        let _ = self.sender.send(input);
    }

    pub fn is_open(&self) -> bool {
        self.is_open.load(Ordering::Relaxed)
    }
}

struct Connection {
    number: u64,
    stream: TcpStream,
    /// How many of the replica's messages the other side has or is about to get, once
    /// it has said where to resume.
    delivered: Option<usize>,
}

pub(crate) struct Relay {
    mailbox: Mailbox,
    seat: Seat,
    journal: Journal,
    report: Report,
    replica: Option<Replica>,
    connection: Option<Connection>,
    connections_made: u64,
}

/// Why the relay stops.
enum Stop {
    Leave,
    Suspend,
    Ended(End),
}

type Flow = ControlFlow<Stop>;

impl Relay {
    pub fn new(
        mailbox: Mailbox,
        seat: Seat,
        replica: Option<Replica>,
        journal: Journal,
        report: Report,
    ) -> Self {
        Self {
            mailbox,
            seat,
            journal,
            report,
            replica,
            connection: None,
            connections_made: 0,
        }
    }

    /// Runs until the session ends.
    pub fn run(mut self, inputs: &Receiver<Input>) {
        self.begin();
        let mut last_ping = Instant::now();
        let stop = loop {
            let input = inputs.recv_timeout(PING_INTERVAL.saturating_sub(last_ping.elapsed()));
            let flow = input.map_or(Continue(()), |input| self.handle(input));
            self.flush();
            if let Break(stop) = flow {
                break stop;
            }
            if last_ping.elapsed() >= PING_INTERVAL {
                self.send(&Frame::Ping);
                last_ping = Instant::now();
            }
        };
        self.finish(stop);
    }

    fn begin(&mut self) {
        // The host knows its guest by an id, which so has to be kept before the first call.
        self.journal.catch_up(&self.seat, self.replica.as_ref());
        self.report_events();
        if self.replica.is_some() {
            self.interrupt();
        } else if let Some(caller) = self.caller() {
            thread::spawn(move || caller.call());
        }
    }

    fn caller(&self) -> Option<Caller> {
        match &self.seat {
            Seat::Guest(seat) => Some(Caller::new(seat.clone(), self.mailbox.clone())),
            Seat::Host(_) => None,
        }
    }

    fn handle(&mut self, input: Input) -> Flow {
        match (input, &mut self.replica) {
            (Input::Act(action), Some(replica)) => replica.request(action),
            (Input::Say(text), Some(replica)) => replica.say(&text),
            (Input::Act(_) | Input::Say(_), None) => {}
            (Input::Leave, _) => return Break(Stop::Leave),
            (Input::Suspend, _) => return Break(Stop::Suspend),
            (Input::Failed(end), _) => return Break(Stop::Ended(end)),
            (Input::TurnedAway(reason), _) => (self.report)(Event::TurnedAway(reason)),
            (Input::Connected(link, meeting), _) => self.connect(link, meeting),
            (Input::Read(number, frame, _done), _) => return self.read(number, frame),
        }
        Continue(())
    }

    fn connect(&mut self, link: Link, meeting: Meeting) {
        // The guest may notice a dropped line before the host does.
        if let Some(old) = self.connection.take() {
            link::close(&old.stream, Shutdown::Both);
        }
        let Ok(stream) = link.stream().try_clone() else {
            return self.interrupt();
        };
        if self.replica.is_some() {
            (self.report)(Event::Resumed);
        }
        if let Seat::Host(seat) = &mut self.seat {
            seat.guest = Some(meeting.guest);
        }
        let me = self.seat.side();
        let received = self
            .replica
            .get_or_insert_with(|| Replica::new(meeting.rules, meeting.names, me))
            .received();
        self.connections_made += 1;
        let (number, mailbox) = (self.connections_made, self.mailbox.clone());
        thread::spawn(move || read_frames(link, number, &mailbox));
        self.connection = Some(Connection {
            number,
            stream,
            delivered: None,
        });
        self.send(&Frame::Resume(received));
    }

    fn read(&mut self, number: u64, frame: Result<Frame, LinkError>) -> Flow {
        let current = self.connection.as_mut().filter(|c| c.number == number);
        let (Some(connection), Some(replica)) = (current, &mut self.replica) else {
            return Continue(());
        };
        let fault = |fault| Break(Stop::Ended(End::Fault(fault)));
        match (frame, connection.delivered) {
            (Err(LinkError::Lost), _) => self.interrupt(),
            (Err(LinkError::Fatal(end)), _) => return Break(Stop::Ended(end)),
            (Ok(Frame::Bye(reason)), _) => {
                return Break(Stop::Ended(reason.map_or(End::Left, End::Accused)));
            }
            (Ok(Frame::Ping), _) => {}
            (Ok(Frame::Resume(count)), None) if count <= replica.sent().len() => {
                connection.delivered = Some(count);
            }
            (Ok(Frame::Message(message)), Some(_)) => {
                return replica.receive(message).map_or_else(fault, Continue);
            }
            (Ok(Frame::Resume(_) | Frame::Message(_)), _) => return fault(Fault::Garbage),
        }
        Continue(())
    }

    fn interrupt(&mut self) {
        if let Some(connection) = self.connection.take() {
            link::close(&connection.stream, Shutdown::Both);
        }
        (self.report)(Event::Interrupted);
        if let Some(caller) = self.caller() {
            thread::spawn(move || caller.call_back());
        }
    }

    /// Reports what has happened in the match, and sends what the other side lacks,
    /// but only what a restart would not take back.
    fn flush(&mut self) {
        if !self.journal.catch_up(&self.seat, self.replica.as_ref()) {
            return;
        }
        self.report_events();
        let Some(replica) = &self.replica else { return };
        let connection = self.connection.as_mut();
        if let Some(delivered) = connection.and_then(|c| c.delivered.as_mut()) {
            let missing = replica.sent()[*delivered..].to_vec();
            *delivered = replica.sent().len();
            for message in missing {
                self.send(&Frame::Message(message));
            }
        }
    }

    fn report_events(&mut self) {
        let events = self.replica.iter_mut().flat_map(Replica::take_events);
        events.for_each(&mut self.report);
    }

    fn send(&self, frame: &Frame) {
        if let Some(Connection { stream, .. }) = &self.connection
            && link::write(stream, frame).is_err()
        {
            // The reader delivers what has already arrived, and then reports the loss.
            link::close(stream, Shutdown::Both);
        }
    }

    fn finish(mut self, stop: Stop) {
        self.mailbox.is_open.store(false, Ordering::Relaxed);
        if !matches!(stop, Stop::Suspend) {
            self.send(&Frame::Bye(match stop {
                Stop::Ended(End::Fault(fault)) => Some(fault),
                _ => None,
            }));
            self.journal.end(self.replica.is_some());
        }
        if let Some(connection) = &self.connection {
            link::close(&connection.stream, Shutdown::Write);
        }
        if let Stop::Ended(end) = stop {
            (self.report)(Event::Ended(end));
        }
    }
}

fn read_frames(mut link: Link, number: u64, mailbox: &Mailbox) {
    while mailbox.is_open() {
        let frame = link.read();
        let is_last = frame.is_err();
        let (done, handled) = mpsc::channel();
        mailbox.post(Input::Read(number, frame, done));
        // Nothing is ever sent: this returns when the relay drops the other end.
        let _ = handled.recv();
        if is_last {
            break;
        }
    }
    link.drain();
}
