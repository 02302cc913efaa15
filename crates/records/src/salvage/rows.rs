//! Copies the readable rows of one table, going round its bad pages.

use std::collections::BTreeSet;

use rusqlite::types::{FromSql, ToSqlOutput, ValueRef};
use rusqlite::{Connection, ErrorCode, Params, Row, Statement, params_from_iter};

use super::TableSalvage;
use crate::Result;

/// In the search for the end of a bad stretch, a step is this fraction of the way so far.
const STEP_DIVISOR: i64 = 256;

/// Copies `table`. Only a failure to write is an error.
pub(super) fn copy(damaged: &Connection, new: &Connection, table: &str) -> Result<TableSalvage> {
    let name = quoted(table);
    let sql = "SELECT name FROM pragma_table_info(?)";
    let present: Vec<String> = column(damaged, sql, [table]).unwrap_or_default();
    let mut columns: Vec<String> = column(new, sql, [table])?;
    columns.retain(|column| present.contains(column));
    if columns.is_empty() {
        return Ok(TableSalvage {
            kept: count(new, table)?,
            lost: 0,
            maybe_more: true,
        });
    }
    // A migration may have put rows there, which the damaged file has too.
    new.execute(&format!("DELETE FROM {name}"), [])?;

    let list = list(&columns, "");
    let values = vec!["?"; columns.len()].join(", ");
    let mut insert = new.prepare(&format!("INSERT INTO {name} ({list}) VALUES ({values})"))?;
    let select = format!("SELECT {list} FROM {name} NOT INDEXED");
    let (known, is_all) = if has_row_ids(new, table) {
        copy_by_id(damaged, table, &select, &mut insert)?
    } else {
        let key = self::list(&primary_key(new, table)?, " DESC");
        copy_from_both_ends(damaged, &select, &key, &mut insert)?
    };
    let kept = count(new, table)?;
    Ok(TableSalvage {
        kept,
        lost: known.saturating_sub(kept),
        maybe_more: !is_all,
    })
}

/// Returns how many rows are known of, and whether there are no others.
fn copy_by_id(
    damaged: &Connection,
    table: &str,
    select: &str,
    insert: &mut Statement,
) -> Result<(u64, bool)> {
    let mut ids = Ids {
        damaged,
        table: quoted(table),
        found: BTreeSet::new(),
    };
    let is_all = ids.search_table() || ids.search_indexes(table);
    if let Ok(mut select) = damaged.prepare(&format!("{select} WHERE rowid = ?")) {
        for id in &ids.found {
            if let Ok(written) = select.query_row([id], |row| Ok(write(row, insert))) {
                written?;
            }
        }
    }
    Ok((ids.found.len() as u64, is_all))
}

/// The same for a table without row ids, whose keys cannot be guessed.
fn copy_from_both_ends(
    damaged: &Connection,
    select: &str,
    backwards: &str,
    insert: &mut Statement,
) -> Result<(u64, bool)> {
    for sql in [select, &format!("{select} ORDER BY {backwards}")] {
        let Ok(mut query) = damaged.prepare(sql) else {
            continue;
        };
        let (mut rows, mut seen) = (query.raw_query(), 0);
        while let Ok(row) = rows.next() {
            let Some(row) = row else {
                return Ok((seen, true));
            };
            write(row, insert)?;
            seen += 1;
        }
    }
    Ok((0, false))
}

/// Writes a row, unless it holds what cannot have been stored.
fn write(row: &Row, insert: &mut Statement) -> Result<()> {
    let values = (0..insert.parameter_count()).map(|index| row.get_ref_unwrap(index));
    let is_garbled = |value| matches!(value, ValueRef::Text(text) if str::from_utf8(text).is_err());
    if values.clone().any(is_garbled) {
        return Ok(());
    }
    let Err(error) = insert.execute(params_from_iter(values.map(ToSqlOutput::Borrowed))) else {
        return Ok(());
    };
    match error.sqlite_error_code() {
        Some(ErrorCode::ConstraintViolation | ErrorCode::TypeMismatch) => Ok(()),
        _ => Err(error.into()),
    }
}

/// The search for a damaged table's row ids.
struct Ids<'a> {
    damaged: &'a Connection,
    table: String,
    found: BTreeSet<i64>,
}

impl Ids<'_> {
    /// Returns whether the table could be read from end to end.
    fn search_table(&mut self) -> bool {
        let select = format!("SELECT rowid FROM {} NOT INDEXED", self.table);
        if self.read(&select, []) {
            return true;
        }
        let onwards = format!("{select} WHERE rowid >= ? ORDER BY rowid");
        let backwards = format!("{select} WHERE rowid < ? ORDER BY rowid DESC");
        // A look-up descends from the root, so one that lands past a bad page works.
        let mut reached = self.found.last().copied().unwrap_or(0);
        let mut next = Some(reached);
        while let Some(id) = next {
            let before = self.found.len();
            let is_at_end = self.read(&onwards, [id]);
            if is_at_end || self.found.len() > before {
                self.read(&backwards, [id]);
                reached = self.found.last().map_or(id, |&last| last.max(id));
            }
            let from = reached.max(id);
            let step = 1 + from.saturating_sub(reached) / STEP_DIVISOR;
            next = from.checked_add(step).filter(|_| !is_at_end);
        }
        false
    }

    /// Indexes know of rows that are lost. Returns whether one has listed them all.
    fn search_indexes(&mut self, table: &str) -> bool {
        let sql = "SELECT name FROM pragma_index_list(?) WHERE NOT partial";
        let indexes: Vec<String> = column(self.damaged, sql, [table]).unwrap_or_default();
        indexes.iter().any(|index| {
            let (table, index) = (&self.table, quoted(index));
            let sql = format!("SELECT rowid FROM {table} INDEXED BY {index}");
            self.read(&sql, [])
        })
    }

    /// Takes in the ids that `sql` gives, and returns whether it came to its end.
    fn read(&mut self, sql: &str, parameters: impl Params) -> bool {
        let read = || -> rusqlite::Result<()> {
            let mut query = self.damaged.prepare_cached(sql)?;
            for id in query.query_map(parameters, |row| row.get(0))? {
                self.found.insert(id?);
            }
            Ok(())
        };
        read().is_ok()
    }
}

/// Deletes the rows of `table` that refer to missing ones, and says how many.
pub(super) fn drop_orphans(new: &Connection, table: &str) -> Result<u64> {
    let keys = "SELECT DISTINCT id FROM pragma_foreign_key_list(?)";
    let mut dropped = 0;
    for key in column::<i64>(new, keys, [table])? {
        let part = |field: &str| {
            let sql = format!(
                "SELECT \"{field}\" FROM pragma_foreign_key_list(?1)
                 WHERE id = ?2 AND \"{field}\" NOT NULL ORDER BY seq"
            );
            column::<String>(new, &sql, (table, key))
        };
        let (parent, from, mut to) = (part("table")?.remove(0), part("from")?, part("to")?);
        if to.is_empty() {
            to = primary_key(new, &parent)?;
        }
        let is_set = from
            .iter()
            .map(|it| format!("{} NOT NULL AND ", quoted(it)));
        let sql = format!(
            "DELETE FROM {} WHERE {} ({}) NOT IN (SELECT {} FROM {})",
            quoted(table),
            is_set.collect::<String>(),
            list(&from, ""),
            list(&to, ""),
            quoted(&parent),
        );
        dropped += new.execute(&sql, [])? as u64;
    }
    Ok(dropped)
}

pub(super) fn count(connection: &Connection, table: &str) -> Result<u64> {
    let sql = format!("SELECT count(*) FROM {}", quoted(table));
    Ok(connection.query_row(&sql, [], |row| row.get(0))?)
}

/// The first column of what a query gives.
pub(super) fn column<T: FromSql>(
    connection: &Connection,
    sql: &str,
    parameters: impl Params,
) -> rusqlite::Result<Vec<T>> {
    let mut query = connection.prepare(sql)?;
    query.query_map(parameters, |row| row.get(0))?.collect()
}

fn has_row_ids(connection: &Connection, table: &str) -> bool {
    let sql = format!("SELECT rowid FROM {}", quoted(table));
    connection.prepare(&sql).is_ok()
}

fn primary_key(connection: &Connection, table: &str) -> rusqlite::Result<Vec<String>> {
    let sql = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk";
    column(connection, sql, [table])
}

fn list(columns: &[String], suffix: &str) -> String {
    let columns: Vec<_> = columns.iter().map(|it| quoted(it) + suffix).collect();
    columns.join(", ")
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
