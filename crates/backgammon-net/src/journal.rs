//! Sees to it that what is kept is never behind what the other side has been sent.
//!
//! A side that came back with an older state would have forgotten a secret that it
//! had committed to, or would reveal one for a second share. What it had only
//! received needs no such care: the other side sends that again.

use crate::Keeper;
use crate::replica::Replica;
use crate::saved::{self, Seat};

/// The default keeps nothing.
#[derive(Default)]
pub(crate) struct Journal {
    keeper: Option<Box<dyn Keeper>>,
    /// The blob of another session, which this one displaces only if its match begins.
    displaced: Option<Vec<u8>>,
    /// The revision that has been dealt with. 0 is the one before the sides have met.
    revision: Option<usize>,
}

impl Journal {
    pub fn new(keeper: impl Keeper) -> Self {
        Self {
            keeper: Some(Box::new(keeper)),
            ..Self::default()
        }
    }

    pub fn displacing(keeper: impl Keeper) -> Self {
        Self {
            displaced: keeper.kept(),
            ..Self::new(keeper)
        }
    }

    pub fn is_kept(&self) -> bool {
        self.keeper.is_some()
    }

    /// Keeps the state if it has changed, and returns whether it may be acted on.
    ///
    /// With a full disk play goes on, once there is no stale blob to resume from.
    pub fn catch_up(&mut self, seat: &Seat, replica: Option<&Replica>) -> bool {
        let revision = Some(replica.map_or(0, |replica| 1 + replica.revision()));
        if let Some(keeper) = self.keeper.as_mut().filter(|_| revision != self.revision) {
            let kept = keeper.keep(&saved::write(seat, replica));
            // Before the sides have met, whatever is there cannot be this match's past.
            if kept.is_err() && replica.is_some() && keeper.forget().is_err() {
                return false;
            }
            self.revision = revision;
        }
        true
    }

    /// The session is over for good.
    pub fn end(&mut self, has_begun: bool) {
        if let Some(keeper) = &mut self.keeper {
            // A blob that stays resumes to a session that nobody answers, and can be left then.
            let _ = match self.displaced.take().filter(|_| !has_begun) {
                Some(blob) => keeper.keep(&blob),
                None => keeper.forget(),
            };
        }
    }
}
