//! Identifiers, notation, match files and saved games.

mod ids;
mod mat;
mod moves;
mod saved;
#[path = "../support/mod.rs"]
mod support;
mod transcripts;
mod xg;
