//! Position identifiers, move notation and match files.
//!
//! Every reader checks what it reads against the rules, so whatever it returns can
//! be played on. `docs/backgammon-formats.md` describes the formats.

pub mod diagram;
pub mod ids;
pub mod mat;
pub mod notation;
pub mod position_id;
pub mod saved;
pub mod text;

mod error;
mod match_id;
mod xgid;

pub use error::{FileError, IdError, IdField, MAX_FILE_BYTES, Problem};
pub use notation::NotationError;
