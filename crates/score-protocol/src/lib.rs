//! What Mines and the score server say to each other, and which wins count.
//!
//! Both sides use the same [`referee`], so the game can tell the player at once
//! why a win will not be sent. `docs/developing/score-server.md` describes the routes.

mod leaderboard;
mod messages;
pub mod referee;
mod refusal;
pub mod text;

pub use leaderboard::{LEVELS, Leaderboard};
pub use messages::{Accepted, Deleted, Failure, Page, Score, Submission};
pub use refusal::Refusal;

// Not a type alias, through which the variants could not be imported.
#[deprecated = "renamed to `Leaderboard`"]
pub use leaderboard::Leaderboard as Table;

/// The route of the tables, below the server's address.
pub const SCORES_PATH: &str = "/api/v1/scores";

/// The largest request body that a server takes.
pub const MAX_BODY_BYTES: usize = 512 * 1024;

/// The largest recording that fits a request, in Base64 and with the texts.
pub const MAX_RECORDING_BYTES: usize = (MAX_BODY_BYTES - 4096) / 4 * 3;
