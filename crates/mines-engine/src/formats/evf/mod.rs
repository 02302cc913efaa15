//! EVF, the replays of Metasweeper. Versions 0 to 4 are read, and version 4 is written.

mod gestures;
mod read;
mod write;

pub(super) use read::read;
pub use write::Credits;
pub(super) use write::write;

const LATEST_VERSION: u8 = 4;

// Bits of the summary byte.
const WON: u8 = 0x80;
const NO_FLAGS: u8 = 0x10;
const CONVERTED: u8 = 0x08;

// Event codes of version 4, besides those of the mouse.
const END: u8 = 0;
const WAIT: u8 = 255;
