//! The positions where the player lost or got stuck, and when they come back.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use mines_engine::Recording;
use mines_engine::learn::{Exercise, Symmetry, Task};
use mines_engine::review::{Cause, Hesitation, Review, game_before};
use records::practice::{Card, Outcome, Standing, Tally};
use shell::{locale, screen_reader, task};

use crate::model::Records;

/// Of the games since the last search, only the latest are looked at, and no huge ones.
const MOST_GAMES: u32 = 20;
const MOST_CELLS: u32 = 2500;

const SHORTEST_STALL_MS: u32 = 5000;
const MOST_STALLS: usize = 2;

/// An answer is quick within this time. A board takes longer to hear than to see.
const QUICK: Duration = Duration::from_secs(15);
const QUICK_BY_EAR: Duration = Duration::from_secs(90);

#[derive(Clone)]
pub struct Practice(pub Records);

impl Practice {
    /// Takes in the games that were finished since the last time. It may be dropped halfway.
    pub async fn search(&self) -> Option<()> {
        let games = self.0.run(|it| it.unsearched_games(MOST_CELLS, MOST_GAMES));
        for id in games.await.ok()? {
            let bytes = self.0.run(move |store| store.recording(id)).await.ok()?;
            let found = task::run_cancellable(move |cancel| {
                slips(&Recording::from_bytes(&bytes?).ok()?, cancel)
            });
            let (found, now) = (found.await.unwrap_or_default(), locale::now());
            let added = self.0.run(move |it| it.practice().add(id.0, &found, now));
            added.await.ok()?;
        }
        Some(())
    }

    pub async fn tally(&self) -> Tally {
        let now = locale::now();
        let tally = self.0.run(move |store| store.practice().tally(now));
        tally.await.unwrap_or_default()
    }

    /// The first position that is due, as it has not looked the last time.
    pub(super) async fn next(&self) -> Option<(Card, Exercise)> {
        let now = locale::now();
        let cards = self.0.run(move |store| store.practice().due(now, u32::MAX));
        for card in cards.await.ok()? {
            let shown = card.clone();
            match task::run(move || turned(&shown)).await {
                Some(exercise) => return Some((card, exercise)),
                None if Exercise::is_newer(&card.position) => {}
                None => self.remove(&card),
            }
        }
        None
    }

    /// Notes that `card` was solved: in this time, if unaided.
    pub(super) fn record(&self, card: &Card, unaided: Option<Duration>) -> (Outcome, Standing) {
        let quick = match screen_reader::is_on() {
            true => QUICK_BY_EAR,
            false => QUICK,
        };
        let outcome = match unaided {
            None => Outcome::Missed,
            Some(time) if time <= quick => Outcome::Quick,
            Some(_) => Outcome::Slow,
        };
        let (id, standing) = (card.id, card.standing.after(outcome, locale::now()));
        self.0.run(move |it| it.practice().record(id, standing));
        (outcome, standing)
    }

    pub(super) fn remove(&self, card: &Card) {
        let id = card.id;
        self.0.run(move |store| store.practice().remove(id));
    }
}

/// What a game has to practise, its loss last. Bad luck is nothing to practise.
fn slips(recording: &Recording, cancel: &AtomicBool) -> Option<Vec<Vec<u8>>> {
    let review = Review::of(recording, cancel)?;
    let loss = review.loss.filter(|it| it.cause() != Cause::ForcedGuess);
    let stalls = review.hesitations.iter().filter(|stall| {
        let is_the_loss = loss
            .as_ref()
            .is_some_and(|it| it.position == stall.position);
        stall.length_ms >= SHORTEST_STALL_MS && !is_the_loss
    });
    let stalls = stalls.filter_map(|stall| stalled(recording, stall));
    let lost = loss.as_ref().and_then(|loss| {
        let game = game_before(recording, loss.at.event);
        Exercise::of(&game, Some(loss.judgement.cell))
    });
    let exercises = stalls.take(MOST_STALLS).chain(lost);
    Some(exercises.map(|it| it.to_bytes()).collect())
}

fn stalled(recording: &Recording, stall: &Hesitation) -> Option<Exercise> {
    let ((cell, _), game) = (stall.waiting?, game_before(recording, stall.at.event));
    // Around the cell itself, the answer would always be in the middle.
    let number = game.size().neighbours(cell).find(|&it| game.is_open(it));
    Exercise::of(&game, number).filter(|it| it.task() == Task::Reveal)
}

fn turned(card: &Card) -> Option<Exercise> {
    let exercise = Exercise::from_bytes(&card.position)?;
    let ways = &Symmetry::all(exercise.game().size())[1..];
    let way = (card.id.0.unsigned_abs() + u64::from(card.tries)) % ways.len() as u64;
    exercise.transformed(ways[way as usize]).or(Some(exercise))
}
