//! Position identifiers, move notation and match files.
//!
//! Every reader plays what it reads through the rules, so whatever it returns can
//! be played on. `docs/formats/backgammon.md` describes the formats.

pub mod diagram;
pub mod ids;
pub mod mat;
pub mod notation;
pub mod packed;
pub mod position_id;
pub mod saved;
pub mod sgf;
pub mod text;
pub mod transcript;

mod error;
mod match_id;
mod xg;
mod xgid;

pub use error::{FileError, IdError, IdField, MAX_FILE_BYTES, Problem};
pub use notation::NotationError;
