//! Boards of the Day, today's and those of the past.

use std::collections::HashMap;
use std::ops::Range;

use mines_engine::{Origin, Recording, Setup, dealer};
use records::mines::{DailyResult, Day};

use super::{Records, Session, today};

/// A day's board, to play after its day. Like a pasted code it is known, and so unranked.
fn past_board(day: u32) -> Setup {
    Setup {
        origin: Origin::Code,
        ..dealer::daily(day)
    }
}

/// A day's board, as it is played now.
pub(super) fn board_of(day: u32) -> Setup {
    match day >= today() {
        true => dealer::daily(day),
        false => past_board(day),
    }
}

/// The day whose board `setup` is, if it is played after that day.
pub fn past_day(setup: &Setup) -> Option<u32> {
    let (seed, start) = (setup.seed, setup.start);
    let is_alike = *setup
        == Setup {
            seed,
            start,
            ..past_board(0)
        };
    let days = if is_alike { 0..today() } else { 0..0 };
    days.rev().find(|&day| past_board(day) == *setup)
}

impl Session {
    pub fn start_day(&self, day: u32) {
        if day >= today() {
            self.start_daily();
        } else if self.setup() != past_board(day) || self.over() {
            self.start(Recording::new(past_board(day)));
        }
    }

    /// The day whose board is in play.
    pub fn day(&self) -> Option<u32> {
        match self.setup().origin {
            Origin::Daily { day } => Some(day),
            _ => past_day(&self.setup()),
        }
    }
}

impl Records {
    pub async fn daily_results(&self, days: Range<u32>) -> HashMap<u32, DailyResult> {
        let [first, last] = [days.start, days.end - 1].map(|day| Day(day.into()));
        let results = self.run(move |store| store.daily_results(first, last));
        let results = results.await.unwrap_or_default().into_iter();
        results
            .map(|result| (result.day.0 as u32, result))
            .collect()
    }

    /// Boards of the Day won in a row, up to `day`.
    pub async fn streak_on(&self, day: u32) -> u32 {
        let status = self.run(move |store| store.daily_status(Day(day.into())));
        status.await.unwrap_or_default().streak
    }
}
