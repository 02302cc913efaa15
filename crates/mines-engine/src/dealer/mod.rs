//! Decides where the mines lie, for each way to play.
