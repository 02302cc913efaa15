//! Pages, ranks and replays. None of them counts through a whole table.

use score_protocol::{Page, Score, Table, text};
use sqlx::any::AnyRow;
use sqlx::{AnyExecutor, Row};

use super::{Store, board};

/// The scores of board `$1` from offset `$2` on, `$3` at most. `start` is the
/// second in which that offset falls.
const PAGE: &str = "
    WITH start AS (
        SELECT from_ms, through - scores AS faster
        FROM (SELECT from_ms, scores, sum(scores) OVER (ORDER BY from_ms) AS through
              FROM tallies WHERE board = $1) AS running
        WHERE through > $2 LIMIT 1)
    SELECT id, nickname, comment, time_ms, bbbv, accepted_at FROM scores
    WHERE id IN (
        SELECT id FROM scores WHERE board = $1 AND time_ms >= (SELECT from_ms FROM start)
        ORDER BY time_ms, id LIMIT $3 OFFSET coalesce($2 - (SELECT faster FROM start), 0))
    ORDER BY time_ms, id";

const TOTAL: &str = "SELECT coalesce(sum(scores), 0) FROM tallies WHERE board = $1";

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

/// Which part of which table to read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PageRequest {
    pub table: Table,
    /// From 1.
    pub page: u32,
    pub per_page: u32,
    /// Whose best score to add.
    pub nickname: Option<String>,
}

impl Store {
    /// A page of a table. One past the end is empty.
    pub async fn page(&self, request: &PageRequest) -> sqlx::Result<Page> {
        let board = board(request.table);
        let offset = u64::from(request.page - 1) * u64::from(request.per_page);
        let mut connection = self.readers.acquire().await?;
        let rows = sqlx::query(PAGE)
            .bind(&board)
            .bind(offset.cast_signed())
            .bind(i64::from(request.per_page))
            .fetch_all(&mut *connection)
            .await?;
        let total: i64 = sqlx::query_scalar(TOTAL)
            .bind(&board)
            .fetch_one(&mut *connection)
            .await?;
        let own = match &request.nickname {
            Some(nickname) => best(&mut connection, &board, nickname).await?,
            None => None,
        };
        let ranked = rows.iter().zip(offset + 1..);
        Ok(Page {
            scores: ranked
                .map(|(row, rank)| score(row, rank))
                .collect::<sqlx::Result<_>>()?,
            page: request.page,
            per_page: request.per_page,
            total: total.cast_unsigned(),
            own,
        })
    }

    /// The recording of a score.
    pub async fn replay(&self, id: i64) -> sqlx::Result<Option<Vec<u8>>> {
        sqlx::query_scalar("SELECT recording FROM replays WHERE score = $1")
            .bind(id)
            .fetch_optional(&self.readers)
            .await
    }
}

async fn best(
    connection: &mut sqlx::AnyConnection,
    board: &str,
    nickname: &str,
) -> sqlx::Result<Option<Score>> {
    let query = sqlx::query(BEST).bind(board);
    let query = query.bind(text::nickname_key(nickname));
    let Some(row) = query.fetch_optional(&mut *connection).await? else {
        return Ok(None);
    };
    let mut best = score(&row, 0)?;
    best.rank = rank(connection, board, best.time_ms, best.id).await?;
    Ok(Some(best))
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

fn score(row: &AnyRow, rank: u64) -> sqlx::Result<Score> {
    let small = |column: &str| {
        u32::try_from(row.try_get::<i64, _>(column)?)
            .map_err(|error| sqlx::Error::Decode(error.into()))
    };
    Ok(Score {
        id: row.try_get("id")?,
        rank,
        nickname: row.try_get("nickname")?,
        comment: row.try_get("comment")?,
        time_ms: small("time_ms")?,
        bbbv: small("bbbv")?,
        accepted_at: row.try_get("accepted_at")?,
    })
}
