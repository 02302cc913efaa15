//! Opening the database, and bringing its schema up to date.

use std::time::Duration;

use anyhow::{Context, bail};
use sqlx::any::AnyPoolOptions;
use sqlx::{AnyConnection, AnyPool, Connection, Executor};

use super::{Store, rekey};

const CONNECTIONS: u32 = 8;
const WAIT: Duration = Duration::from_secs(8);
/// A connection that was in use this lately is not tested before it is used again.
const TRUSTED_IDLE: Duration = Duration::from_millis(100);

/// What differs between the two databases.
struct Dialect {
    /// Run on every new connection. A commit must be on disk before it is acknowledged.
    settings: &'static str,
    /// Begins a transaction that other copies of the server wait for.
    begin_alone: &'static str,
    /// Begins a transaction in which every query sees the same moment.
    begin_snapshot: &'static str,
    /// Step `n` takes the schema from version `n` to `n + 1`. A released one never changes.
    migrations: &'static [Migration],
}

enum Migration {
    Script(&'static str),
    /// Brings the keys of nicknames up to date, which SQL cannot work out.
    Rekey,
}

const SQLITE: Dialect = Dialect {
    settings: "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL",
    begin_alone: "BEGIN IMMEDIATE",
    begin_snapshot: "BEGIN",
    migrations: &[
        Migration::Script(include_str!("sqlite-1.sql")),
        Migration::Rekey,
    ],
};

const POSTGRES: Dialect = Dialect {
    settings: "SET synchronous_commit = on",
    begin_alone: "BEGIN; SELECT pg_advisory_xact_lock(hashtext('parlour-scores'))",
    begin_snapshot: "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    migrations: &[
        Migration::Script(include_str!("postgres-1.sql")),
        Migration::Rekey,
    ],
};

impl Store {
    /// Opens `sqlite:FILE`, which is created if need be, or `postgres://…`.
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        match url.split_once(':') {
            Some(("sqlite", file)) => {
                let url = sqlite_url(file)?;
                SQLITE.migrate(&url).await?;
                Ok(SQLITE.store(SQLITE.pool(&url, CONNECTIONS)?, SQLITE.pool(&url, 1)?))
            }
            Some(("postgres" | "postgresql", _)) => {
                POSTGRES.migrate(url).await?;
                let pool = POSTGRES.pool(url, CONNECTIONS)?;
                Ok(POSTGRES.store(pool.clone(), pool))
            }
            _ => bail!("its URL must begin with sqlite: or postgres://"),
        }
    }

    /// Closes every connection, which leaves a SQLite database in one file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

fn sqlite_url(file: &str) -> anyhow::Result<String> {
    let file = file.strip_prefix("//").unwrap_or(file);
    // Those who know sqlx add this from habit.
    let file = file.strip_suffix("?mode=rwc").unwrap_or(file);
    if file.is_empty() || file == ":memory:" {
        bail!("sqlite: must be followed by the name of a file");
    }
    let escaped: String = file.bytes().map(|byte| format!("%{byte:02x}")).collect();
    Ok(format!("sqlite:{escaped}?mode=rwc"))
}

impl Dialect {
    fn store(&self, readers: AnyPool, writers: AnyPool) -> Store {
        Store {
            readers,
            writers,
            begin_snapshot: self.begin_snapshot,
        }
    }

    fn pool(&self, url: &str, connections: u32) -> sqlx::Result<AnyPool> {
        let settings = self.settings;
        AnyPoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(WAIT)
            .test_before_acquire(false)
            .before_acquire(|connection, age| {
                Box::pin(async move {
                    if age.idle_for > TRUSTED_IDLE {
                        connection.ping().await?;
                    }
                    Ok(true)
                })
            })
            .after_connect(move |connection, _| {
                Box::pin(async move { connection.execute(settings).await.map(drop) })
            })
            .connect_lazy(url)
    }

    async fn migrate(&self, url: &str) -> anyhow::Result<()> {
        let mut connection = tokio::time::timeout(WAIT, AnyConnection::connect(url))
            .await
            .context("it does not answer")??;
        connection.execute(self.begin_alone).await?;
        connection
            .execute("CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY)")
            .await?;
        let version: i64 = sqlx::query_scalar("SELECT count(*) FROM migrations")
            .fetch_one(&mut connection)
            .await?;
        let Some(missing) = self.migrations.get(usize::try_from(version)?..) else {
            bail!("its schema, version {version}, is from a newer parlour-scores");
        };
        for migration in missing {
            match *migration {
                Migration::Script(script) => connection.execute(script).await.map(drop)?,
                Migration::Rekey => rekey::nicknames(&mut connection).await?,
            }
            connection
                .execute("INSERT INTO migrations SELECT count(*) + 1 FROM migrations")
                .await?;
        }
        connection.execute("COMMIT").await?;
        Ok(connection.close().await?)
    }
}
