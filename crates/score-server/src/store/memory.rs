//! The parts of the tables that were read lately.
//!
//! A block stays true for ever, and only makes way for others. A tally says which
//! blocks are current, and is trusted briefly, and not past a write of our own.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use quick_cache::Weighter;
use quick_cache::sync::Cache;
use score_protocol::{Score, Table};

use super::tally::{BlockId, Tally};

const TALLY_LIFETIME: Duration = Duration::from_millis(250);
const TALLIES: usize = 256;
/// Enough for nearly two million scores with short comments.
const BLOCK_BYTES: u64 = 128 << 20;
const EXPECTED_BLOCKS: usize = 8192;

/// A run of scores, packed.
pub struct Block {
    lines: Vec<Line>,
    texts: String,
}

struct Line {
    id: i64,
    accepted_at: i64,
    time_ms: u32,
    bbbv: u32,
    /// Where in `texts` the nickname starts, the comment starts and the comment ends.
    cuts: [u32; 3],
}

impl Block {
    pub fn new(scores: &[Score]) -> Self {
        let mut texts = String::new();
        let mut add = |text: &str| {
            texts.push_str(text);
            texts.len() as u32
        };
        let lines = scores.iter().map(|score| Line {
            id: score.id,
            accepted_at: score.accepted_at,
            time_ms: score.time_ms,
            bbbv: score.bbbv,
            cuts: [add(""), add(&score.nickname), add(&score.comment)],
        });
        let lines = lines.collect();
        texts.shrink_to_fit();
        Self { lines, texts }
    }

    /// The score at `index`, given its `rank`.
    pub fn score(&self, index: usize, rank: u64) -> Option<Score> {
        let line = self.lines.get(index)?;
        let [start, middle, end] = line.cuts.map(|cut| cut as usize);
        Some(Score {
            id: line.id,
            rank,
            nickname: self.texts[start..middle].into(),
            comment: self.texts[middle..end].into(),
            time_ms: line.time_ms,
            bbbv: line.bbbv,
            accepted_at: line.accepted_at,
        })
    }
}

#[derive(Clone)]
struct BySize;

impl Weighter<BlockId, Arc<Block>> for BySize {
    fn weight(&self, _: &BlockId, block: &Arc<Block>) -> u64 {
        let fixed = size_of::<BlockId>() + size_of::<Block>();
        (fixed + size_of_val(&*block.lines) + block.texts.len()) as u64
    }
}

/// When the reading of a tally began.
#[derive(Clone, Copy)]
pub struct Moment {
    time: Instant,
    writes: u64,
}

pub struct Memory {
    writes: AtomicU64,
    tallies: Cache<Table, (Moment, Arc<Tally>)>,
    blocks: Cache<BlockId, Arc<Block>, BySize>,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            writes: AtomicU64::new(0),
            tallies: Cache::new(TALLIES),
            blocks: Cache::with_weighter(EXPECTED_BLOCKS, BLOCK_BYTES, BySize),
        }
    }
}

impl Memory {
    pub fn now(&self) -> Moment {
        Moment {
            time: Instant::now(),
            writes: self.writes.load(Ordering::SeqCst),
        }
    }

    /// To be called after each commit.
    pub fn note_write(&self) {
        self.writes.fetch_add(1, Ordering::SeqCst);
    }

    pub fn tally(&self, table: Table) -> Option<Arc<Tally>> {
        let ((then, tally), now) = (self.tallies.get(&table)?, self.now());
        (then.writes == now.writes && now.time - then.time < TALLY_LIFETIME).then_some(tally)
    }

    pub fn keep_tally(&self, table: Table, began: Moment, tally: Arc<Tally>) {
        self.tallies.insert(table, (began, tally));
    }

    pub fn block(&self, id: &BlockId) -> Option<Arc<Block>> {
        self.blocks.get(id)
    }

    pub fn keep_block(&self, id: BlockId, block: Arc<Block>) {
        self.blocks.insert(id, block);
    }
}
