//! The key file and the message file in use. A bad one is reported and changes nothing.

use std::cell::{Ref, RefCell};
use std::sync::LazyLock;

use glib::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use shell::task::Job;

use super::Settings;
use super::customise::messages::Messages;
use super::customise::{self, Parse, Refusal, keys};

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct CustomFiles {
        pub(super) keys: RefCell<Vec<(&'static str, char)>>,
        pub(super) messages: RefCell<Messages>,
        pub(super) reading_keys: Job,
        pub(super) reading_messages: Job,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for CustomFiles {
        const NAME: &str = "BackgammonCustomFiles";
        type Type = super::CustomFiles;
    }

    impl ObjectImpl for CustomFiles {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 3]> = LazyLock::new(|| {
                [
                    Signal::builder("keys-changed").build(),
                    Signal::builder("messages-changed").build(),
                    Signal::builder("refused")
                        .param_types([Refusal::static_type()])
                        .build(),
                ]
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    /// Emits `keys-changed`, `messages-changed`, and `refused` for a bad file.
    pub struct CustomFiles(ObjectSubclass<imp::CustomFiles>);
}

impl CustomFiles {
    pub fn new(settings: &Settings) -> Self {
        let files: Self = glib::Object::new();
        let uses = [
            ("key-file", Self::use_key_file as fn(&Self, _)),
            ("message-file", Self::use_message_file),
        ];
        for (key, use_file) in uses {
            shell::settings::watch(settings, Some(key), &files, move |files, settings| {
                use_file(
                    files,
                    Settings(settings.clone())
                        .path(key)
                        .map(gio::File::for_path),
                );
            });
        }
        files
    }

    /// Each command that the key file names, with its key.
    pub fn keys(&self) -> Vec<(&'static str, char)> {
        self.imp().keys.borrow().clone()
    }

    pub fn messages(&self) -> Ref<'_, Messages> {
        self.imp().messages.borrow()
    }

    pub fn use_key_file(&self, file: Option<gio::File>) {
        self.imp().reading_keys.start(self.clone().load(
            file,
            keys::parse,
            |it| &it.keys,
            "keys-changed",
        ));
    }

    pub fn use_message_file(&self, file: Option<gio::File>) {
        let loading =
            self.clone()
                .load(file, Messages::parse, |it| &it.messages, "messages-changed");
        self.imp().reading_messages.start(loading);
    }

    /// Puts what `parse` makes of the file into `field`, or the default if there is no file.
    async fn load<T: Default>(
        self,
        file: Option<gio::File>,
        parse: Parse<T>,
        field: fn(&imp::CustomFiles) -> &RefCell<T>,
        signal: &str,
    ) {
        let contents = match file {
            Some(file) => customise::load(&file, parse).await,
            None => Ok(T::default()),
        };
        match contents.map(|contents| field(self.imp()).replace(contents)) {
            Ok(_) => self.emit_by_name::<()>(signal, &[]),
            Err(refusal) => self.emit_by_name::<()>("refused", &[&refusal]),
        }
    }
}
