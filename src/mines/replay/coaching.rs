//! The viewer's review, and the explanation of the moment that it has stopped at.

use std::sync::Arc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use mines_engine::review::Review;
use shell::task;

use super::viewer::Viewer;
use crate::model::hints::{self, Moment};

impl Viewer {
    pub(super) fn start_reviewing(&self) {
        let (viewer, recording) = (self.clone(), self.playback().recording().clone());
        self.imp().judging.start(async move {
            let review = task::run_cancellable(move |cancel| Review::of(&recording, cancel));
            let (imp, Some(review)) = (viewer.imp(), review.await) else {
                return;
            };
            imp.timeline.set_doubts(review.doubts().collect());
            imp.summary.set_findings(hints::findings(&review));
            imp.review.get_or_init(|| Arc::new(review));
            viewer.update();
            if viewer.shows_review() {
                imp.summary.grab_focus();
            }
        });
    }

    /// Where there is no room for both, the review takes the place of the replay.
    pub(super) fn arrange(&self) {
        let imp = self.imp();
        let is_covered = imp.view.is_compact() && self.shows_review();
        if is_covered && self.is_playing() {
            self.set_playing(false);
        }
        self.set_shows_replay(!is_covered);
        imp.summary.set_hexpand(is_covered);
    }

    pub(super) fn go_to_finding(&self) {
        let Some(moment) = self.imp().summary.chosen() else {
            return;
        };
        if !self.shows_replay() {
            self.set_shows_review(false);
        }
        self.imp().explained.take();
        self.stop_for(moment);
    }

    /// Explains `moment` step by step, unless that is on show already.
    pub(super) fn explain(&self, moment: Option<Moment>) {
        let imp = self.imp();
        if imp.explained.replace(moment) == moment {
            return;
        }
        let (steps, recording) = (self.walkthrough(), self.playback().recording().clone());
        imp.explaining.cancel();
        steps.set_steps(Vec::new());
        if let Some((moment, review)) = moment.zip(imp.review.get().cloned()) {
            imp.explaining.start(async move {
                let found =
                    task::run_cancellable(move |cancel| moment.steps(&recording, &review, cancel));
                steps.set_steps(found.await.unwrap_or_default());
            });
        }
    }
}
