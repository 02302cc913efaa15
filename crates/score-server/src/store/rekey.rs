//! Gives stored nicknames the keys that [`text::nickname_key`] gives them now.
//!
//! Names that were apart may then be one. It stays with the owner who scored
//! first, and each other owner's scores move to a numbered name of their own.

use std::collections::{BTreeMap, HashSet};

use score_protocol::text::{self, MAX_NICKNAME_CHARS};
use sqlx::AnyConnection;

/// Each key with its owner and first spelling, oldest first. Those without scores come last.
const NICKNAMES: &str = "
    SELECT n.name_key, n.owner, coalesce(s.nickname, n.name_key) FROM nicknames AS n
    LEFT JOIN scores AS s ON s.id = (SELECT min(id) FROM scores WHERE name_key = n.name_key)
    ORDER BY s.id IS NULL, s.id, n.name_key";

/// One owner's hold on a name.
struct Holder {
    owner: String,
    nickname: String,
    old_keys: Vec<String>,
}

/// Must run inside a transaction.
pub(super) async fn nicknames(connection: &mut AnyConnection) -> sqlx::Result<()> {
    let rows = sqlx::query_as(NICKNAMES);
    let names = holders_by_key(rows.fetch_all(&mut *connection).await?);
    let mut taken: HashSet<String> = names.keys().cloned().collect();
    for (key, holders) in &names {
        // These go first, since one of them may have the very key that the earliest gets.
        for later in &holders[1..] {
            let nickname = (2..=u32::MAX)
                .map(|number| numbered(&later.nickname, number))
                .find(|nickname| taken.insert(text::nickname_key(nickname)))
                .expect("there are fewer nicknames than numbers");
            let key = text::nickname_key(&nickname);
            later.move_to(connection, &key).await?;
            let rename = "UPDATE scores SET nickname = $1 WHERE name_key = $2";
            execute(connection, rename, &[&nickname, &key]).await?;
        }
        holders[0].move_to(connection, key).await?;
    }
    Ok(())
}

fn holders_by_key(rows: Vec<(String, String, String)>) -> BTreeMap<String, Vec<Holder>> {
    let mut names: BTreeMap<String, Vec<Holder>> = BTreeMap::new();
    for (old_key, owner, nickname) in rows {
        let holders = names.entry(text::nickname_key(&old_key)).or_default();
        match holders.iter_mut().find(|holder| holder.owner == owner) {
            Some(holder) => holder.old_keys.push(old_key),
            None => holders.push(Holder {
                owner,
                nickname,
                old_keys: vec![old_key],
            }),
        }
    }
    names
}

/// "Zoë (2)", cut to the length of a nickname.
fn numbered(nickname: &str, number: u32) -> String {
    let suffix = format!(" ({number})");
    let room = MAX_NICKNAME_CHARS - suffix.len();
    let stem: String = nickname.chars().take(room).collect();
    format!("{}{suffix}", stem.trim_end())
}

impl Holder {
    async fn move_to(&self, connection: &mut AnyConnection, key: &str) -> sqlx::Result<()> {
        if !self.old_keys.iter().any(|old| old == key) {
            let add = "INSERT INTO nicknames VALUES ($1, $2)";
            execute(connection, add, &[key, &self.owner]).await?;
        }
        for old in self.old_keys.iter().filter(|&old| old != key) {
            let carry = "UPDATE scores SET name_key = $1 WHERE name_key = $2";
            execute(connection, carry, &[key, old]).await?;
            let remove = "DELETE FROM nicknames WHERE name_key = $1";
            execute(connection, remove, &[old]).await?;
        }
        Ok(())
    }
}

async fn execute(connection: &mut AnyConnection, sql: &str, values: &[&str]) -> sqlx::Result<()> {
    let query = (values.iter()).fold(sqlx::query(sql), |query, &value| query.bind(value));
    query.execute(connection).await.map(drop)
}
