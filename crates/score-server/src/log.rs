//! The log, which goes to standard error.

use std::fmt::Arguments;
use std::io::Write;

/// Writes a line in one piece. A log that cannot be written stops nothing.
pub fn line(text: Arguments) {
    let _ = std::io::stderr().write_all(format!("{text}\n").as_bytes());
}
