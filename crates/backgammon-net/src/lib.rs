//! Backgammon between two machines, over TCP.
//!
//! One side calls [`Session::host`] and passes its address and [`JoinCode`] on; the
//! other calls [`Session::join`]. A session runs on threads of its own and reports
//! through a callback, so no call waits for the network. Both sides keep the whole
//! match and check every action. `docs/formats/backgammon-protocol.md` describes the wire.
//!
//! A session that has a [`Keeper`] outlives its program: see [`Session::resume`].

mod address;
mod code;
mod event;
mod guest;
mod host;
mod journal;
mod keeper;
mod link;
mod message;
mod relay;
mod replica;
mod saved;
mod session;

pub use address::{Address, DEFAULT_PORT, Reach};
pub use code::JoinCode;
pub use event::{End, Event, Fault};
pub use host::MAX_WRONG_CODES;
pub use keeper::{FileKeeper, Keeper};
pub use message::MAX_CHAT_CHARS;
pub use saved::{ResumeError, kept_match};
pub use session::{Invitation, Session};
