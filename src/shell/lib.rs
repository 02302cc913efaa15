//! What both games share.
