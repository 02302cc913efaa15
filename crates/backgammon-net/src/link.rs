//! One TCP connection, as bounded lines.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{End, Fault};

const GREETING: &str = "PARLOUR-BACKGAMMON ";
const VERSION: u32 = 1;
/// The longest line, with its line feed.
const MAX_LINE_BYTES: usize = 4096;
/// How long a line may take before the connection counts as dropped.
const PATIENCE: Duration = Duration::from_secs(15);
/// How often each side shows that it is still there.
pub(crate) const PING_INTERVAL: Duration = Duration::from_secs(4);
/// How much is read and thrown away so that a connection can close in good order.
const MAX_DRAIN_BYTES: u64 = 1 << 20;

/// Why a connection is of no more use.
#[derive(Clone, Copy, Debug)]
pub(crate) enum LinkError {
    /// It dropped, and another may do better.
    Lost,
    /// There is no point in trying again.
    Fatal(End),
}

impl From<io::Error> for LinkError {
    fn from(_: io::Error) -> Self {
        Self::Lost
    }
}

impl From<Fault> for LinkError {
    fn from(fault: Fault) -> Self {
        Self::Fatal(End::Fault(fault))
    }
}

/// A stream whose reads share one deadline, so that a trickle cannot hold it open.
struct Timed {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now());
        self.stream
            .set_read_timeout(Some(left.ok_or(io::ErrorKind::TimedOut)?))?;
        self.stream.read(buffer)
    }
}

pub(crate) struct Link {
    reader: BufReader<Timed>,
}

impl Link {
    /// Exchanges greetings, which name the protocol and its version.
    pub fn open(mut stream: TcpStream) -> Result<Self, LinkError> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.write_all(format!("{GREETING}{VERSION}\n").as_bytes())?;
        let deadline = Instant::now();
        let reader = BufReader::new(Timed { stream, deadline });
        let mut link = Self { reader };
        let line = link.read_line()?;
        let version = str::from_utf8(&line)
            .ok()
            .and_then(|line| line.strip_prefix(GREETING)?.trim().parse().ok());
        match version.ok_or(Fault::Garbage)? {
            VERSION => Ok(link),
            other => Err(LinkError::Fatal(End::Version(other))),
        }
    }

    pub fn stream(&self) -> &TcpStream {
        &self.reader.get_ref().stream
    }

    pub fn read<T: DeserializeOwned>(&mut self) -> Result<T, LinkError> {
        Ok(serde_json::from_slice(&self.read_line()?).or(Err(Fault::Garbage))?)
    }

    fn read_line(&mut self) -> Result<Vec<u8>, LinkError> {
        self.reader.get_mut().deadline = Instant::now() + PATIENCE;
        let mut line = Vec::new();
        let mut bounded = self.reader.by_ref().take(MAX_LINE_BYTES as u64);
        bounded.read_until(b'\n', &mut line)?;
        match line.last() {
            Some(b'\n') => Ok(line),
            _ if line.len() == MAX_LINE_BYTES => Err(Fault::Oversized.into()),
            // The connection was cut, perhaps in the middle of a line.
            _ => Err(LinkError::Lost),
        }
    }

    /// Reads on until the other side closes. Closing with unread data would reset the
    /// connection, and could destroy the last line sent.
    pub fn drain(self) {
        // However this ends, the connection is done with.
        let _ = io::copy(&mut self.reader.take(MAX_DRAIN_BYTES), &mut io::sink());
    }
}

pub(crate) fn write(mut stream: &TcpStream, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    stream.write_all(&line)
}

/// Shuts a connection down, unless it is down already.
pub(crate) fn close(stream: &TcpStream, how: Shutdown) {
    let _ = stream.shutdown(how);
}
