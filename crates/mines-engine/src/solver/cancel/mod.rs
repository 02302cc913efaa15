//! Giving up on work that nobody waits for any more.
//!
//! Long work is generic over [`Cancel`], and checks it in each loop that grows
//! with the board or with a region. With [`Never`], the checks compile to nothing.
//! Such a loop is compiled twice, so its hot helpers need `#[inline(always)]`.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering};

/// Says whether work may go on.
pub(crate) trait Cancel: Copy {
    type Error;

    fn check(self) -> Result<(), Self::Error>;
}

/// Lets the work run to its end.
#[derive(Clone, Copy)]
pub(crate) struct Never;

impl Cancel for Never {
    type Error = Infallible;

    #[inline]
    fn check(self) -> Result<(), Infallible> {
        Ok(())
    }
}

pub(crate) struct Cancelled;

impl Cancel for &AtomicBool {
    type Error = Cancelled;

    #[inline]
    fn check(self) -> Result<(), Cancelled> {
        if self.load(Ordering::Relaxed) {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests;
