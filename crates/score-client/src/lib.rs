//! The client of the world-wide high score server.
//!
//! Every request blocks, for at most [`TIMEOUT`], so make it on a worker thread.
//! HTTPS trusts the system's certificates.

mod address;
mod client;
mod identity;

pub use address::{Address, AddressError};
pub use client::{Client, Error, TIMEOUT};
pub use identity::{Identity, Token};
pub use score_protocol as protocol;
