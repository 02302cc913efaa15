//! Playing, pausing, stepping and seeking.

use std::cell::Cell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use mines_engine::playback::Playback;
use shell::toolkit;

use super::viewer::Viewer;
use crate::model::hints::Moment;

/// Frames stop while a window is hidden, and the replay should wait for them.
const LONGEST_FRAME_MS: f64 = 250.0;

impl Viewer {
    pub(super) fn is_playing(&self) -> bool {
        self.imp().ticker.borrow().is_some()
    }

    pub(super) fn toggle_playing(&self) {
        if !self.is_playing() && self.playback().is_at_end() {
            self.playback_mut().seek_moves(0);
        }
        self.set_playing(!self.is_playing());
    }

    pub(super) fn set_playing(&self, playing: bool) {
        if let Some(old) = self
            .imp()
            .ticker
            .replace(playing.then(|| self.start_ticking()))
        {
            old.remove();
        }
        self.update();
    }

    fn start_ticking(&self) -> gtk::TickCallbackId {
        let last_frame_us = Cell::new(None);
        // At a slow speed, a frame can be worth less than a millisecond.
        let owed_ms = Cell::new(0.0);
        self.add_tick_callback(move |viewer, clock| {
            let now_us = clock.frame_time();
            let frame_us = now_us - last_frame_us.replace(Some(now_us)).unwrap_or(now_us);
            let frame_ms = (frame_us as f64 / 1000.0).min(LONGEST_FRAME_MS);
            let due_ms = owed_ms.get() + frame_ms * viewer.speed();
            owed_ms.set(due_ms.fract());
            let ms = viewer.playback().ms().saturating_add(due_ms as u32);
            viewer.seek(ms);
            glib::ControlFlow::Continue
        })
    }

    /// Goes to a time. A replay that is playing plays on from there.
    pub(super) fn seek(&self, ms: u32) {
        self.imp().chosen.take();
        self.playback_mut().seek(ms);
        if self.playback().is_at_end() {
            self.set_playing(false);
        } else {
            self.update();
        }
    }

    /// Pauses, moves the playback, and says where it now is.
    fn stop_at(&self, go: impl FnOnce(&mut Playback)) {
        self.imp().chosen.take();
        go(&mut self.playback_mut());
        self.set_playing(false);
        toolkit::announce(self, &self.imp().status.text());
    }

    pub(super) fn step(&self, moves: isize) {
        self.stop_at(|playback| {
            playback.seek_moves(playback.moves_made().saturating_add_signed(moves))
        });
    }

    pub(super) fn go_to_end(&self) {
        self.stop_at(|playback| playback.seek(u32::MAX));
    }

    /// Shows the board on which the move at a place in the recording was chosen.
    pub(super) fn stop_before(&self, event: usize) {
        self.stop_at(|playback| playback.seek_before(event));
    }

    /// Shows the board of a moment that the review speaks of.
    pub(super) fn stop_for(&self, moment: Moment) {
        self.playback_mut().seek_before(moment.event);
        self.imp().chosen.set(Some(moment));
        self.set_playing(false);
    }

    /// Goes to the mark before the next move, or else to the start.
    pub(super) fn previous_mark(&self) {
        match self.imp().timeline.doubt_before(self.next_event()) {
            Some(doubt) => self.stop_before(doubt.at.event),
            None => self.step(isize::MIN),
        }
    }

    /// Goes to the first mark that is not on show already, or else to the end.
    pub(super) fn next_mark(&self) {
        let from = self
            .next_event()
            .saturating_add(usize::from(!self.is_playing()));
        match self.imp().timeline.doubt_from(from) {
            Some(doubt) => self.stop_before(doubt.at.event),
            None => self.go_to_end(),
        }
    }

    /// The place in the recording of the next move.
    pub(super) fn next_event(&self) -> usize {
        let playback = self.playback();
        playback
            .moves()
            .get(playback.moves_made())
            .map_or(usize::MAX, |next| next.event)
    }
}
