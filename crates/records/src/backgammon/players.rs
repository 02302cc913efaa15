//! Named players and their settings.

use rusqlite::{OptionalExtension, params};

use super::Store;
use crate::Result;

/// The longest name that a player can have.
pub const MAX_NAME_CHARS: usize = 40;

/// Names a player for good: an id is never given out twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct PlayerId(pub i64);

/// Someone with settings and a history of their own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// Stays the same when the name changes.
    pub id: PlayerId,
    /// As it was typed, without the spaces around it.
    pub name: String,
}

/// Why a name cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// It has nothing but spaces.
    #[error("the name is empty")]
    Empty,
    /// It has more than [`MAX_NAME_CHARS`] characters.
    #[error("the name is too long")]
    TooLong,
    /// Another player has it, perhaps in another case.
    #[error("the name is taken")]
    Taken,
}

/// The outcome of naming a player, in a database that works.
type Named = std::result::Result<Player, NameError>;

impl Store {
    /// All players, by name.
    pub fn players(&self) -> Result<Vec<Player>> {
        let sql = "SELECT id, name FROM players ORDER BY name_key";
        let mut query = self.connection.prepare(sql)?;
        let rows = query.query_map([], |row| {
            Ok(Player {
                id: PlayerId(row.get(0)?),
                name: row.get(1)?,
            })
        })?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    /// Adds a player. The inner error is for a name that cannot be used.
    pub fn add_player(&self, name: &str) -> Result<Named> {
        self.name_player(None, name)
    }

    /// Renames a player. The inner error is for a name that cannot be used.
    pub fn rename_player(&self, id: PlayerId, name: &str) -> Result<Named> {
        self.name_player(Some(id), name)
    }

    /// Removes a player, with their settings, history and library.
    pub fn remove_player(&self, id: PlayerId) -> Result<()> {
        let library = self.library(Some(id));
        let transaction = library.write()?;
        library.clear()?;
        transaction.execute("DELETE FROM players WHERE id = ?", [id.0])?;
        Ok(transaction.commit()?)
    }

    /// What [`Self::set_settings`] last stored for a player.
    pub fn settings(&self, id: PlayerId) -> Result<Option<String>> {
        let sql = "SELECT settings FROM players WHERE id = ?";
        let settings = self.connection.query_row(sql, [id.0], |row| row.get(0));
        Ok(settings.optional()?.flatten())
    }

    /// Stores a player's settings, in whatever form the game likes.
    pub fn set_settings(&self, id: PlayerId, settings: &str) -> Result<()> {
        let sql = "UPDATE players SET settings = ? WHERE id = ?";
        self.connection.execute(sql, params![settings, id.0])?;
        Ok(())
    }

    fn name_player(&self, id: Option<PlayerId>, name: &str) -> Result<Named> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if name.is_empty() {
            return Ok(Err(NameError::Empty));
        }
        if name.chars().count() > MAX_NAME_CHARS {
            return Ok(Err(NameError::TooLong));
        }
        let stored = self.connection.execute(
            "INSERT INTO players (id, name, name_key) VALUES (?1, ?2, ?3)
             ON CONFLICT (id) DO UPDATE SET name = ?2, name_key = ?3",
            params![id.map(|id| id.0), name, name.to_lowercase()],
        );
        let taken = Some(rusqlite::ErrorCode::ConstraintViolation);
        match stored {
            Err(error) if error.sqlite_error_code() == taken => Ok(Err(NameError::Taken)),
            Err(error) => Err(error.into()),
            Ok(_) => {
                let id = id.unwrap_or(PlayerId(self.connection.last_insert_rowid()));
                Ok(Ok(Player { id, name }))
            }
        }
    }
}
