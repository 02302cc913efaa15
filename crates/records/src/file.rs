//! Opening the database file, and what to use when that cannot be done.

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use crate::{Error, Result, lock, schema};

const LOG_SUFFIX: &str = "-wal";
const LOG_INDEX_SUFFIX: &str = "-shm";

/// Opens the file for writing, creating or upgrading it as needed.
pub(crate) fn open(path: &Path, migrations: &[&str]) -> Result<Connection> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let has_log = fs::metadata(with_suffix(path, LOG_SUFFIX)).is_ok_and(|log| log.len() > 0);
    let mut connection = Connection::open(path)?;
    lock::attach(&connection)?;

    // Closing folds the log into the file, which must not happen to a file
    // that turns out not to be ours to change.
    let keep_log = DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
    connection.set_db_config(keep_log, has_log)?;
    schema::check(&connection, migrations)?;
    connection.set_db_config(keep_log, false)?;

    // With a write-ahead log, a commit survives the death of the process
    // without waiting for the disk, and a power cut cannot tear the file.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;",
    )?;
    schema::migrate(&mut connection, migrations)?;
    Ok(connection)
}

/// An empty database that lasts as long as the connection.
pub(crate) fn in_memory(migrations: &[&str]) -> Connection {
    let create = || -> Result<Connection> {
        let mut connection = Connection::open_in_memory()?;
        connection.pragma_update(None, "foreign_keys", true)?;
        schema::migrate(&mut connection, migrations)?;
        Ok(connection)
    };
    create().expect("the migrations apply to an empty database")
}

/// Whatever can be read of a file that cannot be written. Writing to it fails.
pub(crate) fn for_reading(path: &Path, migrations: &[&str]) -> Connection {
    // The first way sees the log too, but needs the log's index to exist.
    let ways = ["mode=ro", "immutable=1"];
    let readable = ways
        .into_iter()
        .find_map(|way| read_only(path, way, migrations).ok());
    readable.unwrap_or_else(|| {
        let empty = in_memory(migrations);
        empty
            .pragma_update(None, "query_only", true)
            .expect("a database in memory takes any setting");
        empty
    })
}

fn read_only(path: &Path, parameter: &str, migrations: &[&str]) -> Result<Connection> {
    let bytes = path.as_os_str().as_bytes();
    let escaped: String = bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(format!("file:{escaped}?{parameter}"), flags)?;
    lock::attach(&connection)?;
    schema::check(&connection, migrations)?;
    schema::pretend_to_migrate(&connection, migrations)?;
    Ok(connection)
}

/// Opens a damaged file and its log without changing either.
pub(crate) fn for_salvage(path: &Path) -> Result<Connection> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    lock::attach(&connection)?;
    Ok(connection)
}

/// Renames a damaged database and its log to a name not yet taken. Called again
/// after a kill, it finishes the job.
pub(crate) fn set_aside(path: &Path) -> Result<PathBuf> {
    let numbered = |number: u32| with_suffix(path, &format!(".damaged-{number}"));
    let free = (1..=u32::MAX)
        .find(|&number| numbered(number).symlink_metadata().is_err())
        .ok_or(Error::Damaged)?;
    let target = numbered(if path.exists() { free } else { free - 1 });
    // The log goes first: left behind, it would be applied to the new file.
    for suffix in [LOG_SUFFIX, LOG_INDEX_SUFFIX, ""] {
        let source = with_suffix(path, suffix);
        if source.exists() {
            fs::rename(source, with_suffix(&target, suffix))?;
        }
    }
    Ok(target)
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
