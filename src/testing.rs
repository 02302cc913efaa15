//! What the tests of both games' models share. None of it needs a display.

use std::cell::RefCell;
use std::fs;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use gio::prelude::*;

/// Runs a test on a main loop of its own.
pub fn run(test: impl Future<Output = ()>) {
    // It is never freed: a worker that outlives the test could else drop this thread's futures.
    ManuallyDrop::new(glib::MainContext::new()).block_on(test);
}

/// The game's settings, in memory and at their defaults.
pub fn settings() -> gio::Settings {
    let schemas = gio::SettingsSchemaSource::from_directory(env!("OUT_DIR"), None, true).unwrap();
    let schema = schemas.lookup(crate::APP_ID, false).unwrap();
    gio::Settings::new_full(&schema, Some(&gio::memory_settings_backend_new()), None)
}

/// Lets the main loop run until `condition` holds.
pub async fn until(mut condition: impl FnMut() -> bool) {
    let give_up = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < give_up, "it never happened");
        glib::timeout_future(Duration::from_millis(1)).await;
    }
}

/// A copy of the data folder that release 1 wrote, and the settings of `game` that go with it.
pub fn release_1(game: &str) -> (tempfile::TempDir, gio::Settings) {
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases/1");
    let (folder, settings) = (tempfile::tempdir().unwrap(), settings());
    fs::create_dir(folder.path().join("backgammon")).unwrap();
    for name in [
        "mines.sqlite",
        "backgammon.sqlite",
        "backgammon/current.backgammon",
    ] {
        let bytes = fs::read(format!("{released}/data/parlour/{name}")).unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let (file, group) = (glib::KeyFile::new(), format!("org/parlour/Games/{game}"));
    let path = format!("{released}/config/glib-2.0/settings/keyfile");
    file.load_from_file(path, glib::KeyFileFlags::NONE).unwrap();
    for key in file.keys(&group).unwrap().iter() {
        let (kind, text) = (settings.value(key), file.value(&group, key).unwrap());
        let value = glib::Variant::parse(Some(kind.type_()), &text).unwrap();
        settings.set_value(key, &value).unwrap();
    }
    (folder, settings)
}

/// Locks a database as another program would, until the connection is dropped.
pub fn lock(database: &Path) -> rusqlite::Connection {
    let connection = rusqlite::Connection::open(database).unwrap();
    connection.execute_batch("BEGIN IMMEDIATE").unwrap();
    connection
}

/// Collects the texts that `object` emits with `signal`.
pub fn texts(object: &impl ObjectType, signal: &str) -> Rc<RefCell<String>> {
    let texts = Rc::<RefCell<String>>::default();
    let collected = texts.clone();
    object.connect_local(signal, false, move |values| {
        collected.borrow_mut().push_str(values[1].get().unwrap());
        None
    });
    texts
}
