//! Where in a table each place lies, from the number of scores in each whole second.

use std::ops::Range;

use score_protocol::Table;

/// The most scores that are read, and remembered, together.
pub const BLOCK: u64 = 256;

/// Names a run of scores within one second. The version is part of the name, so
/// what a name stands for never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockId {
    pub table: Table,
    pub from_ms: i64,
    pub version: i64,
    /// How many scores of that second come before the run.
    pub skipped: u64,
}

struct Second {
    from_ms: i64,
    version: i64,
    /// The places in the table, from 0, of its scores.
    places: Range<u64>,
}

/// The rows of `tallies` for one table, at one moment.
pub struct Tally {
    table: Table,
    seconds: Vec<Second>,
}

impl Tally {
    /// From each second's start, version and number of scores, fastest first.
    pub fn new(table: Table, rows: impl IntoIterator<Item = (i64, i64, i64)>) -> Self {
        let mut end = 0;
        let seconds = rows.into_iter().map(|(from_ms, version, scores)| {
            let start = end;
            end += scores.cast_unsigned();
            Second {
                from_ms,
                version,
                places: start..end,
            }
        });
        Self {
            table,
            seconds: seconds.collect(),
        }
    }

    pub fn total(&self) -> u64 {
        self.seconds.last().map_or(0, |last| last.places.end)
    }

    /// The block that holds `place`, and where in it.
    ///
    /// # Panics
    ///
    /// If `place` is past the end of the table.
    pub fn find(&self, place: u64) -> (BlockId, usize) {
        let second = &self.seconds[self.seconds.partition_point(|it| it.places.end <= place)];
        let within = place - second.places.start;
        let id = BlockId {
            table: self.table,
            from_ms: second.from_ms,
            version: second.version,
            skipped: within - within % BLOCK,
        };
        (id, (within % BLOCK) as usize)
    }

    /// The places of the scores in the same second as `time_ms`.
    pub fn places_around(&self, time_ms: u32) -> Range<u64> {
        let from_ms = i64::from(time_ms / 1000 * 1000);
        let start = |ms: i64| {
            let index = self.seconds.partition_point(|it| it.from_ms < ms);
            let second = self.seconds.get(index);
            second.map_or(self.total(), |second| second.places.start)
        };
        start(from_ms)..start(from_ms + 1)
    }
}
