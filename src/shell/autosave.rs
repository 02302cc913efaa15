//! When the game in progress is saved.

use std::rc::Rc;
use std::time::Duration;

use crate::task::Job;

/// Long enough for a move to be drawn first.
const AFTER_A_CHANGE: Duration = Duration::from_millis(60);
const WHILE_RUNNING: Duration = Duration::from_millis(600);

/// How long quitting waits for the database.
pub const QUITTING_PATIENCE: Duration = Duration::from_millis(1500);

/// Saves soon after a change, once for all the changes that come together.
pub struct Autosave {
    save: Rc<dyn Fn() -> bool>,
    timer: Job,
}

impl Autosave {
    /// `save` says whether a clock is running, in which case it is called again and again.
    pub fn new(save: impl Fn() -> bool + 'static) -> Self {
        Self {
            save: Rc::new(save),
            timer: Job::default(),
        }
    }

    /// Notes a change. A save that is already due stays due, however fast the changes come.
    pub fn schedule(&self) {
        if !self.timer.is_running() {
            let save = self.save.clone();
            self.timer.start(async move {
                glib::timeout_future(AFTER_A_CHANGE).await;
                while save() {
                    glib::timeout_future(WHILE_RUNNING).await;
                }
            });
        }
    }

    /// Saves at once what is unsaved.
    pub fn flush(&self) {
        if self.timer.cancel() {
            (self.save)();
        }
    }
}
