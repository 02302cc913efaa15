//! Starting, stopping, dying, and running in several copies.

use std::collections::BTreeSet;
use std::io::Write;
use std::net::TcpStream;
use std::process::Command;
use std::sync::{Barrier, mpsc};
use std::thread;
use std::time::Duration;

use score_client::Error;
use score_client::protocol::Refusal;

use crate::games::easy_wins;
use crate::harness::{Database, PROGRAM, Player};
use crate::tables::all_scores;

#[test]
fn it_logs_requests_and_stops_cleanly() {
    let database = Database::sqlite();
    let server = database.serve();
    // This leaves an idle connection open, which must not hold the server up.
    let client = server.client.clone();
    all_scores(&client);
    let (status, log) = server.stop();
    assert!(status.success());
    assert!(
        log[0].starts_with("127.0.0.1 GET /api/v1/scores 200 "),
        "{log:?}"
    );
    assert_eq!(log[1..], ["stopped"]);
}

#[test]
fn it_says_why_it_cannot_start() {
    let complaint = |output: std::process::Output| {
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    let foreign = Command::new(PROGRAM).arg("--database=mysql://x").output();
    assert!(complaint(foreign.unwrap()).contains("sqlite: or postgres://"));
    for database in Database::all() {
        let server = database.serve();
        let listen = ["--listen", &server.socket];
        assert!(complaint(database.run(&listen)).contains("cannot listen on 127.0.0.1"));
        database.execute("INSERT INTO migrations SELECT count(*) + 1 FROM migrations");
        assert!(complaint(database.run(&listen)).contains("from a newer parlour-scores"));
    }
}

#[test]
fn no_acknowledged_score_is_lost_to_kill_9() {
    const SENDERS: usize = 4;
    for database in Database::all() {
        let mut wins = easy_wins();
        let mut acknowledged = BTreeSet::new();
        for (round, kill_after) in [1, 7, 19].into_iter().enumerate() {
            let server = database.serve();
            let (report, reports) = mpsc::channel();
            for sender in 0..SENDERS {
                let (client, report) = (server.client.clone(), report.clone());
                let player = Player::new(&format!("Player {round}.{sender}"));
                let games: Vec<_> = wins.by_ref().take(100).collect();
                thread::spawn(move || {
                    let answers = games.iter().map_while(|it| player.submit(&client, it).ok());
                    answers.for_each(|accepted| report.send(accepted.id).unwrap());
                });
            }
            drop(report);
            acknowledged.extend(reports.iter().take(kill_after));
            drop(server);
            acknowledged.extend(reports);
        }
        let server = database.serve();
        let stored: BTreeSet<_> = all_scores(&server.client).iter().map(|it| it.id).collect();
        assert!(acknowledged.len() >= 27 && stored.is_superset(&acknowledged));
        assert!(stored.iter().all(|&id| server.client.replay(id).is_ok()));
    }
}

#[test]
fn two_copies_never_accept_a_game_twice() {
    const GAMES: usize = 30;
    let Some(database) = Database::postgres() else {
        return;
    };
    // They start together too, on an empty database.
    let servers = thread::scope(|scope| {
        [(); 2]
            .map(|()| scope.spawn(|| database.serve()))
            .map(|it| it.join().unwrap())
    });
    let players = ["Ada", "Bo"].map(Player::new);
    let start = Barrier::new(4);
    for game in easy_wins().take(GAMES) {
        let answers = thread::scope(|scope| {
            let senders = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(player, server)| {
                let (player, server, start, game) =
                    (&players[player], &servers[server], &start, &game);
                scope.spawn(move || {
                    start.wait();
                    player.submit(&server.client, game)
                })
            });
            senders.map(|sender| sender.join().unwrap())
        });
        let count = |wanted: Option<Refusal>| {
            answers
                .iter()
                .filter(|it| it.err() == wanted.map(Error::Refused))
                .count()
        };
        let kinds = [
            None,
            Some(Refusal::AlreadyAccepted),
            Some(Refusal::AlreadyScored),
        ];
        assert_eq!(kinds.map(count), [1, 1, 2], "{answers:?}");
    }
    for server in &servers {
        assert_eq!(all_scores(&server.client).len(), GAMES);
    }
}

#[test]
fn callers_who_hang_up_do_no_harm() {
    for database in Database::all() {
        let server = database.serve();
        for day in 0..500 {
            let mut caller = TcpStream::connect(&server.socket).unwrap();
            let path = format!("/api/v1/scores?level=daily&day={day}");
            write!(caller, "GET {path} HTTP/1.1\r\nHost: test\r\n\r\n").unwrap();
            thread::sleep(Duration::from_micros(day));
        }
        let recording = easy_wins().next().unwrap();
        Player::new("Ada")
            .submit(&server.client, &recording)
            .unwrap();
        assert_eq!(all_scores(&server.client).len(), 1);
        let (_, log) = server.stop();
        assert!(!log.iter().any(|line| line.contains("error")), "{log:?}");
    }
}
