//! Scores, ranks, nicknames and deletion.

use mines_engine::{Level, Mode, dealer};
use score_client::protocol::{Leaderboard, Refusal, Score};
use score_client::{Client, Error};

use crate::games::{EASY, easy_wins, win};
use crate::harness::{Database, Player};

/// Every line of the Easy table.
pub fn all_scores(client: &Client) -> Vec<Score> {
    let pages = (1..).map(|page| client.page(EASY, page, "").unwrap().scores);
    pages
        .take_while(|scores| !scores.is_empty())
        .flatten()
        .collect()
}

fn refused<T>(refusal: Refusal) -> Result<T, Error> {
    Err(refusal.into())
}

#[test]
fn pages_and_ranks_agree_with_a_plain_sort_also_after_a_deletion() {
    for database in Database::all() {
        let server = database.serve();
        let client = &server.client;
        let players = ["Ada", "Zoë'); --", "地雷"].map(Player::new);
        let mut expected = Vec::new();
        for (recording, player) in easy_wins().take(60).zip(players.iter().cycle()) {
            let accepted = player.submit(client, &recording).unwrap();
            expected.push((recording.end_ms(), accepted.id, player.nickname.clone()));
            expected.sort();
            assert_eq!(expected[accepted.rank as usize - 1].1, accepted.id);
        }

        for player in &players {
            let scores = all_scores(client);
            let listed = scores
                .iter()
                .map(|it| (it.time_ms, it.id, it.nickname.clone()));
            assert_eq!(listed.collect::<Vec<_>>(), expected);
            assert!(
                scores
                    .iter()
                    .map(|it| it.rank)
                    .eq(1..=expected.len() as u64)
            );

            let page = client
                .page(EASY, 2, &player.nickname.to_uppercase())
                .unwrap();
            let best = scores.iter().find(|it| it.nickname == player.nickname);
            assert_eq!((page.own.as_ref(), page.total), (best, scores.len() as u64));

            assert_eq!(client.delete_scores(&player.token).unwrap().deleted, 20);
            expected.retain(|(.., nickname)| *nickname != player.nickname);
        }
        assert_eq!(client.page(EASY, u32::MAX, "Ada").unwrap().total, 0);
    }
}

/// Seconds with many pages of scores, many equal times, and a second copy's deletions.
#[test]
fn crowded_seconds_are_paged_and_ranked_and_follow_changes_from_outside() {
    const SCORES: i64 = 1500;
    let time_ms = |id: i64| 5000 + (id * 37 % 250 * 10) as u32;
    for database in Database::all() {
        let server = database.serve();
        let client = &server.client;
        let rows =
            |row: &dyn Fn(i64) -> String| (1..=SCORES).map(row).collect::<Vec<_>>().join(",");
        database.execute(&format!(
            "INSERT INTO nicknames VALUES {};
             INSERT INTO scores (board, time_ms, name_key, nickname, comment, bbbv, accepted_at)
             VALUES {}",
            rows(&|id| format!("('p{id}', 'owner')")),
            rows(&|id| format!(
                "('easy/classic', {}, 'p{id}', 'p{id}', 'ç{id}', 9, 0)",
                time_ms(id)
            )),
        ));
        let mut expected: Vec<_> = (1..=SCORES).map(|id| (time_ms(id), id)).collect();
        expected.sort();

        for divisor in [7, 2] {
            let scores = all_scores(client);
            let listed: Vec<_> = scores.iter().map(|it| (it.time_ms, it.id)).collect();
            assert_eq!(listed, expected);
            for score in scores.iter().step_by(23) {
                assert_eq!(score.comment, format!("ç{}", score.id));
                let own = client.page(EASY, 1, &score.nickname).unwrap().own;
                assert_eq!(own.as_ref(), Some(score));
            }
            database.execute(&format!("DELETE FROM scores WHERE id % {divisor} = 0"));
            expected.retain(|(_, id)| id % divisor != 0);
        }
    }
}

#[test]
fn a_win_is_listed_once_in_its_own_table_with_its_replay() {
    for database in Database::all() {
        let server = database.serve();
        let (client, ada) = (&server.client, Player::new("Ada"));
        let recording = easy_wins().next().unwrap();
        let id = ada.submit(client, &recording).unwrap().id;
        assert_eq!(client.replay(id), Ok(recording.clone()));
        let fair = client
            .page(Leaderboard::Level(Level::Easy, Mode::Fair), 1, "Ada")
            .unwrap();
        assert_eq!((fair.total, fair.own), (0, None));

        let slower = win(recording.setup, 400);
        assert_eq!(
            ada.submit(client, &recording),
            refused(Refusal::AlreadyAccepted)
        );
        assert_eq!(ada.submit(client, &slower), refused(Refusal::AlreadyScored));
        assert_eq!(all_scores(client)[0].comment, "by Ada");

        client.delete_scores(&ada.token).unwrap();
        assert_eq!(client.replay(id), refused(Refusal::NotFound));
        let copied = Player::new("Bo").submit(client, &recording);
        assert_eq!(copied, refused(Refusal::AlreadyScored));
    }
}

#[test]
fn the_board_of_the_day_scores_once_a_player() {
    for database in Database::all() {
        let server = database.serve();
        let (client, mut ada, bo) = (&server.client, Player::new("Ada"), Player::new("Bo"));
        let daily = |pace_ms| win(dealer::daily(20_000), pace_ms);
        assert_eq!(ada.submit(client, &daily(400)).unwrap().rank, 1);
        ada.nickname = "Ada again".into();
        assert_eq!(
            ada.submit(client, &daily(200)),
            refused(Refusal::AlreadyScored)
        );
        assert_eq!(
            bo.submit(client, &daily(400)),
            refused(Refusal::AlreadyScored)
        );
        assert_eq!(bo.submit(client, &daily(300)).unwrap().rank, 1);
        assert_eq!(
            client
                .page(Leaderboard::Daily { day: 20_000 }, 1, "")
                .unwrap()
                .total,
            2
        );

        let early = win(dealer::daily(2_000_000), 300);
        assert_eq!(bo.submit(client, &early), refused(Refusal::FutureDay));
    }
}

#[test]
fn a_nickname_is_its_first_users_until_the_operator_frees_it() {
    for database in Database::all() {
        let server = database.serve();
        let (client, ada, other) = (&server.client, Player::new("Ada"), Player::new(" a D A "));
        let wins: Vec<_> = easy_wins().take(2).collect();
        ada.submit(client, &wins[0]).unwrap();
        assert_eq!(
            other.submit(client, &wins[1]),
            refused(Refusal::NicknameTaken)
        );
        assert_eq!(client.delete_scores(&other.token).unwrap().deleted, 0);

        let removed = database.run(&["remove", "--nickname", "ada"]);
        assert_eq!(removed.stdout, b"Scores removed: 1\n");
        // The refusal used up neither the board nor the game.
        let id = other.submit(client, &wins[1]).unwrap().id.to_string();
        assert!(database.run(&["remove", "--score", &id]).status.success());
        assert!(!database.run(&["remove", "--score", &id]).status.success());
        assert_eq!(all_scores(client), []);
    }
}
