//! Schema versions, and the migrations between them.

use rusqlite::{Connection, TransactionBehavior};

use crate::{Error, Result};

/// The layout of one game's database. The two stores implement it.
pub trait Schema: Sized + 'static {
    /// The file's name inside the data folder.
    const FILE_NAME: &'static str;

    /// Script `n` takes the database from version `n` to `n + 1`. A released
    /// script never changes.
    const MIGRATIONS: &'static [&'static str];

    /// Wraps a connection whose schema is up to date.
    fn new(connection: Connection) -> Self;
}

pub(crate) fn version(connection: &Connection) -> Result<usize> {
    Ok(connection.pragma_query_value(None, "user_version", |row| row.get(0))?)
}

fn columns(connection: &Connection) -> Result<Vec<(String, String)>> {
    let mut query = connection.prepare(
        "SELECT t.name, c.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
         WHERE t.type = 'table'",
    )?;
    let rows = query.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?;
    Ok(rows.collect::<rusqlite::Result<_>>()?)
}

/// Makes sure, without writing, that the database is what its version says.
pub(crate) fn check(connection: &Connection, migrations: &[&str]) -> Result<()> {
    // One snapshot, in case another process is migrating the file right now.
    let snapshot = connection.unchecked_transaction()?;
    let applied = migrations.get(..version(&snapshot)?).ok_or(Error::Newer)?;
    let model = Connection::open_in_memory()?;
    model.execute_batch(&applied.concat())?;

    let found = columns(&snapshot)?;
    let foreign = applied.is_empty() && !found.is_empty();
    if foreign
        || columns(&model)?
            .iter()
            .any(|column| !found.contains(column))
    {
        return Err(Error::Damaged);
    }
    Ok(())
}

/// Brings the database up to date, entirely or not at all.
pub(crate) fn migrate(connection: &mut Connection, migrations: &[&str]) -> Result<()> {
    if version(connection)? == migrations.len() {
        return Ok(());
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let missing = migrations
        .get(version(&transaction)?..)
        .ok_or(Error::Newer)?;
    transaction.execute_batch(&missing.concat())?;
    transaction.pragma_update(None, "user_version", migrations.len())?;
    Ok(transaction.commit()?)
}

/// Lets an older file that cannot be written be read, if the missing scripts only add tables
/// and triggers.
pub(crate) fn pretend_to_migrate(connection: &Connection, migrations: &[&str]) -> Result<()> {
    let missing = migrations.get(version(connection)?..).ok_or(Error::Newer)?;
    let in_memory = missing
        .concat()
        .replace("CREATE TABLE", "CREATE TEMP TABLE")
        .replace("CREATE TRIGGER", "CREATE TEMP TRIGGER");
    let script = format!("PRAGMA temp_store = MEMORY; {in_memory} PRAGMA query_only = ON;");
    Ok(connection.execute_batch(&script)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "CREATE TABLE t (a); INSERT INTO t VALUES (7);";
    const SECOND: &str = "ALTER TABLE t ADD COLUMN b DEFAULT 1;";

    fn at_version_one() -> Connection {
        let mut connection = Connection::open_in_memory().unwrap();
        migrate(&mut connection, &[FIRST]).unwrap();
        connection
    }

    #[test]
    fn an_upgrade_keeps_the_rows() {
        let mut connection = at_version_one();
        assert_eq!(check(&connection, &[FIRST, SECOND]), Ok(()));
        migrate(&mut connection, &[FIRST, SECOND]).unwrap();
        let sum = connection.query_row("SELECT sum(a + b) FROM t", [], |row| row.get(0));
        assert_eq!((sum, version(&connection)), (Ok(8), Ok(2)));
    }

    #[test]
    fn a_failed_upgrade_changes_nothing() {
        let mut connection = at_version_one();
        assert!(migrate(&mut connection, &[FIRST, SECOND, "nonsense;"]).is_err());
        assert_eq!(version(&connection), Ok(1));
        assert_eq!(columns(&connection).unwrap().len(), 1);
    }

    #[test]
    fn a_missing_table_is_damage() {
        let connection = at_version_one();
        connection.execute_batch("DROP TABLE t").unwrap();
        assert_eq!(check(&connection, &[FIRST]), Err(Error::Damaged));
    }
}
