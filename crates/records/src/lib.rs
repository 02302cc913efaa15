//! What a player keeps, in SQLite.
