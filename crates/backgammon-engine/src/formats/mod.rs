//! Position identifiers, move notation and match files.
