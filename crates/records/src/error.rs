//! What can go wrong with the records, and what the player should hear of it.

use std::io;
use std::path::PathBuf;

use rusqlite::ErrorCode;

// Causes that `Error::Other` stands for, since programs match on `Error` in full.
const LOCKED: &str = "database is locked";
const IO_FAILED: &str = "disk I/O error";
const SUPERSEDED: &str = "a newer write has taken this one's place";

/// The result of a query.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a query failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// There is no room left on the disk.
    #[error("the disk is full")]
    DiskFull,
    /// The file or its folder cannot be written.
    #[error("the disk is read-only")]
    ReadOnly,
    /// The file does not hold what was written to it.
    #[error("the database is damaged")]
    Damaged,
    /// A later version of the game wrote the file.
    #[error("the database is from a newer version")]
    Newer,
    /// Anything else, in the untranslated words of SQLite or the system.
    #[error("{0}")]
    Other(String),
}

impl Error {
    /// Whether the same query may well succeed later: the disk is full, read-only
    /// or failing, or the file is locked.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::DiskFull | Self::ReadOnly) || self.is_locked() || self.says(IO_FAILED)
    }

    /// Whether another program has the file locked.
    pub fn is_locked(&self) -> bool {
        self.says(LOCKED)
    }

    /// Whether the query never ran, because [`run_latest`](crate::Records::run_latest)
    /// was given a newer one.
    pub fn is_superseded(&self) -> bool {
        self.says(SUPERSEDED)
    }

    pub(crate) fn superseded() -> Self {
        Self::Other(SUPERSEDED.into())
    }

    fn says(&self, cause: &str) -> bool {
        matches!(self, Self::Other(text) if text == cause)
    }
}

/// Something that the player should be told, once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The database was damaged. It now has this path, and a new one is in use with
    /// all that could be read: see [`last_salvage`](crate::Records::last_salvage).
    SetAside(PathBuf),
    /// The database is from a later version and stays untouched. What is stored
    /// from now on lasts until the program ends.
    Newer,
    /// Something could not be read or saved. Later queries try again. It is told
    /// anew if it comes back after a write has succeeded.
    Failed(Error),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error as Sql;
        match (&error, error.sqlite_error_code()) {
            (Sql::SqliteFailure(failure, _), _)
                if failure.extended_code == rusqlite::ffi::SQLITE_IOERR_SHMSIZE =>
            {
                Self::DiskFull
            }
            (_, Some(ErrorCode::DiskFull)) => Self::DiskFull,
            (_, Some(ErrorCode::DatabaseBusy | ErrorCode::FileLockingProtocolFailed)) => {
                Self::Other(LOCKED.into())
            }
            (_, Some(ErrorCode::SystemIoFailure)) => Self::Other(IO_FAILED.into()),
            (_, Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen)) => Self::ReadOnly,
            (_, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)) => Self::Damaged,
            (
                Sql::InvalidColumnType(..)
                | Sql::IntegralValueOutOfRange(..)
                | Sql::FromSqlConversionFailure(..),
                _,
            ) => Self::Damaged,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind as Kind;
        match error.kind() {
            Kind::StorageFull | Kind::QuotaExceeded => Self::DiskFull,
            Kind::ReadOnlyFilesystem | Kind::PermissionDenied => Self::ReadOnly,
            _ => Self::Other(error.to_string()),
        }
    }
}
