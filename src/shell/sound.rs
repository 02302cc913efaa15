//! Playing short embedded sounds.

use std::cell::RefCell;
use std::collections::HashMap;

use gtk::prelude::*;

use crate::startup::resource_path;

/// Plays sounds, each loaded when it is first needed. Without a media backend
/// it stays silent.
#[derive(Debug, Default)]
pub struct SoundPlayer {
    /// One stream a sound: a new one for each play would leak threads.
    streams: RefCell<HashMap<String, gtk::MediaFile>>,
}

impl SoundPlayer {
    /// Plays a file by its path under `data/`, such as `backgammon/sounds/dice.wav`.
    pub fn play(&self, path: &str) {
        let mut streams = self.streams.borrow_mut();
        let stream = streams
            .entry(path.to_owned())
            .or_insert_with(|| gtk::MediaFile::for_resource(&resource_path(path)));
        if stream.error().is_some() {
            return;
        }
        if stream.is_seekable() {
            stream.seek(0);
        }
        stream.play();
    }
}
