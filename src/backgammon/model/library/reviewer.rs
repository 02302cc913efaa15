//! Reviews the library's matches one by one, the latest first.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use backgammon_engine::analysis::Depth;
use backgammon_engine::formats::packed;
use backgammon_engine::performance::Performance;
use backgammon_engine::quiz;
use backgammon_engine::review::{ErrorTotals, Review};
use backgammon_engine::rules::Side;
use glib::subclass::prelude::*;
use records::backgammon::{Losses, Showing, Slip};
use shell::task;

use super::{Library, index};

impl Library {
    /// How many matches are being reviewed or wait for it.
    pub fn unreviewed(&self) -> usize {
        self.imp().unreviewed.get()
    }

    pub(super) fn review_all(&self) {
        let (imp, library) = (self.imp(), self.clone());
        imp.has_news.set(true);
        if !imp.reviewing.is_running() {
            imp.reviewing.start(async move {
                // The records have told of any failure, which the next review would meet too.
                while library.imp().has_news.take() && library.review_next().await.is_ok() {}
                library.set_unreviewed(0);
            });
        }
    }

    async fn review_next(&self) -> records::Result<()> {
        let imp = self.imp();
        let mut waiting = self.run(|it| it.unreviewed()).await?;
        waiting.retain(|id| !imp.unreadable.borrow().contains(id));
        let Some(&id) = waiting.first() else {
            return Ok(());
        };
        self.set_unreviewed(waiting.len());
        imp.has_news.set(true);
        let record = self.run(move |it| it.record(id)).await?;
        match task::run_cancellable(move |cancelled| review(&record?, cancelled)).await {
            Some((review, showings, slips)) => {
                self.run(move |it| it.set_review(id, &review, showings, &slips))
                    .await?;
                self.tell("changed");
            }
            None => _ = imp.unreadable.borrow_mut().insert(id),
        }
        Ok(())
    }

    fn set_unreviewed(&self, count: usize) {
        self.imp().unreviewed.set(count);
        self.tell("progressed");
    }
}

fn review(record: &[u8], cancelled: &AtomicBool) -> Option<(Vec<u8>, [Showing; 2], Vec<Slip>)> {
    let play = packed::read_match(record)?;
    let review = Review::in_background(&play, Depth::TwoPly, |_, _| {
        match cancelled.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    })?;
    let both = Performance::of_match(&play, &review);
    let losses = |ErrorTotals { decisions, loss }| Losses {
        decisions,
        equity: loss,
    };
    let showings = Side::BOTH.map(|side| Showing {
        checkers: losses(both[side].checkers),
        cube: losses(both[side].cube),
    });
    let slips = quiz::slips(&play, &review).into_iter().map(|it| Slip {
        side: index(it.side),
        position: it.question,
        kind: it.kind as u8,
        loss: it.loss,
    });
    Some((packed::write_review(&review), showings, slips.collect()))
}
