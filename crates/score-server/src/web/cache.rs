//! Answers that were given a moment ago.
//!
//! A write through this server empties the cache. One through another copy shows
//! once the answer's short life is over.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use mines_engine::Mode;
use tokio::sync::OnceCell;

use super::answer::Problem;
use crate::store::PageRequest;

const LIFETIME: Duration = Duration::from_millis(250);
const CAPACITY: usize = 1024;

/// What was asked for.
#[derive(PartialEq, Eq, Hash)]
pub enum Key {
    Json(PageRequest),
    Html(PageRequest),
    Overview(Mode),
}

type Slots = HashMap<Key, (Instant, Arc<OnceCell<Bytes>>)>;

#[derive(Default)]
pub struct Cache(Mutex<Slots>);

impl Cache {
    /// The answer for `key`. Of many who miss it at once, one runs `make`.
    pub async fn get(
        &self,
        key: Key,
        make: impl Future<Output = Result<Bytes, Problem>>,
    ) -> Result<Bytes, Problem> {
        let slot = self.slot(key);
        slot.get_or_try_init(|| make).await.cloned()
    }

    pub fn clear(&self) {
        self.slots().clear();
    }

    fn slot(&self, key: Key) -> Arc<OnceCell<Bytes>> {
        let mut slots = self.slots();
        if let Some((made, slot)) = slots.get(&key)
            && made.elapsed() < LIFETIME
        {
            return slot.clone();
        }
        if slots.len() >= CAPACITY {
            slots.clear();
        }
        let slot = Arc::new(OnceCell::new());
        slots.insert(key, (Instant::now(), slot.clone()));
        slot
    }

    fn slots(&self) -> MutexGuard<'_, Slots> {
        self.0
            .lock()
            .expect("nothing panics while holding the cache")
    }
}
