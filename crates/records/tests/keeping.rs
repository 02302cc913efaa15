//! Writes that meet a full disk or a lock.

use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use records::{Error, Notice, Records, Result, Schema};
use rusqlite::Connection;
use tempfile::TempDir;

const AMPLE: Duration = Duration::from_secs(60);

struct Store(Connection);

impl Schema for Store {
    const FILE_NAME: &'static str = "test.sqlite";
    const MIGRATIONS: &'static [&'static str] = &["CREATE TABLE log (entry TEXT UNIQUE, ballast)"];

    fn new(connection: Connection) -> Self {
        Self(connection)
    }
}

fn open() -> (Records<Store>, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let records = Records::open(folder.path());
    assert_eq!(log(&records), "");
    (records, folder)
}

/// A write that needs new pages.
fn add(entry: &'static str) -> impl FnMut(&mut Store) -> Result<usize> + Send {
    move |store| Ok((store.0).execute("INSERT INTO log VALUES (?, zeroblob(9000))", [entry])?)
}

fn log(records: &Records<Store>) -> String {
    let sql = "SELECT coalesce(group_concat(entry, ' ' ORDER BY rowid), '') FROM log";
    let read = records.run(|store| Ok(store.0.query_row(sql, [], |row| row.get(0))?));
    read.wait().unwrap()
}

fn set_disk_full(records: &Records<Store>, is_full: bool) {
    let pages = if is_full { 1 } else { 1_000_000 };
    let limit =
        move |store: &mut Store| Ok(store.0.pragma_update(None, "max_page_count", pages)?);
    records.run(limit).wait().unwrap();
}

fn lock(folder: &TempDir) -> Connection {
    let other = Connection::open(folder.path().join(Store::FILE_NAME)).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    other
}

#[test]
fn kept_writes_go_first_and_in_order_and_only_the_latest_save() {
    let (records, _folder) = open();
    set_disk_full(&records, true);
    let full = Err(Error::DiskFull);
    assert_eq!(records.run_latest("game", add("early")).wait(), full);
    assert_eq!(records.run_until_stored(add("one")).wait(), full);
    assert_eq!(records.run_latest("other", add("other")).wait(), full);
    assert_eq!(records.run_latest("game", add("late")).wait(), full);
    assert_eq!((records.unstored(), &*log(&records)), (3, ""));

    set_disk_full(&records, false);
    assert_eq!(records.run_until_stored(add("two")).wait(), Ok(1));
    assert_eq!(
        (records.unstored(), &*log(&records)),
        (0, "one other late two")
    );
}

#[test]
fn a_kept_write_is_stored_unprompted() {
    let folder = tempfile::tempdir().unwrap();
    let blocked = folder.path().join("parlour");
    fs::write(&blocked, "a file in the way").unwrap();
    let records = Records::open(&blocked);
    assert!(records.run_until_stored(add("one")).wait().is_err());
    fs::remove_file(&blocked).unwrap();
    for _ in (0..AMPLE.as_millis()).take_while(|_| records.unstored() > 0) {
        thread::sleep(Duration::from_millis(1));
    }
    assert_eq!((records.unstored(), &*log(&records)), (0, "one"));
}

#[test]
fn saves_do_not_queue_up_behind_a_slow_query() {
    let (records, _folder) = open();
    let (release, released) = mpsc::channel::<()>();
    records.run(move |_| Ok(released.recv()));
    let early = records.run_latest("game", add("early"));
    records.run_latest("game", add("late"));
    assert_eq!(records.unstored(), 1);
    assert!(!records.close(Duration::from_millis(10)));

    drop(release);
    assert!(early.wait().unwrap_err().is_superseded());
    assert!(records.close(AMPLE));
    assert_eq!((records.try_notice(), &*log(&records)), (None, "late"));
}

#[test]
fn a_write_that_can_never_succeed_holds_up_no_other() {
    let (records, _folder) = open();
    set_disk_full(&records, true);
    records.run_until_stored(add("one"));
    records.run_until_stored(add("one"));
    records.run_until_stored(add("two"));
    set_disk_full(&records, false);
    records.flush();
    assert_eq!((records.unstored(), &*log(&records)), (0, "one two"));
}

#[test]
fn closing_says_whether_a_lock_kept_anything_out() {
    let (records, folder) = open();
    let other = lock(&folder);
    let answers = ["one", "two", "three"].map(|entry| records.run_until_stored(add(entry)));
    assert!(!records.close(Duration::from_millis(10)));
    assert!(
        answers
            .into_iter()
            .all(|it| it.wait().unwrap_err().is_locked())
    );
    assert_eq!((records.unstored(), &*log(&records)), (3, ""));

    drop(other);
    assert!(records.close(AMPLE));
    assert_eq!(log(&records), "one two three");
}

#[test]
fn a_failure_is_told_again_only_after_a_recovery() {
    let (records, _folder) = open();
    for entry in ["one", "two"] {
        set_disk_full(&records, true);
        for _ in 0..2 {
            assert_eq!(records.run(add(entry)).wait(), Err(Error::DiskFull));
            assert!(!log(&records).contains(entry));
        }
        assert_eq!(records.try_notice(), Some(Notice::Failed(Error::DiskFull)));
        assert_eq!(records.try_notice(), None);
        set_disk_full(&records, false);
        assert_eq!(records.run(add(entry)).wait(), Ok(1));
    }
}
