//! A relay between guest and host that can change lines, or cut one in half.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

/// Gives the line to pass on, or `None` to cut the connection.
pub trait Tamper: FnMut(&str) -> Option<String> + Send + 'static {}

impl<F: FnMut(&str) -> Option<String> + Send + 'static> Tamper for F {}

struct State {
    tamper: Box<dyn Tamper>,
    transcript: Vec<String>,
    connections: usize,
}

pub struct Line {
    pub address: SocketAddr,
    state: Arc<Mutex<State>>,
}

impl Line {
    pub fn to(host: SocketAddr, tamper: impl Tamper) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let state = Arc::new(Mutex::new(State {
            tamper: Box::new(tamper),
            transcript: Vec::new(),
            connections: 0,
        }));
        let (address, shared) = (listener.local_addr().unwrap(), Arc::downgrade(&state));
        thread::spawn(move || {
            for guest in listener.incoming().map(Result::unwrap) {
                let Some(state) = shared.upgrade() else {
                    return;
                };
                let Ok(host) = TcpStream::connect(host) else {
                    continue;
                };
                state.lock().unwrap().connections += 1;
                for (from, to) in [(&guest, &host), (&host, &guest)] {
                    let (from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    let state = Arc::clone(&state);
                    thread::spawn(move || forward(&from, &to, &state));
                }
            }
        });
        Self { address, state }
    }

    /// Every line that either side has sent.
    pub fn transcript(&self) -> Vec<String> {
        self.state.lock().unwrap().transcript.clone()
    }

    pub fn connections(&self) -> usize {
        self.state.lock().unwrap().connections
    }
}

fn forward(from: &TcpStream, mut to: &TcpStream, state: &Mutex<State>) {
    to.set_nodelay(true).unwrap();
    for text in BufReader::new(from).lines().map_while(Result::ok) {
        let mut state = state.lock().unwrap();
        state.transcript.push(text.clone());
        let passed = (state.tamper)(&text);
        drop(state);
        let Some(passed) = passed else {
            let _ = to.write_all(&text.as_bytes()[..text.len() / 2]);
            let _ = from.shutdown(Shutdown::Both);
            break;
        };
        let _ = to.write_all(format!("{passed}\n").as_bytes());
    }
    let _ = to.shutdown(Shutdown::Write);
}
