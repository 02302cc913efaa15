//! Damaged, newer and unwritable databases.

use std::fs;
use std::path::Path;

use records::mines::Store;
use records::{Error, Notice, Records, Schema};
use rusqlite::Connection;

const STATE: &[u8] = b"a game";

/// Leaves a closed database with a game in progress.
fn create(folder: &Path, state: &[u8]) {
    let connection = Connection::open(folder.join(Store::FILE_NAME)).unwrap();
    let (scripts, version) = (Store::MIGRATIONS.concat(), Store::MIGRATIONS.len());
    let script = format!("{scripts} PRAGMA user_version = {version}; PRAGMA journal_mode = WAL");
    connection.execute_batch(&script).unwrap();
    Store::new(connection).save_current_game(state).unwrap();
}

fn save(records: &Records<Store>) -> records::Result<()> {
    records.run(|store| store.save_current_game(STATE)).wait()
}

fn load(records: &Records<Store>) -> Option<Vec<u8>> {
    records.run(|store| store.current_game()).wait().unwrap()
}

#[test]
fn flushing_leaves_everything_in_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let nested = folder.path().join("not/there yet?");
    let first = Records::<Store>::open(&nested);
    first.run(|store| store.save_current_game(STATE));
    first.flush();
    assert_eq!(fs::read_dir(&nested).unwrap().count(), 1);
    assert_eq!(load(&first), Some(STATE.into()));
    assert_eq!(load(&Records::open(&nested)), Some(STATE.into()));
    assert_eq!(first.try_notice(), None);
}

#[test]
fn every_kind_of_damage_is_set_aside_unchanged() {
    let damages: [fn(&mut Vec<u8>); 4] = [
        |bytes| *bytes = b"not a database at all".repeat(50),
        |bytes| bytes.truncate(5000),
        |bytes| bytes[100..4096].fill(0xAA),
        // The schema is sound here, so only a query finds the damage.
        |bytes| bytes[4096..8192].fill(0xAA),
    ];
    for (index, damage) in damages.into_iter().enumerate() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(Store::FILE_NAME);
        let earlier = folder.path().join("mines.sqlite.damaged-1");
        fs::write(&earlier, "earlier").unwrap();
        create(folder.path(), b"lost");
        let mut bytes = fs::read(&path).unwrap();
        damage(&mut bytes);
        fs::write(&path, &bytes).unwrap();

        let records = Records::open(folder.path());
        assert_eq!(save(&records), Ok(()), "damage {index}");
        let kept = folder.path().join("mines.sqlite.damaged-2");
        assert_eq!(records.try_notice(), Some(Notice::SetAside(kept.clone())));
        assert!(fs::read(kept).unwrap() == bytes, "damage {index}");
        assert_eq!(fs::read(earlier).unwrap(), b"earlier");
        assert_eq!(load(&Records::open(folder.path())), Some(STATE.into()));
    }
}

#[test]
fn a_newer_database_is_untouched_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(Store::FILE_NAME);
    create(folder.path(), b"from the future");
    let newer = Connection::open(&path).unwrap();
    newer.pragma_update(None, "user_version", 99).unwrap();
    drop(newer);
    let before = fs::read(&path).unwrap();

    let records = Records::open(folder.path());
    assert_eq!(save(&records), Ok(()));
    records.flush();
    assert_eq!(load(&records), Some(STATE.into()));
    assert_eq!(records.try_notice(), Some(Notice::Newer));
    assert!(fs::read(&path).unwrap() == before);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_folder_that_cannot_be_made_is_reported_once_and_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let blocked = folder.path().join("parlour");
    fs::write(&blocked, "a file in the way").unwrap();
    let records = Records::open(&blocked);
    assert!(save(&records).is_err() && save(&records).is_err());
    assert_eq!(load(&records), None);
    assert!(matches!(records.try_notice(), Some(Notice::Failed(_))));
    assert_eq!(records.try_notice(), None);

    fs::remove_file(&blocked).unwrap();
    assert_eq!(save(&records), Ok(()));
    assert_eq!(load(&Records::open(&blocked)), Some(STATE.into()));
}

#[test]
fn a_full_or_read_only_disk_is_named_and_keeps_what_was_saved() {
    let limits = [
        ("PRAGMA max_page_count = 1", Error::DiskFull),
        ("PRAGMA query_only = ON", Error::ReadOnly),
    ];
    for (limit, error) in limits {
        let folder = tempfile::tempdir().unwrap();
        create(folder.path(), STATE);
        let connection = Connection::open(folder.path().join(Store::FILE_NAME)).unwrap();
        connection.execute_batch(limit).unwrap();
        let store = Store::new(connection);
        assert_eq!(store.save_current_game(&[7; 100_000]), Err(error));
        assert_eq!(store.current_game(), Ok(Some(STATE.into())));
    }
}
