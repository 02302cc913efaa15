//! The journal, whose entries continue the game in progress.

use super::Store;
use crate::Result;

impl Store {
    /// The entries with their places, in order.
    pub fn journal(&self) -> Result<Vec<(usize, Vec<u8>)>> {
        let sql = "SELECT place, entry FROM journal ORDER BY place";
        let mut query = self.connection.prepare(sql)?;
        let rows = query.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    /// Writes an entry in place of all from `place` on. With a `state`, the game in
    /// progress is replaced in the same step.
    pub fn write_journal(&self, state: Option<&[u8]>, place: usize, entry: &[u8]) -> Result<()> {
        let transaction = self.connection.unchecked_transaction()?;
        state.map(|it| self.save_current_game(it)).transpose()?;
        self.connection
            .prepare_cached("DELETE FROM journal WHERE place >= ?")?
            .execute([place])?;
        self.connection
            .prepare_cached("INSERT INTO journal VALUES (?, ?)")?
            .execute((place, entry))?;
        Ok(transaction.commit()?)
    }
}
