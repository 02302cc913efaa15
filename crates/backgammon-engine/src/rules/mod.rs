//! Turns, games and matches.
