//! Whether the board is still gliding after a flick, which GTK does not tell.

use std::time::{Duration, Instant};

use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::Board;

/// How long a board must have stood still before a finger plays on it.
const REST: Duration = Duration::from_millis(200);

/// Scrolling that may yet go on. A glide moves once a frame, and frames can be further apart
/// than [`REST`]. So time alone does not end it: a frame must pass without a move.
#[derive(Clone, Copy, Debug)]
pub struct Glide {
    last_move: Instant,
    moved_in_frame: bool,
}

impl Glide {
    fn moved_at(now: Instant) -> Self {
        Self {
            last_move: now,
            moved_in_frame: true,
        }
    }

    /// What is left of it when a frame begins.
    fn at_frame(self, now: Instant) -> Option<Self> {
        (self.moved_in_frame || now - self.last_move < REST).then_some(Self {
            moved_in_frame: false,
            ..self
        })
    }
}

impl Board {
    pub(super) fn is_gliding(&self) -> bool {
        self.imp().glide.get().is_some()
    }

    /// The player has scrolled the board, or it has glided on.
    pub(super) fn note_scrolling(&self) {
        let glide = Glide::moved_at(Instant::now());
        if self.imp().glide.replace(Some(glide)).is_none() {
            self.add_tick_callback(|board, _| {
                let glide = &board.imp().glide;
                glide.set(glide.get().and_then(|it| it.at_frame(Instant::now())));
                board.is_gliding().into()
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a board that moved once still glides after frames at these milliseconds.
    fn glides_after(frames: &[u64]) -> bool {
        let start = Instant::now();
        frames
            .iter()
            .try_fold(Glide::moved_at(start), |glide, &ms| {
                glide.at_frame(start + Duration::from_millis(ms))
            })
            .is_some()
    }

    #[test]
    fn a_glide_ends_with_a_still_frame_after_a_rest() {
        assert!(glides_after(&[16, 32, 199]));
        assert!(!glides_after(&[16, 32, 200]));
    }

    #[test]
    fn a_late_frame_does_not_end_a_glide() {
        assert!(glides_after(&[900]));
        assert!(!glides_after(&[900, 916]));
    }
}
