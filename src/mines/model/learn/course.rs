//! How far the player has come in the course, and whether it was offered yet.

use gio::prelude::*;

use super::{LESSONS, Lesson};
use crate::model::{Records, Settings};

const DONE: &str = "lessons-done";
const OFFERED: &str = "learn-offered";

#[derive(Clone)]
pub struct Course(pub Settings);

impl Course {
    pub fn is_done(&self, lesson: &Lesson) -> bool {
        self.0.strv(DONE).contains(lesson.topic.id())
    }

    /// The first lesson that is not done.
    pub fn next(&self) -> Option<&'static Lesson> {
        LESSONS.iter().find(|lesson| !self.is_done(lesson))
    }

    pub(super) fn finish(&self, lesson: &Lesson) {
        if !self.is_done(lesson) {
            let mut done: Vec<String> = self.0.get(DONE);
            done.push(lesson.topic.id().into());
            shell::settings::store(&self.0, DONE, done);
        }
    }

    /// Whether to offer the course: once, and only to someone who has finished no game.
    pub async fn take_offer(&self, records: &Records) -> bool {
        if self.0.boolean(OFFERED) {
            return false;
        }
        let played = records.run(|store| store.categories()).await;
        shell::settings::store(&self.0, OFFERED, true);
        played.is_ok_and(|tables| tables.is_empty()) && self.0.boolean(OFFERED)
    }
}
