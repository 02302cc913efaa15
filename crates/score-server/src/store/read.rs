//! The queries that read. None of them counts through a whole table.

use score_protocol::{Score, Table, text};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AnyExecutor, AnyPool, Row};

use super::tally::{BLOCK, BlockId, Tally};
use super::{Store, board};

const TALLY: &str = "
    SELECT from_ms, version, scores FROM tallies WHERE board = $1 AND scores > 0 ORDER BY from_ms";

/// Nothing, if that second has left version `$5`. The inner query skips through the index alone.
const RUN: &str = "
    SELECT id, nickname, comment, time_ms, bbbv, accepted_at FROM scores
    WHERE id IN (
        SELECT id FROM scores WHERE board = $1 AND time_ms >= $2 AND time_ms < $2 + 1000
        ORDER BY time_ms, id LIMIT $3 OFFSET $4)
      AND (SELECT version FROM tallies WHERE board = $1 AND from_ms = $2) = $5
    ORDER BY time_ms, id";

const BEST: &str = "
    SELECT id, nickname, comment, time_ms, bbbv, accepted_at FROM scores
    WHERE board = $1 AND name_key = $2 ORDER BY time_ms, id LIMIT 1";

/// The rank on board `$1` of time `$2` with id `$3`. Of equal times the earlier leads.
const RANK: &str = "
    SELECT (SELECT coalesce(sum(scores), 0) FROM tallies
            WHERE board = $1 AND from_ms < $2 / 1000 * 1000)
         + (SELECT count(*) FROM scores
            WHERE board = $1 AND time_ms BETWEEN $2 / 1000 * 1000 AND $2
              AND (time_ms < $2 OR id <= $3))";

impl Store {
    /// The recording of a score.
    pub async fn replay(&self, id: i64) -> sqlx::Result<Option<Vec<u8>>> {
        sqlx::query_scalar("SELECT recording FROM replays WHERE score = $1")
            .bind(id)
            .fetch_optional(&self.readers)
            .await
    }
}

pub(super) async fn tally(connection: &mut AnyConnection, table: Table) -> sqlx::Result<Tally> {
    let query = sqlx::query_as(TALLY).bind(board(table));
    Ok(Tally::new(table, query.fetch_all(connection).await?))
}

pub(super) async fn block(
    connection: impl AnyExecutor<'_>,
    id: &BlockId,
) -> sqlx::Result<Vec<Score>> {
    let rows = sqlx::query(RUN)
        .bind(board(id.table))
        .bind(id.from_ms)
        .bind(BLOCK.cast_signed())
        .bind(id.skipped.cast_signed())
        .bind(id.version)
        .fetch_all(connection)
        .await?;
    rows.iter().map(score).collect()
}

pub(super) async fn best(
    pool: &AnyPool,
    table: Table,
    nickname: &str,
) -> sqlx::Result<Option<Score>> {
    let query = sqlx::query(BEST).bind(board(table));
    let query = query.bind(text::nickname_key(nickname));
    let row = query.fetch_optional(pool).await?;
    row.as_ref().map(score).transpose()
}

pub(super) async fn rank(
    connection: impl AnyExecutor<'_>,
    board: &str,
    time_ms: u32,
    id: i64,
) -> sqlx::Result<u64> {
    let query = sqlx::query_scalar(RANK).bind(board);
    let query = query.bind(i64::from(time_ms)).bind(id);
    query.fetch_one(connection).await.map(i64::cast_unsigned)
}

/// A row of `scores`, not yet ranked.
fn score(row: &AnyRow) -> sqlx::Result<Score> {
    let small = |column: &str| {
        u32::try_from(row.try_get::<i64, _>(column)?)
            .map_err(|error| sqlx::Error::Decode(error.into()))
    };
    Ok(Score {
        id: row.try_get("id")?,
        rank: 0,
        nickname: row.try_get("nickname")?,
        comment: row.try_get("comment")?,
        time_ms: small("time_ms")?,
        bbbv: small("bbbv")?,
        accepted_at: row.try_get("accepted_at")?,
    })
}
