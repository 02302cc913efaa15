//! Backgammon between two machines, over TCP.
//!
//! One side calls [`Session::host`] and passes its address and [`JoinCode`] on; the
//! other calls [`Session::join`]. A session runs on threads of its own and reports
//! through a callback, so no call waits for the network. Both sides keep the whole
//! match and check every action. `docs/backgammon-protocol.md` describes the wire.

mod address;
mod code;
mod event;
mod guest;
mod host;
mod link;
mod message;
mod relay;
mod session;
mod table;

pub use address::{Address, DEFAULT_PORT, Reach};
pub use code::JoinCode;
pub use event::{End, Event, Fault};
pub use host::MAX_WRONG_CODES;
pub use message::MAX_CHAT_CHARS;
pub use session::{Invitation, Session};
