//! Loads the key file and the message file. A bad one is reported and changes nothing.

use adw::subclass::prelude::*;
use gtk::prelude::*;
use shell::i18n::gettext_f;
use shell::shortcuts::Shortcut;
use shell::{files, toolkit};

use super::{Job, Window};
use crate::customise::messages::Messages;
use crate::customise::{self, LineError, keys};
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
        parse: fn(&[u8]) -> Result<T, LineError>,
        apply: impl FnOnce(&Self, T) + 'static,
    ) -> Option<Job> {
        let Some(file) = file else {
            apply(self, T::default());
            return None;
        };
        let window = self.clone();
        Some(Job::spawn(async move {
            let bytes = files::read(&file, customise::MAX_BYTES)
                .await
                .map_err(|error| error.to_string());
            match bytes.and_then(|bytes| parse(&bytes).map_err(|error| error.to_string())) {
                Ok(contents) => apply(&window, contents),
                Err(cause) => {
                    let heading = gettext_f(
                        "Could not use “{file}”",
                        &[("file", &files::display_name(&file))],
                    );
                    let front = window
                        .application()
                        .and_then(|application| application.active_window());
                    toolkit::show_error(&front.unwrap_or(window.upcast()), &heading, &cause);
                }
            }
        }))
    }
}

/// Whether `key` types a character.
fn is_single_key(key: Shortcut) -> bool {
    (' '..='~').any(|character| Shortcut::for_character(character) == key)
}
