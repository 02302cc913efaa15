//! Loads the key file and the message file. A bad one is reported and changes nothing.

use adw::subclass::prelude::*;
use shell::shortcuts::Shortcut;

use super::{Job, Window};
use crate::customise::messages::Messages;
use crate::customise::{self, Parse, keys};
use crate::settings;

impl Window {
    pub(super) fn follow_custom_files(&self) {
        let file = |key| settings::path(key).map(gio::File::for_path);
        let store = settings::store();
        shell::settings::watch(&store, Some("key-file"), self, move |window, _| {
            window.use_key_file(file("key-file"))
        });
        shell::settings::watch(&store, Some("message-file"), self, move |window, _| {
            window.use_message_file(file("message-file"));
        });
    }

    pub fn use_key_file(&self, file: Option<gio::File>) {
        let job = self.load(file, keys::parse, |window, bindings| {
            let keymap = window.frame().keymap();
            // The file gives a command its single key, and leaves it the likes of Ctrl+Z and F1.
            let keys = |(command, character)| {
                let mut keys = keymap.default_keys(command);
                keys.retain(|key| !is_single_key(*key));
                keys.push(Shortcut::for_character(character));
                (command, keys)
            };
            keymap.set_overrides(bindings.into_iter().map(keys));
        });
        self.imp().key_file_job.replace(job);
    }

    pub fn use_message_file(&self, file: Option<gio::File>) {
        let job = self.load(file, Messages::parse, |window, messages| {
            window.imp().messages.replace(messages);
            window.refresh();
        });
        self.imp().message_file_job.replace(job);
    }

    /// Hands `apply` what `parse` makes of the file, or the default if there is no file.
    fn load<T: Default + 'static>(
        &self,
        file: Option<gio::File>,
        parse: Parse<T>,
        apply: impl FnOnce(&Self, T) + 'static,
    ) -> Option<Job> {
        let Some(file) = file else {
            apply(self, T::default());
            return None;
        };
        let window = self.clone();
        Some(Job::spawn(async move {
            if let Some(contents) = customise::load(&file, parse).await {
                apply(&window, contents);
            }
        }))
    }
}

/// Whether `key` types a character.
fn is_single_key(key: Shortcut) -> bool {
    (' '..='~').any(|character| Shortcut::for_character(character) == key)
}
