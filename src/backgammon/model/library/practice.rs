//! Which of the player's errors are due, and when they come back.

use std::collections::VecDeque;
use std::time::Duration;

use backgammon_engine::quiz::{self, Kind};
use records::backgammon::DueSlip;
use records::practice::{Outcome, Standing, Tally};
use shell::{locale, screen_reader};

use super::{Attempt, Library};

/// An answer is quick within this time. A board takes longer to hear than to see.
const QUICK: Duration = Duration::from_secs(30);
const QUICK_BY_EAR: Duration = Duration::from_secs(180);
/// So many questions are read at once, since finding them takes a pass over every error.
const BATCH: u32 = 100;

impl Library {
    /// How the errors of each kind stand, after all of them together. Empty if there are none.
    pub async fn tallies(&self) -> Vec<(Option<Kind>, Tally)> {
        let now = locale::now();
        let stored = self
            .run(move |it| it.tallies(now))
            .await
            .unwrap_or_default();
        let known =
            |(kind, tally): (u8, Tally)| Some((Some(*Kind::ALL.get(usize::from(kind))?), tally));
        let kinds: Vec<_> = stored.into_iter().filter_map(known).collect();
        let all = kinds
            .iter()
            .map(|(_, tally)| *tally)
            .reduce(|mut all, more| {
                all.due += more.due;
                all.learnt += more.learnt;
                all.next_due = all.next_due.into_iter().chain(more.next_due).min();
                all
            });
        all.map(|all| (None, all))
            .into_iter()
            .chain(kinds)
            .collect()
    }

    /// The costliest errors that are due, of one kind or of any. Those that a later version
    /// wrote are passed over.
    pub async fn questions(&self, kind: Option<Kind>) -> VecDeque<(DueSlip, Attempt)> {
        let (kind, now) = (kind.map(|it| it as u8), locale::now());
        let due = self.run(move |it| it.due(kind, now, BATCH)).await;
        let pose = |slip: DueSlip| {
            let attempt = Attempt::new(quiz::pose(&slip.position)?, self.session().settings());
            Some((slip, attempt))
        };
        due.into_iter().flatten().filter_map(pose).collect()
    }

    /// Has the tallies read again, after a run of answers.
    pub fn end_practice(&self) {
        self.tell("changed");
    }

    /// Notes an answer, with the time that it took if it was right.
    pub fn record_answer(&self, slip: &DueSlip, right_within: Option<Duration>) -> Standing {
        let quick = if screen_reader::is_on() {
            QUICK_BY_EAR
        } else {
            QUICK
        };
        let outcome = match right_within {
            None => Outcome::Missed,
            Some(time) if time <= quick => Outcome::Quick,
            Some(_) => Outcome::Slow,
        };
        let (position, standing) = (
            slip.position.clone(),
            slip.standing.after(outcome, locale::now()),
        );
        self.run(move |it| it.record_try(&position, standing));
        standing
    }
}
