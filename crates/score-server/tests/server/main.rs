//! The real server, on loopback, with SQLite and with PostgreSQL.
//!
//! The PostgreSQL tests run when `PARLOUR_TEST_POSTGRES` has the URL of a role
//! that may create databases. `build-aux/with-postgres` provides one.

mod games;
mod guards;
mod harness;
mod life;
mod referee;
mod tables;
mod upgrades;
