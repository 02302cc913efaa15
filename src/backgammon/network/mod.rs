//! Playing against someone on another machine: the lobby, and the chat.

mod chat;
pub mod lobby;

pub use chat::Chat;
