//! Bad requests, and the limits.

use serde_json::json;

use crate::games::easy_wins;
use crate::harness::{Database, Player};

const TOKEN: &str = "a-token-that-nobody-could-ever-guess";

fn assert_refused((status, answer): (u16, String), expected: u16, code: &str) {
    let names_it = answer.contains(&format!(r#"{{"code":"{code}","error":""#));
    assert!(status == expected && names_it, "{answer}");
}

#[test]
fn bad_requests_get_a_reason() {
    let database = Database::sqlite();
    let server = database.serve();
    let queries = [
        "",
        "level=pocket",
        "level=%00",
        "level=easy&mode=x",
        "level=easy&page=0",
        "level=easy&page=-1",
        "level=easy&per_page=101",
        "level=daily&day=4294967295",
    ];
    for query in queries {
        let api = server.raw(&format!("GET /api/v1/scores?{query}"), "", "");
        assert_refused(api, 400, "bad_request");
    }
    assert_eq!(server.raw("GET /?level=pocket", "", "").0, 400);
    assert_refused(
        server.raw("GET /api/v1/scores/x/replay", "", ""),
        404,
        "not_found",
    );
    assert_refused(server.raw("PUT /api/v1/scores", "", ""), 405, "bad_method");
    assert_refused(
        server.raw("DELETE /api/v1/scores", "", ""),
        401,
        "bad_token",
    );

    let deep = "[".repeat(100_000);
    for body in [
        "",
        "{}",
        "null",
        &deep,
        r#"{"nickname": "a", "recording": "!"}"#,
    ] {
        assert_refused(server.post("", body), 400, "bad_request");
    }
    let flawed = [
        ("a".repeat(33), String::new(), "bad_nickname"),
        ("a\0".into(), String::new(), "bad_nickname"),
        ("a".into(), "a".repeat(121), "bad_comment"),
        ("a".into(), String::new(), "bad_recording"),
    ];
    for (nickname, comment, code) in flawed {
        let body = json!({"nickname": nickname, "comment": comment, "recording": "AAAA"});
        assert_refused(server.post("", &body.to_string()), 422, code);
    }
    assert_eq!(server.raw("GET /healthz", "", "").0, 200);
}

#[test]
fn a_large_body_is_refused_before_it_ends() {
    let database = Database::sqlite();
    let server = database.serve();
    let declared = server.raw("POST /api/v1/scores", "Content-Length: 524289\r\n", "");
    assert_refused(declared, 413, "too_large");
    let chunk = format!("80001\r\n{}", " ".repeat(0x80001));
    let streamed = server.raw(
        "POST /api/v1/scores",
        "Transfer-Encoding: chunked\r\n",
        &chunk,
    );
    assert_refused(streamed, 413, "too_large");
}

#[test]
fn a_claimed_time_is_ignored_and_the_token_is_kept_nowhere() {
    let database = Database::sqlite();
    let server = database.serve();
    let recording = easy_wins().next().unwrap();
    let mut body = serde_json::to_value(Player::new("Ada").submission(&recording)).unwrap();
    body["time_ms"] = 1.into();
    assert_refused(server.post("", &body.to_string()), 401, "bad_token");

    let header = format!("Authorization: Bearer {TOKEN}\r\n");
    let (status, answer) = server.post(&header, &body.to_string());
    assert_eq!(status, 201);
    assert!(answer.ends_with(&format!(r#""time_ms":{}}}"#, recording.end_ms())));

    let (_, log) = server.stop();
    let files = std::fs::read_dir(database.folder.path()).unwrap();
    let stored: Vec<u8> = files
        .flat_map(|it| std::fs::read(it.unwrap().path()).unwrap())
        .collect();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains("by Ada") && !stored.contains(TOKEN));
    assert!(!log.concat().contains(TOKEN));
}

#[test]
fn only_a_trusted_proxy_can_name_the_caller() {
    let database = Database::sqlite();
    for (flags, second) in [(&[][..], 429), (&["--behind-proxy"], 400)] {
        let server = database.serve_with(&[flags, &["--writes-per-minute=1"]].concat());
        let post = |chain| server.post(&format!("X-Forwarded-For: {chain}\r\n"), "");
        assert_eq!(post("192.0.2.1").0, 400);
        assert_eq!(post("192.0.2.2").0, second);
        let limited = post("192.0.2.3, 192.0.2.1");
        assert!(limited.1.contains("retry-after: "));
        assert_refused(limited, 429, "rate_limited");
    }
}

#[test]
fn reads_have_a_limit_of_their_own() {
    let database = Database::sqlite();
    let server = database.serve_with(&["--reads-per-minute=1"]);
    let get = |path: &str| server.raw(&format!("GET {path}"), "", "").0;
    let paths = [
        "/api/v1/scores?level=easy",
        "/api/v1/scores?level=expert",
        "/",
        "/healthz",
    ];
    assert_eq!(paths.map(get), [200, 429, 429, 200]);
    assert_eq!(server.post("", "").0, 400);
}
