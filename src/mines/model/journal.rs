//! Saving the game in progress by writing only what is new.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};

use mines_engine::recording::{Event, Kind, Sequel};
use mines_engine::{Layout, Recording};
use records::mines::Store;

use super::Session;
use super::saved::Saved;

/// How many events the database is known to have, and the last deal among them.
type Written = Arc<Mutex<(usize, Option<Layout>)>>;

#[derive(Default)]
pub struct Journal(RefCell<Written>);

impl Journal {
    /// Has the next save write the whole game.
    pub fn start_over(&self) {
        self.0.take();
    }

    /// The next save. It repeats what earlier ones have not stored yet, so it can replace them.
    pub fn save(&self, session: &Session) -> impl Fn(&mut Store) -> records::Result<()> + use<> {
        let (written, recording) = (self.0.borrow().clone(), session.recording());
        let (place, laid) = written.lock().expect("no holder panics").clone();
        let head = (place == 0).then(|| Saved {
            uid: session.uid(),
            recording: Recording::new(recording.setup),
        });
        let mut events = recording.events[place..].to_vec();
        // The session may yet replace the pointer's last place.
        let is_loose = |last: &Event| matches!(last.kind, Kind::Pointer(_));
        let end = recording.events.len() - usize::from(events.last().is_some_and(is_loose));
        events.extend(session.pause_now());
        let sequel = Sequel { laid, events };
        move |store| {
            let head = head.as_ref().map(Saved::to_bytes);
            store.write_journal(head.as_deref(), place, &sequel.to_bytes())?;
            *written.lock().expect("no holder panics") = (end, sequel.last_laid().cloned());
            Ok(())
        }
    }
}
