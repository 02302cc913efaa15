//! What comes through damage, in a schema with every kind of table.

use std::fs;
use std::path::PathBuf;

use records::{Error, Notice, Records, Result, Salvage, Schema};
use rusqlite::Connection;
use tempfile::TempDir;

const PAGE: usize = 4096;
const GAMES: u64 = 501;
const TABLES: [&str; 3] = ["games", "replays", "tags"];

struct Store(Connection);

impl Schema for Store {
    const FILE_NAME: &'static str = "test.sqlite";
    const MIGRATIONS: &'static [&'static str] = &[
        "CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, uid INT UNIQUE, note TEXT) STRICT;
         CREATE TABLE replays (game INTEGER PRIMARY KEY REFERENCES games, bytes BLOB) STRICT;
         CREATE TABLE tags (tag TEXT PRIMARY KEY, game INT REFERENCES games) WITHOUT ROWID;",
        "ALTER TABLE games ADD COLUMN twice INT; UPDATE games SET twice = 2 * uid;",
    ];

    fn new(connection: Connection) -> Self {
        Self(connection)
    }
}

impl Store {
    fn number(&self, sql: &str) -> Result<u64> {
        Ok(self.0.query_row(sql, [], |row| row.get(0))?)
    }

    /// Reads every value, and counts the rows of each table.
    fn read_all(&mut self) -> Result<[u64; 3]> {
        Ok([
            self.number("SELECT count(note || twice) FROM games NOT INDEXED")?,
            self.number("SELECT count(hex(bytes)) FROM replays")?,
            self.number("SELECT count(tag || game) FROM tags")?,
        ])
    }
}

struct Fixture {
    folder: TempDir,
    path: PathBuf,
}

impl Fixture {
    /// A file at version 1. The replay of game 7 runs over several pages.
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(Store::FILE_NAME);
        let sql = format!(
            "BEGIN; {} PRAGMA user_version = 1;
             WITH n (i) AS (VALUES (1) UNION SELECT i + 1 FROM n WHERE i <= {GAMES})
             INSERT INTO games SELECT i, i, format('note %0100d', i) FROM n;
             DELETE FROM games WHERE id > {GAMES};
             INSERT INTO replays SELECT id, zeroblob(iif(id = 7, 20000, 200)) FROM games;
             INSERT INTO tags SELECT format('%050d', id), id FROM games;
             COMMIT; PRAGMA journal_mode = WAL",
            Store::MIGRATIONS[0]
        );
        Connection::open(&path)
            .unwrap()
            .execute_batch(&sql)
            .unwrap();
        Self { folder, path }
    }

    /// Zeroes the pages at these positions among those of a kind, and counts their rows.
    fn zero(&self, table: &str, kind: &str, positions: &[usize]) -> u64 {
        let sql = "SELECT pageno, ncell FROM dbstat WHERE name = ? AND pagetype = ?
                   ORDER BY path LIMIT 1 OFFSET ?";
        let connection = Connection::open(&self.path).unwrap();
        let (mut bytes, mut rows) = (fs::read(&self.path).unwrap(), 0);
        for position in positions {
            let found = connection.query_row(sql, (table, kind, position), |row| row.try_into());
            let (page, cells): (usize, u64) = found.unwrap();
            bytes[(page - 1) * PAGE..page * PAGE].fill(0);
            rows += cells;
        }
        drop(connection);
        fs::write(&self.path, bytes).unwrap();
        rows
    }

    /// Opens the file, meets its damage, and checks what any salvage must leave.
    fn salvage(&self) -> Salvage {
        let records = Records::open(self.folder.path());
        let counts = records.run(Store::read_all).wait().unwrap();
        assert_eq!(
            records.try_notice(),
            Some(Notice::SetAside(self.beside("damaged-1")))
        );
        assert_eq!(records.try_notice(), None);
        let salvage = records.last_salvage().unwrap();
        assert_eq!(TABLES.map(|table| salvage.table(table).kept), counts);
        let faults = "SELECT (SELECT count(*) FROM pragma_foreign_key_check)
                           + (SELECT count(*) FROM pragma_integrity_check WHERE integrity_check != 'ok')";
        assert_eq!(records.run(|store| store.number(faults)).wait(), Ok(0));
        records.flush();
        salvage
    }

    fn beside(&self, suffix: &str) -> PathBuf {
        self.path.with_extension(format!("sqlite.{suffix}"))
    }
}

fn figures(salvage: &Salvage, table: &str) -> (u64, u64, bool) {
    let table = salvage.table(table);
    (table.kept, table.lost, table.maybe_more)
}

#[test]
fn a_bad_page_in_one_replay_costs_that_replay() {
    let fixture = Fixture::new();
    fixture.zero("replays", "overflow", &[1]);
    let salvage = fixture.salvage();
    assert_eq!(figures(&salvage, "games"), (GAMES, 0, false));
    assert_eq!(figures(&salvage, "replays"), (GAMES - 1, 1, false));
    assert_eq!(figures(&salvage, "tags"), (GAMES, 0, false));
    assert!(!salvage.is_complete());

    let new = Store(Connection::open(&fixture.path).unwrap());
    let next_id = "INSERT INTO games (uid) VALUES (0) RETURNING id";
    assert_eq!(new.number(next_id), Ok(GAMES + 2));
}

#[test]
fn rows_before_between_and_after_bad_pages_are_kept() {
    for positions in [&[0][..], &[3], &[0, 2, 3, 5, 9], &[13]] {
        let fixture = Fixture::new();
        let lost = fixture.zero("replays", "leaf", positions);
        assert_eq!(
            figures(&fixture.salvage(), "replays"),
            (GAMES - lost, 0, true)
        );
    }
}

#[test]
fn an_index_tells_how_many_rows_are_lost_and_their_dependents_go_too() {
    let fixture = Fixture::new();
    let lost = fixture.zero("games", "leaf", &[0, 4]);
    let salvage = fixture.salvage();
    for table in TABLES {
        assert_eq!(figures(&salvage, table), (GAMES - lost, lost, false));
    }
}

#[test]
fn a_table_without_row_ids_is_read_from_both_ends() {
    let fixture = Fixture::new();
    let lost = fixture.zero("tags", "leaf", &[2]);
    let (kept, _, maybe_more) = figures(&fixture.salvage(), "tags");
    assert_eq!((kept, maybe_more), (GAMES - lost, true));
}

#[test]
fn a_table_without_its_root_costs_no_other() {
    let fixture = Fixture::new();
    fixture.zero("replays", "internal", &[0]);
    let salvage = fixture.salvage();
    assert_eq!(figures(&salvage, "replays"), (0, 0, true));
    assert_eq!(figures(&salvage, "games"), (GAMES, 0, false));
}

#[test]
fn a_file_that_is_cut_short_keeps_its_beginning() {
    let fixture = Fixture::new();
    let bytes = fs::read(&fixture.path).unwrap();
    fs::write(&fixture.path, &bytes[..bytes.len() - 3 * PAGE]).unwrap();
    let salvage = fixture.salvage();
    assert_eq!(figures(&salvage, "replays"), (GAMES, 0, false));
    assert!(salvage.table("tags").maybe_more);
}

#[test]
fn a_kill_at_any_step_loses_nothing() {
    let done = Fixture::new();
    done.zero("replays", "overflow", &[1]);
    done.salvage();
    let damaged = fs::read(done.beside("damaged-1")).unwrap();
    let whole = fs::read(&done.path).unwrap();
    let steps = [
        [("sqlite", &*damaged), ("sqlite.salvaging", &whole[..5000])],
        [("sqlite", &damaged), ("sqlite.salvaged", &whole)],
        [("sqlite.damaged-1", &damaged), ("sqlite.salvaged", &whole)],
    ];
    for files in steps {
        let fixture = Fixture::new();
        fs::remove_file(&fixture.path).unwrap();
        for (extension, bytes) in files {
            fs::write(fixture.path.with_extension(extension), bytes).unwrap();
        }
        let salvage = fixture.salvage();
        assert_eq!(
            TABLES.map(|it| salvage.table(it).kept),
            [GAMES, GAMES - 1, GAMES]
        );
        assert!(!fixture.beside("salvaging").exists() && !fixture.beside("salvaged").exists());
    }
}

#[test]
fn rows_that_are_only_in_the_log_are_kept() {
    let (fixture, crashed) = (Fixture::new(), Fixture::new());
    fixture.zero("games", "leaf", &[1]);
    let running = Connection::open(&fixture.path).unwrap();
    running
        .execute("INSERT INTO games VALUES (900, 900, 'late')", [])
        .unwrap();
    for extension in ["sqlite", "sqlite-wal"] {
        let [from, to] = [&fixture, &crashed].map(|it| it.path.with_extension(extension));
        fs::copy(from, to).unwrap();
    }
    crashed.salvage();
    let new = Store(Connection::open(&crashed.path).unwrap());
    assert_eq!(
        new.number("SELECT twice FROM games WHERE id = 900"),
        Ok(1800)
    );
}

#[test]
fn a_sound_file_with_an_odd_value_stays_in_place() {
    let fixture = Fixture::new();
    let records = Records::<Store>::open(fixture.folder.path());
    for _ in 0..2 {
        let negative = records.run(|store| store.number("SELECT -uid FROM games"));
        assert_eq!(negative.wait(), Err(Error::Damaged));
    }
    assert_eq!(records.try_notice(), Some(Notice::Failed(Error::Damaged)));
    assert_eq!(records.run(Store::read_all).wait(), Ok([GAMES; 3]));
    assert!(records.last_salvage().is_none() && !fixture.beside("damaged-1").exists());
}
