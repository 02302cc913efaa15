//! Text attached to an object that has no property for it.

use glib::prelude::*;

/// One kind of attached text, by a key that nothing else uses.
pub struct Note(pub &'static str);

impl Note {
    pub fn set(&self, object: &impl ObjectType, text: &str) {
        // SAFETY: only a `String` is ever stored under a note's key.
        unsafe { object.set_data(self.0, text.to_owned()) }
    }

    pub fn get(&self, object: &impl ObjectType) -> Option<String> {
        // SAFETY: `set` stored a `String`, and it is copied before anything can replace it.
        unsafe { Some(object.data::<String>(self.0)?.as_ref().clone()) }
    }
}
