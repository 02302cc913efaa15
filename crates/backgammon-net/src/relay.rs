//! The thread that owns the table, and carries its messages over whichever
//! connection there is at the moment.

use std::net::{Shutdown, TcpStream};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use backgammon_engine::rules::{Action, Match};

use crate::guest::Caller;
use crate::link::{self, Link, LinkError, PING_INTERVAL};
use crate::message::Frame;
use crate::table::{HOST, Table};
use crate::{End, Event, Fault};

/// Something for the relay to deal with.
pub(crate) enum Input {
    Act(Action),
    Say(String),
    Leave,
    /// A handshake has succeeded, with the match as it would begin.
    Connected(Link, Box<Match>),
    /// The connection of this number has something to report. Its reader waits until
    /// the sender is dropped, so a flood stays in the network and not in memory.
    Read(u64, Result<Frame, LinkError>, Sender<()>),
    TurnedAway(End),
    Failed(End),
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
    /// How many of the table's messages the other side has or is about to get, once
    /// it has said where to resume.
    delivered: Option<usize>,
}

pub(crate) struct Relay {
    mailbox: Mailbox,
    /// The guest has one.
    caller: Option<Caller>,
    report: Box<dyn FnMut(Event) + Send>,
    table: Option<Table>,
    connection: Option<Connection>,
    connections_made: u64,
}

/// `Break(None)` is this side's player leaving.
type Flow = ControlFlow<Option<End>>;

impl Relay {
    pub fn new(
        mailbox: Mailbox,
        caller: Option<Caller>,
        report: Box<dyn FnMut(Event) + Send>,
    ) -> Self {
        Self {
            mailbox,
            caller,
            report,
            table: None,
            connection: None,
            connections_made: 0,
        }
    }

    /// Runs until the session ends.
    pub fn run(mut self, inputs: &Receiver<Input>) {
        let mut last_ping = Instant::now();
        let end = loop {
            let input = inputs.recv_timeout(PING_INTERVAL.saturating_sub(last_ping.elapsed()));
            let flow = input.map_or(Continue(()), |input| self.handle(input));
            self.flush();
            if let Break(end) = flow {
                break end;
            }
            if last_ping.elapsed() >= PING_INTERVAL {
                self.send(&Frame::Ping);
                last_ping = Instant::now();
            }
        };
        self.finish(end);
    }

    fn handle(&mut self, input: Input) -> Flow {
        match (input, &mut self.table) {
            (Input::Act(action), Some(table)) => table.request(action),
            (Input::Say(text), Some(table)) => table.say(&text),
            (Input::Act(_) | Input::Say(_), None) => {}
            (Input::Leave, _) => return Break(None),
            (Input::Failed(end), _) => return Break(Some(end)),
            (Input::TurnedAway(reason), _) => (self.report)(Event::TurnedAway(reason)),
            (Input::Connected(link, play), _) => self.connect(link, *play),
            (Input::Read(number, frame, _done), _) => return self.read(number, frame),
        }
        Continue(())
    }

    fn connect(&mut self, link: Link, play: Match) {
        // The guest may notice a dropped line before the host does.
        if let Some(old) = self.connection.take() {
            link::close(&old.stream, Shutdown::Both);
        }
        let Ok(stream) = link.stream().try_clone() else {
            return self.interrupt();
        };
        if self.table.is_some() {
            (self.report)(Event::Resumed);
        }
        let me = if self.caller.is_some() {
            HOST.other()
        } else {
            HOST
        };
        let received = self
            .table
            .get_or_insert_with(|| Table::new(play, me))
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
        let (Some(connection), Some(table)) = (current, &mut self.table) else {
            return Continue(());
        };
        let fault = |fault| Break(Some(End::Fault(fault)));
        match (frame, connection.delivered) {
            (Err(LinkError::Lost), _) => self.interrupt(),
            (Err(LinkError::Fatal(end)), _) => return Break(Some(end)),
            (Ok(Frame::Bye(reason)), _) => {
                return Break(Some(reason.map_or(End::Left, End::Accused)));
            }
            (Ok(Frame::Ping), _) => {}
            (Ok(Frame::Resume(count)), None) if count <= table.sent().len() => {
                connection.delivered = Some(count);
            }
            (Ok(Frame::Message(message)), Some(_)) => {
                return table.receive(message).map_or_else(fault, Continue);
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
        if let Some(caller) = self.caller.clone() {
            thread::spawn(move || caller.call_back());
        }
    }

    /// Reports what has happened at the table, and sends what the other side lacks.
    fn flush(&mut self) {
        let Some(table) = &mut self.table else { return };
        table.take_events().into_iter().for_each(&mut self.report);
        let connection = self.connection.as_mut();
        if let Some(delivered) = connection.and_then(|c| c.delivered.as_mut()) {
            let missing = table.sent()[*delivered..].to_vec();
            *delivered = table.sent().len();
            for message in missing {
                self.send(&Frame::Message(message));
            }
        }
    }

    fn send(&self, frame: &Frame) {
        if let Some(Connection { stream, .. }) = &self.connection
            && link::write(stream, frame).is_err()
        {
            // The reader delivers what has already arrived, and then reports the loss.
            link::close(stream, Shutdown::Both);
        }
    }

    fn finish(mut self, end: Option<End>) {
        self.mailbox.is_open.store(false, Ordering::Relaxed);
        self.send(&Frame::Bye(match end {
            Some(End::Fault(fault)) => Some(fault),
            _ => None,
        }));
        if let Some(connection) = &self.connection {
            link::close(&connection.stream, Shutdown::Write);
        }
        if let Some(end) = end {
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
