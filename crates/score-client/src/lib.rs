//! The client of the world-wide high score server.
