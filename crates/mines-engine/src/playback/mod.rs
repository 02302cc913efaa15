//! Plays a recording back, and sums it up.
