//! Turns, games, matches and dice.

mod dice;
mod games;
#[path = "../support/mod.rs"]
mod support;
mod turns;
mod variants;
