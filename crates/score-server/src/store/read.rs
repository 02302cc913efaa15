//! The queries that read. None of them counts through a whole table: `tallies` says
//! how many scores each second holds, which leaves one second to count through.

use score_protocol::{Leaderboard, Page, Score, text};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};

use super::{Store, board, uncancelled};

const TALLIES: &str = "
    SELECT from_ms, scores FROM tallies WHERE board = $1 AND scores > 0 ORDER BY from_ms";

/// The inner query skips through the index alone.
const SCORES: &str = "
    SELECT id, nickname, comment, time_ms, bbbv, accepted_at FROM scores
    WHERE id IN (
        SELECT id FROM scores WHERE board = $1 AND time_ms >= $2
        ORDER BY time_ms, id LIMIT $3 OFFSET $4)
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

/// Which part of which table to read.
#[derive(Clone, Debug)]
pub struct PageRequest {
    pub table: Leaderboard,
    /// From 1.
    pub page: u32,
    pub per_page: u32,
    /// Whose best score to add.
    pub nickname: Option<String>,
}

impl Store {
    /// A page of a table, as it was at one moment. One past the end is empty.
    pub async fn page(&self, request: &PageRequest) -> sqlx::Result<Page> {
        let (store, request) = (self.clone(), request.clone());
        uncancelled(async move {
            let mut snapshot = store.readers.begin_with(store.begin_snapshot).await?;
            let page = page(&mut snapshot, &request).await?;
            snapshot.commit().await?;
            Ok(page)
        })
        .await
    }

    /// The recording of a score.
    pub async fn replay(&self, id: i64) -> sqlx::Result<Option<Vec<u8>>> {
        sqlx::query_scalar("SELECT recording FROM replays WHERE score = $1")
            .bind(id)
            .fetch_optional(&self.readers)
            .await
    }
}

async fn page(connection: &mut AnyConnection, request: &PageRequest) -> sqlx::Result<Page> {
    let board = board(request.table);
    let tallies = sqlx::query_as(TALLIES).bind(&board);
    let tallies: Vec<(i64, i64)> = tallies.fetch_all(&mut *connection).await?;
    let skipped = u64::from(request.page - 1) * u64::from(request.per_page);
    let mut scores = Vec::new();
    if let Some((from_ms, offset)) = locate(&tallies, skipped.cast_signed()) {
        let query = sqlx::query(SCORES).bind(&board).bind(from_ms);
        let query = query.bind(i64::from(request.per_page)).bind(offset);
        for (row, rank) in query.fetch_all(&mut *connection).await?.iter().zip(1..) {
            scores.push(score(row, skipped + rank)?);
        }
    }
    let own = match &request.nickname {
        Some(nickname) => best(connection, &board, nickname).await?,
        None => None,
    };
    Ok(Page {
        scores,
        page: request.page,
        per_page: request.per_page,
        total: tallies.iter().map(|it| it.1.cast_unsigned()).sum(),
        own,
    })
}

/// The second that holds the score after `skipped` others, and how many of those are in it.
fn locate(tallies: &[(i64, i64)], mut skipped: i64) -> Option<(i64, i64)> {
    for &(from_ms, scores) in tallies {
        if skipped < scores {
            return Some((from_ms, skipped));
        }
        skipped -= scores;
    }
    None
}

async fn best(
    connection: &mut AnyConnection,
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
    connection: &mut AnyConnection,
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
