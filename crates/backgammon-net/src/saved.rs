//! The blob that a session is resumed from: JSON with a version.

use std::io;
use std::net::SocketAddr;

use backgammon_engine::rules::{Match, Rules, Side};
use serde::{Deserialize, Serialize};

use crate::message::{MAX_NAME_CHARS, Nonce, one_line, random_nonce};
use crate::replica::{HOST, Replica, State};
use crate::{Address, JoinCode};

const VERSION: u32 = 1;

/// Why a session cannot be resumed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// The blob is not one that a session gave out.
    #[error("the saved network match is damaged")]
    Damaged,
    /// A later version gave it out.
    #[error("the network match was saved by a newer version")]
    Newer,
    /// The host cannot listen where its guest will call.
    #[error("cannot listen for the guest: {0}")]
    Listen(#[from] io::Error),
}

/// Who this side is, and how it meets the other.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Seat {
    Host(HostSeat),
    Guest(GuestSeat),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct HostSeat {
    pub address: SocketAddr,
    pub code: JoinCode,
    pub name: String,
    pub rules: Rules,
    /// The id of the one guest, once there is one.
    pub guest: Option<Nonce>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct GuestSeat {
    pub address: Address,
    pub code: JoinCode,
    pub name: String,
    pub id: Nonce,
}

impl Seat {
    pub fn side(&self) -> Side {
        match self {
            Self::Host(_) => HOST,
            Self::Guest(_) => HOST.other(),
        }
    }
}

impl HostSeat {
    pub fn new(address: SocketAddr, name: &str, rules: Rules) -> Self {
        Self {
            address,
            code: JoinCode::random(),
            name: one_line(name, MAX_NAME_CHARS),
            rules,
            guest: None,
        }
    }
}

impl GuestSeat {
    pub fn new(address: Address, code: JoinCode, name: &str) -> Self {
        Self {
            address,
            code,
            name: one_line(name, MAX_NAME_CHARS),
            id: random_nonce(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Saved<S, R> {
    version: u32,
    seat: S,
    replica: Option<R>,
}

pub(crate) fn write(seat: &Seat, replica: Option<&Replica>) -> Vec<u8> {
    let saved = Saved {
        version: VERSION,
        seat,
        replica: replica.map(Replica::state),
    };
    serde_json::to_vec(&saved).expect("a session is plain data")
}

/// The match in a [`Keeper`](crate::Keeper)'s blob, and the side of this machine's player.
/// There is none if the two sides had not met.
pub fn kept_match(blob: &[u8]) -> Result<Option<(Match, Side)>, ResumeError> {
    Ok(read(blob)?.1.map(Replica::into_match))
}

pub(crate) fn read(blob: &[u8]) -> Result<(Seat, Option<Replica>), ResumeError> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    match serde_json::from_slice(blob) {
        Ok(Header { version: VERSION }) => {}
        Ok(Header { version }) if version > VERSION => return Err(ResumeError::Newer),
        _ => return Err(ResumeError::Damaged),
    }
    let saved: Saved<Seat, State> = serde_json::from_slice(blob).or(Err(ResumeError::Damaged))?;
    let replica = (saved.replica).map(|state| Replica::restore(state, saved.seat.side()));
    Ok((
        saved.seat,
        replica.transpose().or(Err(ResumeError::Damaged))?,
    ))
}
