//! Databases that earlier versions wrote.

use std::fs;

use score_client::protocol::Refusal;
use score_client::{Client, Error};
use sha2::{Digest, Sha256};

use crate::games::{EASY, easy_wins};
use crate::harness::{Database, Player};
use crate::tables::all_scores;

const COMPOSED: &str = "Zoë";
const DECOMPOSED: &str = "Zoe\u{308}";

#[test]
fn the_database_of_release_1_opens_whole() {
    let mut database = Database::sqlite();
    let copy = database.folder.path().join("scores.sqlite");
    let released = include_bytes!("../../../../tests/releases/1/scores.sqlite");
    fs::write(&copy, released).unwrap();
    database.url = format!("sqlite:{}", copy.display());

    let server = database.serve();
    let page = server.client.page(EASY, 1, "ADA").unwrap();
    let listed = page.scores.iter().map(|it| (&*it.nickname, it.time_ms));
    assert!(listed.eq([479, 1292, 1700].map(|time| ("Ada", time))));
    assert_eq!(page.own.as_ref(), page.scores.first());
    for score in &page.scores {
        let recording = server.client.replay(score.id).unwrap();
        let win = score_protocol::referee::judge(&recording.to_bytes()).unwrap();
        assert_eq!(win.time_ms, score.time_ms);
    }
    let other = Player::new("Ada").submit(&server.client, &easy_wins().next().unwrap());
    assert_eq!(other, Err(Error::Refused(Refusal::NicknameTaken)));
}

/// Leaves the database at version 1, with a score for each of these, in this order.
fn fill_version_1(database: &Database, scores: &[(&str, &str)]) {
    let mut sql = String::from(match database.url.starts_with("sqlite") {
        true => include_str!("../../src/store/sqlite-1.sql"),
        false => include_str!("../../src/store/postgres-1.sql"),
    });
    sql += "CREATE TABLE migrations (version BIGINT PRIMARY KEY);
            INSERT INTO migrations VALUES (1);";
    for ((token, nickname), time_ms) in scores.iter().zip(1000..) {
        let owner = Sha256::digest(token);
        let key = nickname.to_lowercase().replace(' ', "");
        sql += &format!(
            "INSERT INTO nicknames VALUES ('{key}', '{owner:x}') ON CONFLICT DO NOTHING;
             INSERT INTO scores (board, time_ms, name_key, nickname, comment, bbbv, accepted_at)
             VALUES ('easy/classic', {time_ms}, '{key}', '{nickname}', '', 5, 0);"
        );
    }
    database.execute(&sql);
}

fn nicknames(client: &Client) -> Vec<String> {
    let scores = all_scores(client).into_iter();
    scores.map(|score| score.nickname).collect()
}

#[test]
fn names_that_become_one_stay_with_their_earliest_owner() {
    let [first, second, third, fourth] = ["a", "b", "c", "d"].map(|it| it.repeat(64));
    let (long, wide) = ("x".repeat(32), "ｘ".repeat(32));
    let scores = [
        (&*first, DECOMPOSED, DECOMPOSED),
        (&second, COMPOSED, "Zoë (3)"),
        (&first, "Ｚoë", "Ｚoë"),
        (&third, "Zoë (2)", "Zoë (2)"),
        (&second, "Zｏë", "Zoë (3)"),
        (&fourth, &long, &long),
        (&third, &wide, &format!("{} (2)", "ｘ".repeat(28))),
    ];
    for database in Database::all() {
        fill_version_1(&database, &scores.map(|(token, name, _)| (token, name)));
        let server = database.serve();
        assert_eq!(nicknames(&server.client), scores.map(|it| it.2));
        let best = |name| server.client.page(EASY, 1, name).unwrap().own.unwrap().rank;
        assert_eq!([COMPOSED, "Zoë (3)", "Zoë (2)"].map(best), [1, 2, 4]);

        for token in [&first, &second, &third] {
            let header = format!("Authorization: Bearer {token}\r\n");
            let (_, answer) = server.raw("DELETE /api/v1/scores", &header, "");
            assert!(answer.ends_with(r#"{"deleted":2}"#), "{answer}");
        }
        assert_eq!(nicknames(&server.client), [&*long]);
    }
}

#[test]
fn an_upgrade_that_stops_at_its_last_step_changes_nothing() {
    for database in Database::all() {
        fill_version_1(&database, &[("a", DECOMPOSED), ("b", COMPOSED)]);
        database.execute(
            "DROP TABLE migrations; CREATE TABLE migrations (version BIGINT CHECK (version = 1));
             INSERT INTO migrations VALUES (1)",
        );
        assert!(
            !database
                .run(&["remove", "--nickname=nobody"])
                .status
                .success()
        );

        // With the earlier score gone, a rename that had been kept would show.
        database.execute(
            "DROP TABLE migrations; CREATE TABLE migrations (version BIGINT PRIMARY KEY);
             INSERT INTO migrations VALUES (1); DELETE FROM scores WHERE time_ms = 1000",
        );
        assert_eq!(nicknames(&database.serve().client), [COMPOSED]);
    }
}

#[test]
fn a_name_has_one_owner_however_its_letters_are_encoded() {
    for database in Database::all() {
        let (server, mut wins) = (database.serve(), easy_wins());
        let mut submit = |name| Player::new(name).submit(&server.client, &wins.next().unwrap());
        assert!(submit(COMPOSED).is_ok());
        assert_eq!(
            submit(DECOMPOSED),
            Err(Error::Refused(Refusal::NicknameTaken))
        );
    }
}
