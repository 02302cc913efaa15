//! Backgammon between two machines, over TCP.
