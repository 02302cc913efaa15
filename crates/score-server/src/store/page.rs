//! Putting a page together from the blocks that one tally names, so that no score is
//! ever shown twice or left out.

use std::sync::Arc;

use score_protocol::{Page, Score, Table};
use sqlx::AnyConnection;

use super::memory::Block;
use super::tally::{BlockId, Tally};
use super::{Store, read, uncancelled};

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
        let (table, memory) = (request.table, &*self.memory);
        let own = match &request.nickname {
            Some(nickname) => read::best(&self.readers, table, nickname).await?,
            None => None,
        };
        if let Some(tally) = memory.tally(table) {
            let reader = Reader::new(self, &tally, None);
            match reader.page(request, own.clone()).await {
                // A block changed before it could be read. In a snapshot none can.
                Err(sqlx::Error::RowNotFound) => {}
                outcome => return outcome,
            }
        }
        uncancelled(self.clone().page_of_snapshot(request.clone(), own)).await
    }

    async fn page_of_snapshot(
        self,
        request: PageRequest,
        own: Option<Score>,
    ) -> sqlx::Result<Page> {
        let (table, memory) = (request.table, &*self.memory);
        let began = memory.now();
        let mut snapshot = self.readers.begin_with(self.begin_snapshot).await?;
        let tally = Arc::new(read::tally(&mut snapshot, table).await?);
        memory.keep_tally(table, began, tally.clone());
        let reader = Reader::new(&self, &tally, Some(&mut snapshot));
        let page = reader.page(&request, own).await?;
        snapshot.commit().await?;
        Ok(page)
    }
}

/// A table as it was when `tally` was taken.
struct Reader<'a> {
    store: &'a Store,
    tally: &'a Tally,
    snapshot: Option<&'a mut AnyConnection>,
    last: Option<(BlockId, Arc<Block>)>,
}

impl<'a> Reader<'a> {
    fn new(store: &'a Store, tally: &'a Tally, snapshot: Option<&'a mut AnyConnection>) -> Self {
        Self {
            store,
            tally,
            snapshot,
            last: None,
        }
    }

    async fn page(mut self, request: &PageRequest, mut own: Option<Score>) -> sqlx::Result<Page> {
        let (total, per_page) = (self.tally.total(), u64::from(request.per_page));
        let start = u64::from(request.page - 1) * per_page;
        let mut scores = Vec::with_capacity(request.per_page as usize);
        for place in start..total.min(start + per_page) {
            scores.push(self.score(place).await?);
        }
        if let Some(own) = &mut own {
            own.rank = self.rank(own).await?;
        }
        Ok(Page {
            scores,
            page: request.page,
            per_page: request.per_page,
            total,
            own,
        })
    }

    /// Bisects the score's second. Of equal times the earlier leads.
    async fn rank(&mut self, score: &Score) -> sqlx::Result<u64> {
        let mut places = self.tally.places_around(score.time_ms);
        while !places.is_empty() {
            let middle = places.start.midpoint(places.end);
            let other = self.score(middle).await?;
            if (other.time_ms, other.id) < (score.time_ms, score.id) {
                places.start = middle + 1;
            } else {
                places.end = middle;
            }
        }
        Ok(places.start + 1)
    }

    async fn score(&mut self, place: u64) -> sqlx::Result<Score> {
        let (id, index) = self.tally.find(place);
        let block = match self.last.take() {
            Some((last, block)) if last == id => block,
            _ => self.block(id).await?,
        };
        let score = block.score(index, place + 1);
        self.last = Some((id, block));
        score.ok_or(sqlx::Error::RowNotFound)
    }

    async fn block(&mut self, id: BlockId) -> sqlx::Result<Arc<Block>> {
        if let Some(block) = self.store.memory.block(&id) {
            return Ok(block);
        }
        let scores = match &mut self.snapshot {
            Some(snapshot) => read::block(&mut **snapshot, &id).await?,
            None => read::block(&self.store.readers, &id).await?,
        };
        if scores.is_empty() {
            return Err(sqlx::Error::RowNotFound);
        }
        let block = Arc::new(Block::new(&scores));
        self.store.memory.keep_block(id, block.clone());
        Ok(block)
    }
}
