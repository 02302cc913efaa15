//! A player's matches, with their reviews. Both are opaque bytes here.
//!
//! What comes in pairs has White's first, and a side is an index into such a pair.

use rusqlite::{Connection, OptionalExtension, Row, Transaction, TransactionBehavior, params};

use super::{PlayerId, Slip, Store};
use crate::Result;

/// The player's side in a row of `matches`, where `?1` is the player.
pub(super) const OWN_SIDE: &str = "coalesce(own_side, CASE
    WHEN name_0 IN (SELECT name FROM own_names WHERE player = ?1) THEN 0
    WHEN name_1 IN (SELECT name FROM own_names WHERE player = ?1) THEN 1 END)";
const HEADING: &str = "played_at, length, name_0, name_1, score_0, score_1, helped";

/// Names a match. None is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MatchId(pub i64);

/// Who played a match, when, and how it ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Heading {
    /// Seconds since 1970.
    pub played_at: i64,
    /// The points that win it, or 0 for single games.
    pub length: u32,
    /// The players.
    pub names: [String; 2],
    /// The last score.
    pub score: [u32; 2],
    /// Whether the player had hints, or took moves back.
    pub helped: bool,
    /// The player's side, if that is known.
    pub own_side: Option<usize>,
}

/// A match to keep.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct NewMatch {
    /// Without an `own_side`, the player's [names](Library::names) decide it.
    pub heading: Heading,
    /// The same for every record of this match.
    pub fingerprint: String,
    /// Those by which its first games alone may have been kept.
    pub earlier_fingerprints: Vec<String>,
    /// How far this record goes.
    pub moves: u32,
    /// The game's own encoding.
    pub record: Vec<u8>,
}

/// Decisions of one kind, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Losses {
    /// How many there were.
    pub decisions: u32,
    /// The equity that they gave away.
    pub equity: f32,
}

/// How one side played.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Showing {
    /// Checker play.
    pub checkers: Losses,
    /// Doubles, takes and passes.
    pub cube: Losses,
}

/// A match as the library lists it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ListedMatch {
    /// What the other queries take.
    pub id: MatchId,
    /// Who played, and when.
    pub heading: Heading,
    /// How each side played, once the match is reviewed.
    pub showings: Option<[Showing; 2]>,
}

/// A name in the imported matches.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NameInUse {
    /// As the files have it.
    pub name: String,
    /// In how many matches it stands.
    pub matches: u32,
    /// Whether the player has said that it is theirs.
    pub is_own: bool,
}

/// One player's matches.
pub struct Library<'a> {
    pub(super) connection: &'a Connection,
    pub(super) player: i64,
}

impl Store {
    /// The library of a player, or that of whoever keeps no score.
    pub fn library(&self, player: Option<PlayerId>) -> Library<'_> {
        Library {
            connection: &self.connection,
            player: player.map_or(0, |id| id.0),
        }
    }
}

impl Library<'_> {
    /// Keeps a match, unless it is there already. A record that goes further takes the
    /// place of a shorter one, and inherits what only that knew: the help, and the player's side.
    pub fn add(&self, new: &NewMatch) -> Result<Option<MatchId>> {
        let transaction = self.write()?;
        let Heading {
            played_at,
            length,
            names,
            score,
            mut helped,
            mut own_side,
        } = new.heading.clone();
        for fingerprint in new.earlier_fingerprints.iter().chain([&new.fingerprint]) {
            let shorter = transaction.query_row(
                "DELETE FROM matches WHERE player = ? AND fingerprint = ? AND moves < ?
                 RETURNING helped, CASE own_side WHEN 0 THEN name_0 WHEN 1 THEN name_1 END",
                params![self.player, fingerprint, new.moves],
                |row| Ok((row.get::<_, bool>(0)?, row.get::<_, Option<String>>(1)?)),
            );
            let (was_helped, own_name) = shorter.optional()?.unwrap_or_default();
            helped |= was_helped;
            own_side = own_side.or(names.iter().position(|it| Some(it) == own_name.as_ref()));
        }
        let added = transaction.execute(
            &format!(
                "INSERT OR IGNORE INTO matches (player, fingerprint, moves, {HEADING}, own_side)
                 SELECT ?1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?
                 WHERE ?1 = 0 OR ?1 IN (SELECT id FROM players)"
            ),
            params![
                self.player,
                new.fingerprint,
                new.moves,
                played_at,
                length,
                names[0],
                names[1],
                score[0],
                score[1],
                helped,
                own_side,
            ],
        )?;
        if added == 0 {
            return Ok(None);
        }
        let id = transaction.last_insert_rowid();
        transaction.execute(
            "INSERT INTO match_records VALUES (?, ?)",
            params![id, new.record],
        )?;
        transaction.commit()?;
        Ok(Some(MatchId(id)))
    }

    /// Deletes a match, and returns what [`Self::add`] needs to bring it back.
    pub fn remove(&self, id: MatchId) -> Result<Option<NewMatch>> {
        let sql = format!(
            "SELECT {HEADING}, own_side, fingerprint, moves, record
             FROM matches JOIN match_records ON match = id WHERE id = ?"
        );
        let read = |row: &Row| {
            Ok(NewMatch {
                heading: heading(row)?,
                fingerprint: row.get(8)?,
                earlier_fingerprints: Vec::new(),
                moves: row.get(9)?,
                record: row.get(10)?,
            })
        };
        let removed = self.connection.query_row(&sql, [id.0], read).optional()?;
        self.connection
            .execute("DELETE FROM matches WHERE id = ?", [id.0])?;
        Ok(removed)
    }

    /// Every match, the latest first.
    pub fn matches(&self) -> Result<Vec<ListedMatch>> {
        let mut query = self.connection.prepare(&format!(
            "SELECT {HEADING}, {OWN_SIDE}, id, reviewed,
                    plays_0, play_loss_0, cubes_0, cube_loss_0,
                    plays_1, play_loss_1, cubes_1, cube_loss_1
             FROM matches WHERE +player = ?1"
        ))?;
        let rows = query.query_map([self.player], |row| {
            let losses = |at: usize| -> rusqlite::Result<_> {
                Ok(Losses {
                    decisions: row.get(at)?,
                    equity: row.get(at + 1)?,
                })
            };
            let showing = |at| -> rusqlite::Result<_> {
                Ok(Showing {
                    checkers: losses(at)?,
                    cube: losses(at + 2)?,
                })
            };
            Ok(ListedMatch {
                id: MatchId(row.get(8)?),
                heading: heading(row)?,
                showings: row
                    .get::<_, bool>(9)?
                    .then_some([showing(10)?, showing(14)?]),
            })
        })?;
        let mut matches = rows.collect::<rusqlite::Result<Vec<_>>>()?;
        matches.sort_by_key(|it| std::cmp::Reverse((it.heading.played_at, it.id.0)));
        Ok(matches)
    }

    /// The matches that wait for their review, the latest first.
    pub fn unreviewed(&self) -> Result<Vec<MatchId>> {
        let mut query = self.connection.prepare(
            "SELECT id FROM matches WHERE +player = ? AND NOT reviewed ORDER BY played_at DESC",
        )?;
        let ids = query.query_map([self.player], |row| row.get(0).map(MatchId))?;
        Ok(ids.collect::<rusqlite::Result<_>>()?)
    }

    /// The match itself.
    pub fn record(&self, id: MatchId) -> Result<Option<Vec<u8>>> {
        self.bytes("SELECT record FROM match_records WHERE match = ?", id)
    }

    /// What [`Self::set_review`] stored.
    pub fn review(&self, id: MatchId) -> Result<Option<Vec<u8>>> {
        self.bytes("SELECT review FROM match_reviews WHERE match = ?", id)
    }

    /// Stores a review, with what it found. A match that has been deleted meanwhile stays so.
    pub fn set_review(
        &self,
        id: MatchId,
        review: &[u8],
        showings: [Showing; 2],
        slips: &[Slip],
    ) -> Result<()> {
        let transaction = self.write()?;
        for (side, Showing { checkers, cube }) in showings.iter().enumerate() {
            let sql = format!(
                "UPDATE matches SET reviewed = 1, plays_{side} = ?, play_loss_{side} = ?,
                 cubes_{side} = ?, cube_loss_{side} = ? WHERE id = ?"
            );
            let figures = params![
                checkers.decisions,
                checkers.equity,
                cube.decisions,
                cube.equity,
                id.0
            ];
            if transaction.execute(&sql, figures)? == 0 {
                return Ok(());
            }
        }
        transaction.execute(
            "REPLACE INTO match_reviews VALUES (?, ?)",
            params![id.0, review],
        )?;
        transaction.execute("DELETE FROM slips WHERE match = ?", [id.0])?;
        for slip in slips {
            transaction
                .prepare_cached("INSERT OR IGNORE INTO slips VALUES (?, ?, ?, ?, ?)")?
                .execute(params![
                    id.0,
                    slip.side,
                    slip.position,
                    slip.kind,
                    slip.loss
                ])?;
        }
        Ok(transaction.commit()?)
    }

    /// The names in the matches whose side is not known otherwise: the player's own, and
    /// then the commonest.
    pub fn names(&self) -> Result<Vec<NameInUse>> {
        let mut query = self.connection.prepare(
            "WITH imported AS (SELECT * FROM matches WHERE player = ?1 AND own_side IS NULL)
             SELECT name, count(*) AS uses,
                    name IN (SELECT name FROM own_names WHERE player = ?1) AS is_own
             FROM (SELECT name_0 AS name FROM imported UNION ALL SELECT name_1 FROM imported)
             WHERE name != '' GROUP BY name ORDER BY is_own DESC, uses DESC, name",
        )?;
        let names = query.query_map([self.player], |row| {
            Ok(NameInUse {
                name: row.get(0)?,
                matches: row.get(1)?,
                is_own: row.get(2)?,
            })
        })?;
        Ok(names.collect::<rusqlite::Result<_>>()?)
    }

    /// Whether the player has said of any name that it is theirs.
    pub fn has_own_names(&self) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM own_names WHERE player = ?)";
        Ok(self
            .connection
            .query_row(sql, [self.player], |row| row.get(0))?)
    }

    /// Says whether `name` is the player's, in the matches that are there and those to come.
    pub fn set_own_name(&self, name: &str, is_own: bool) -> Result<()> {
        let sql = match is_own {
            true => "INSERT OR IGNORE INTO own_names VALUES (?, ?)",
            false => "DELETE FROM own_names WHERE player = ? AND name = ?",
        };
        self.connection.execute(sql, params![self.player, name])?;
        Ok(())
    }

    /// Deletes all of it, in a transaction of the caller's.
    pub(super) fn clear(&self) -> Result<()> {
        for sql in [
            "DELETE FROM matches WHERE player = ?",
            "DELETE FROM own_names WHERE player = ?",
            "DELETE FROM practice WHERE CAST(position AS TEXT) GLOB ? || ' *'",
        ] {
            self.connection.execute(sql, [self.player])?;
        }
        Ok(())
    }

    pub(super) fn write(&self) -> Result<Transaction<'_>> {
        Ok(Transaction::new_unchecked(
            self.connection,
            TransactionBehavior::Immediate,
        )?)
    }

    fn bytes(&self, sql: &str, id: MatchId) -> Result<Option<Vec<u8>>> {
        let bytes = self.connection.query_row(sql, [id.0], |row| row.get(0));
        Ok(bytes.optional()?)
    }
}

/// Reads [`HEADING`] and a side.
fn heading(row: &Row) -> rusqlite::Result<Heading> {
    Ok(Heading {
        played_at: row.get(0)?,
        length: row.get(1)?,
        names: [row.get(2)?, row.get(3)?],
        score: [row.get(4)?, row.get(5)?],
        helped: row.get(6)?,
        own_side: row.get::<_, Option<bool>>(7)?.map(usize::from),
    })
}
