//! Makes a new database from all that can be read of a damaged one.
//!
//! The copy is made under a name of its own, and gets a second name once it is
//! whole and on disk. Until then the damaged file is not touched; from then on,
//! opening finishes the exchange. So a kill at any point loses nothing.

mod rows;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite::config::DbConfig;

use crate::file::{self, with_suffix};
use crate::{Error, Result, schema};

const UNFINISHED_SUFFIX: &str = ".salvaging";
const WHOLE_SUFFIX: &str = ".salvaged";

/// What came through when a damaged database was replaced.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Salvage {
    /// Every table, by name.
    pub tables: BTreeMap<String, TableSalvage>,
}

/// What came through of one table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableSalvage {
    /// The rows that are in the new database.
    pub kept: u64,
    /// The rows that are known to have been there, and are not.
    pub lost: u64,
    /// Whether an unknown number more may be lost.
    pub maybe_more: bool,
}

impl Salvage {
    /// One table's figures. A table that the database did not have has lost nothing.
    pub fn table(&self, name: &str) -> TableSalvage {
        self.tables.get(name).copied().unwrap_or_default()
    }

    /// Whether every row is known to have been kept.
    pub fn is_complete(&self) -> bool {
        (self.tables.values()).all(|table| table.lost == 0 && !table.maybe_more)
    }
}

/// Leaves a replacement waiting beside the file, unless it would be no better.
pub(crate) fn prepare(path: &Path, migrations: &[&str]) -> Result<Option<Salvage>> {
    let unfinished = with_suffix(path, UNFINISHED_SUFFIX);
    if unfinished.exists() {
        fs::remove_file(&unfinished)?;
    }
    let outcome = copy(path, &unfinished, migrations);
    if let Ok(Some(_)) = outcome {
        File::open(&unfinished)?.sync_all()?;
        fs::rename(&unfinished, with_suffix(path, WHOLE_SUFFIX))?;
        sync_folder(path);
    } else {
        // It only takes up room, and may not have been made at all.
        let _ = fs::remove_file(&unfinished);
    }
    outcome
}

/// Whether a whole replacement has yet to take the file's place.
pub(crate) fn is_waiting(path: &Path) -> bool {
    with_suffix(path, WHOLE_SUFFIX).exists()
}

/// All that a waiting replacement itself can tell.
pub(crate) fn count_waiting(path: &Path) -> Result<Salvage> {
    let waiting = Connection::open(with_suffix(path, WHOLE_SUFFIX))?;
    let mut salvage = Salvage::default();
    for name in table_names(&waiting)? {
        let table = TableSalvage {
            kept: rows::count(&waiting, &name)?,
            lost: 0,
            maybe_more: true,
        };
        salvage.tables.insert(name, table);
    }
    Ok(salvage)
}

/// Exchanges the file for its waiting replacement, and returns where the file went.
pub(crate) fn put_in_place(path: &Path) -> Result<PathBuf> {
    let damaged = file::set_aside(path)?;
    fs::rename(with_suffix(path, WHOLE_SUFFIX), path)?;
    sync_folder(path);
    Ok(damaged)
}

fn sync_folder(path: &Path) {
    // Not every file system can, and only a power cut would show it.
    let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
}

fn copy(path: &Path, target: &Path, migrations: &[&str]) -> Result<Option<Salvage>> {
    let damaged = file::for_salvage(path)?;
    let is_sound = match schema::check(&damaged, migrations) {
        Err(error) if error.is_locked() || error == Error::Newer => return Err(error),
        checked => checked.is_ok() && passes_integrity_check(&damaged),
    };
    // This makes SQLite bear with a file that is cut short, or a schema that it cannot parse.
    damaged.set_db_config(DbConfig::SQLITE_DBCONFIG_WRITABLE_SCHEMA, true)?;
    // The rows go into the schema that they were written for, and are upgraded from there.
    let version = schema::version(&damaged).ok().filter(|&it| it > 0);
    let applied = version.and_then(|it| migrations.get(..it));

    let mut new = Connection::open(target)?;
    new.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA foreign_keys = OFF")?;
    schema::migrate(&mut new, applied.unwrap_or(migrations))?;
    let salvage = copy_tables(&damaged, &new)?;
    new.pragma_update(None, "foreign_keys", true)?;
    new.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, true)?;
    schema::migrate(&mut new, migrations)?;
    new.close().map_err(|(_, error)| error)?;
    Ok(Some(salvage).filter(|salvage| !(is_sound && salvage.is_complete())))
}

fn passes_integrity_check(connection: &Connection) -> bool {
    let verdict = connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0));
    verdict.is_ok_and(|verdict: String| verdict == "ok")
}

fn copy_tables(damaged: &Connection, new: &Connection) -> Result<Salvage> {
    new.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
    let transaction = new.unchecked_transaction()?;
    let mut salvage = Salvage::default();
    for name in table_names(new)? {
        let table = rows::copy(damaged, new, &name)?;
        salvage.tables.insert(name, table);
    }
    drop_orphans(new, &mut salvage)?;
    copy_sequences(damaged, new)?;
    transaction.commit()?;
    Ok(salvage)
}

fn table_names(connection: &Connection) -> Result<Vec<String>> {
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'";
    Ok(rows::column(connection, sql, [])?)
}

/// Drops the rows that belong to lost ones, which a new row could otherwise inherit.
fn drop_orphans(new: &Connection, salvage: &mut Salvage) -> Result<()> {
    loop {
        let mut dropped = 0;
        for (name, table) in &mut salvage.tables {
            let orphans = rows::drop_orphans(new, name)?;
            table.kept -= orphans;
            table.lost += orphans;
            dropped += orphans;
        }
        if dropped == 0 {
            return Ok(());
        }
    }
}

/// Sees to it that the ids of deleted and lost rows are not given out again.
fn copy_sequences(damaged: &Connection, new: &Connection) -> Result<()> {
    let last = "SELECT seq FROM sqlite_sequence WHERE name = ?";
    let counted = "SELECT name FROM sqlite_schema WHERE sql LIKE '%AUTOINCREMENT%'";
    for name in rows::column::<String>(new, counted, [])? {
        let read = |from: &Connection| from.query_row(last, [&name], |row| row.get::<_, i64>(0));
        if let Some(id) = read(damaged).ok().max(read(new).ok()) {
            new.execute("DELETE FROM sqlite_sequence WHERE name = ?", [&name])?;
            new.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (&name, id))?;
        }
    }
    Ok(())
}
