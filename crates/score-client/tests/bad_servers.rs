//! Dead, slow and wrong servers, all on loopback.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use mines_engine::{Level, Mode};
use score_client::protocol::{Leaderboard, Refusal};
use score_client::{Client, Error, TIMEOUT};

fn listener(scheme: &str, timeout: Duration) -> (TcpListener, Client) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("{scheme}://{}", listener.local_addr().unwrap());
    (
        listener,
        Client::with_timeout(&address.parse().unwrap(), timeout),
    )
}

fn failure(client: &Client) -> Error {
    let table = Leaderboard::Level(Level::Easy, Mode::Classic);
    client.page(table, 1, "").unwrap_err()
}

fn answering(scheme: &str, answer: String) -> Client {
    let (listener, client) = listener(scheme, TIMEOUT);
    thread::spawn(move || {
        let (mut stream, _) = listener.accept()?;
        stream.read_exact(&mut [0])?;
        stream.write_all(answer.as_bytes())?;
        stream.read_to_end(&mut Vec::new())
    });
    client
}

fn http(status: &str, body: &str) -> String {
    let length = body.len();
    format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\n\r\n{body}")
}

#[test]
fn a_dead_server_is_unreachable() {
    let (listener, client) = listener("http", TIMEOUT);
    drop(listener);
    assert_eq!(failure(&client), Error::Unreachable);
}

#[test]
fn a_silent_server_times_out() {
    let (_listener, client) = listener("http", Duration::from_millis(50));
    assert_eq!(failure(&client), Error::Timeout);
}

#[test]
fn each_wrong_answer_is_named() {
    let busy = r#"{"code": "rate_limited", "error": ""}"#;
    let cases = [
        (http("200 OK", "<html>"), Error::WrongServer),
        (http("200 OK", "{}"), Error::WrongServer),
        (http("200 OK", &" ".repeat(600_000)), Error::WrongServer),
        (http("404 Not Found", ""), Error::WrongServer),
        (
            http("302 Found\r\nLocation: /login", ""),
            Error::WrongServer,
        ),
        ("SSH-2.0-OpenSSH\r\n".into(), Error::WrongServer),
        (http("502 Bad Gateway", "<html>"), Error::Unreachable),
        (
            http("429 Too Many Requests", busy),
            Refusal::RateLimited.into(),
        ),
    ];
    for (index, (answer, error)) in cases.into_iter().enumerate() {
        assert_eq!(failure(&answering("http", answer)), error, "case {index}");
    }
}

#[test]
fn https_never_falls_back_to_plain_text() {
    let client = answering("https", http("200 OK", "{}"));
    assert_eq!(failure(&client), Error::Insecure);
}
