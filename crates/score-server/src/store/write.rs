//! Adding and removing scores.
//!
//! Whatever may happen only once is a unique key, so the database settles races
//! between requests and between copies of the server.

use score_protocol::referee::Win;
use score_protocol::{Accepted, Leaderboard, Refusal, text};
use sqlx::AnyConnection;

use super::{Owner, Store, board, hash, read, uncancelled};
use crate::clock;

/// A win that the referee has passed, with its tidied texts.
pub struct Entry {
    pub owner: Owner,
    pub nickname: String,
    pub comment: String,
    pub win: Win,
    pub recording: Vec<u8>,
}

/// Which scores to delete.
pub enum Removal {
    Score(i64),
    /// All under a nickname, and the nickname.
    Nickname(String),
    /// All of a player's, and their nicknames.
    Owner(Owner),
}

impl Store {
    /// Stores a win, unless its nickname or its board is taken.
    pub async fn add(&self, entry: Entry) -> sqlx::Result<Result<Accepted, Refusal>> {
        uncancelled(self.clone().insert(entry)).await
    }

    async fn insert(self, entry: Entry) -> sqlx::Result<Result<Accepted, Refusal>> {
        let mut transaction = self.writers.begin().await?;
        if let Err(refusal) = entry.claim(&mut transaction).await? {
            transaction.rollback().await?;
            return Ok(Err(refusal));
        }
        let accepted = entry.insert(&mut transaction).await?;
        transaction.commit().await?;
        Ok(Ok(accepted))
    }

    /// Deletes scores and their replays, and says how many.
    pub async fn remove(&self, removal: Removal) -> sqlx::Result<u64> {
        let store = self.clone();
        uncancelled(async move { store.delete(&removal).await }).await
    }

    async fn delete(&self, removal: &Removal) -> sqlx::Result<u64> {
        let (column, value) = match removal {
            Removal::Score(id) => {
                let query = sqlx::query("DELETE FROM scores WHERE id = $1").bind(id);
                return Ok(query.execute(&self.writers).await?.rows_affected());
            }
            Removal::Nickname(nickname) => ("name_key", text::nickname_key(nickname)),
            Removal::Owner(owner) => ("owner", owner.0.clone()),
        };
        let names = format!("FROM nicknames WHERE {column} = $1");
        let scores = format!("DELETE FROM scores WHERE name_key IN (SELECT name_key {names})");
        let mut transaction = self.writers.begin().await?;
        let removed = execute(&mut transaction, &scores, &value).await?;
        execute(&mut transaction, &format!("DELETE {names}"), &value).await?;
        transaction.commit().await?;
        Ok(removed)
    }
}

async fn execute(connection: &mut AnyConnection, sql: &str, value: &str) -> sqlx::Result<u64> {
    let done = sqlx::query(sql).bind(value).execute(connection).await?;
    Ok(done.rows_affected())
}

impl Entry {
    /// What this win uses up, each with the answer for one who comes second.
    /// Claims are hashed: they outlive a deletion, and should tell nothing then.
    fn claims(&self) -> Vec<(String, Refusal)> {
        let (owner, game) = (&self.owner.0, hash(&self.recording));
        let mut claims = vec![(format!("sent {owner} {game}"), Refusal::AlreadyAccepted)];
        let boards = match self.win.table {
            Leaderboard::Level(..) => vec![format!("seed {}", self.win.seed)],
            // Everyone plays this seed, but not with another's replay.
            Leaderboard::Daily { day } => {
                vec![format!("day {owner} {day}"), format!("game {game}")]
            }
        };
        claims.extend(boards.into_iter().map(|it| (it, Refusal::AlreadyScored)));
        claims
    }

    async fn claim(&self, connection: &mut AnyConnection) -> sqlx::Result<Result<(), Refusal>> {
        for (claim, refusal) in self.claims() {
            let sql = "INSERT INTO claims VALUES ($1) ON CONFLICT DO NOTHING";
            if execute(connection, sql, &hash(claim)).await? == 0 {
                return Ok(Err(refusal));
            }
        }
        // The update changes nothing, but returns and locks the row that was there.
        let owner: String = sqlx::query_scalar(
            "INSERT INTO nicknames VALUES ($1, $2)
             ON CONFLICT (name_key) DO UPDATE SET owner = nicknames.owner RETURNING owner",
        )
        .bind(text::nickname_key(&self.nickname))
        .bind(&self.owner.0)
        .fetch_one(connection)
        .await?;
        Ok((owner == self.owner.0)
            .then_some(())
            .ok_or(Refusal::NicknameTaken))
    }

    async fn insert(&self, connection: &mut AnyConnection) -> sqlx::Result<Accepted> {
        let (board, time_ms) = (board(self.win.table), self.win.time_ms);
        let id: i64 = sqlx::query_scalar(
            "INSERT INTO scores (board, time_ms, name_key, nickname, comment, bbbv, accepted_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id",
        )
        .bind(&board)
        .bind(i64::from(time_ms))
        .bind(text::nickname_key(&self.nickname))
        .bind(&self.nickname)
        .bind(&self.comment)
        .bind(i64::from(self.win.bbbv))
        .bind(clock::now())
        .fetch_one(&mut *connection)
        .await?;
        sqlx::query("INSERT INTO replays VALUES ($1, $2)")
            .bind(id)
            .bind(&self.recording)
            .execute(&mut *connection)
            .await?;
        let rank = read::rank(connection, &board, time_ms, id).await?;
        Ok(Accepted { id, rank, time_ms })
    }
}
