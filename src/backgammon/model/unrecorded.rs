//! Results that the database has not confirmed yet. The file of the current match carries
//! them, so a result and the end of its game are one write.

use std::sync::{Arc, Mutex, MutexGuard};

use records::backgammon::{GameResult, PlayerId, Store};
use records::{Pending, Records};

pub type PlayersResult = (PlayerId, GameResult);

#[derive(Clone, Default)]
pub struct Unrecorded(Arc<Mutex<Vec<PlayersResult>>>);

impl Unrecorded {
    pub fn add(&self, result: PlayersResult) {
        self.list().push(result);
    }

    pub fn list(&self) -> MutexGuard<'_, Vec<PlayersResult>> {
        self.0.lock().expect("no holder panics")
    }

    /// Moves `results` into the database, where a game counts once however often it comes.
    pub fn record(&self, database: &Records<Store>, results: Vec<PlayersResult>) -> Pending<()> {
        let all = self.clone();
        database.run_latest("results", move |store| {
            for (player, result) in &results {
                store.record_game(*player, result)?;
            }
            all.list().retain(|it| !results.contains(it));
            Ok(())
        })
    }
}
