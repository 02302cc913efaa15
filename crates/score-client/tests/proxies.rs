//! A proxy that the environment names is used, and never gone round.
//!
//! This file has one test, since that changes the environment.

use std::io::{ErrorKind, Read};
use std::net::TcpListener;
use std::time::Duration;

use mines_engine::{Level, Mode};
use score_client::protocol::Leaderboard;
use score_client::{Client, Error};

fn listener() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

/// The first byte that a caller sent, if there was a caller.
fn first_byte(listener: &TcpListener) -> Option<u8> {
    let mut byte = [0];
    match listener.accept() {
        Ok((mut stream, _)) => stream.read_exact(&mut byte).unwrap(),
        Err(error) if error.kind() == ErrorKind::WouldBlock => return None,
        Err(error) => panic!("{error}"),
    }
    Some(byte[0])
}

#[test]
fn no_kind_of_proxy_is_bypassed() {
    let ((server, server_port), (proxy, proxy_port)) = (listener(), listener());
    // Loopback, in a spelling that the client takes for another machine.
    let address = format!("http://127.1:{server_port}").parse().unwrap();
    let cases = [
        ("socks5", Some(5), Error::Timeout),
        ("socks5h", Some(5), Error::Timeout),
        ("socks4", Some(4), Error::Timeout),
        ("http", Some(b'C'), Error::Timeout),
        ("gopher", None, Error::Unreachable),
    ];
    for (scheme, greeting, error) in cases {
        // SAFETY: the last case's request has ended, and nothing else reads the environment.
        unsafe {
            for (name, _) in std::env::vars().filter(|(n, _)| n.to_uppercase().ends_with("_PROXY"))
            {
                std::env::remove_var(name);
            }
            std::env::set_var("ALL_PROXY", format!("{scheme}://127.0.0.1:{proxy_port}"));
        }
        let client = Client::with_timeout(&address, Duration::from_millis(500));
        let answer = client.page(Leaderboard::Level(Level::Easy, Mode::Classic), 1, "");
        assert_eq!(answer.unwrap_err(), error, "{scheme}");
        assert_eq!(first_byte(&proxy), greeting, "{scheme}");
        assert_eq!(first_byte(&server), None, "{scheme}");
    }
}
