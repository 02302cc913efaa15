//! What a player keeps, in SQLite.
//!
//! Each game has a file of its own and a store with plain, blocking queries:
//! [`mines::Store`] and [`backgammon::Store`]. A [`Records`] handle owns a store
//! on a worker thread, so that a window never waits for the disk.
//!
//! ```
//! use records::{Records, backgammon::Store};
//!
//! let folder = tempfile::tempdir()?;
//! let records = Records::<Store>::open(folder.path());
//! records.run(|store| store.add_player("Ada"));
//! // A window would `.await` the answer instead.
//! let players = records.run(|store| store.players()).wait()?;
//! assert_eq!(players[0].name, "Ada");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod backgammon;
mod database;
mod error;
mod file;
mod handle;
mod ledger;
mod lock;
pub mod mines;
mod pending;
pub mod practice;
mod salvage;
mod schema;
mod worker;

pub use error::{Error, Notice, Result};
pub use handle::Records;
pub use pending::Pending;
pub use salvage::{Salvage, TableSalvage};
pub use schema::Schema;
