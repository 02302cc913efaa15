//! Throw-away databases, servers and players.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::thread::{self, JoinHandle};

use mines_engine::Recording;
use score_client::protocol::{Accepted, Submission};
use score_client::{Address, Client, Error, Identity, Token};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_parlour-scores");

pub struct Database {
    pub url: String,
    pub folder: TempDir,
    /// The URL to drop a PostgreSQL database through, and its name.
    postgres: Option<(String, String)>,
}

impl Database {
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite:{}/scores #1?.db", folder.path().display());
        Self {
            url,
            folder,
            postgres: None,
        }
    }

    pub fn postgres() -> Option<Self> {
        let Ok(admin) = std::env::var("PARLOUR_TEST_POSTGRES") else {
            // Past the test harness, which would swallow `eprintln!`.
            let note = b"skipped on PostgreSQL: PARLOUR_TEST_POSTGRES is not set\n";
            std::io::stderr().write_all(note).unwrap();
            return None;
        };
        let folder = tempfile::tempdir().unwrap();
        let unique = folder.path().file_name().unwrap().to_str().unwrap();
        let name = format!("parlour_{}", unique.trim_start_matches('.'));
        execute(&admin, &format!("CREATE DATABASE \"{name}\""));
        let separator = if admin.contains('?') { '&' } else { '?' };
        Some(Self {
            url: format!("{admin}{separator}dbname={name}"),
            folder,
            postgres: Some((admin, name)),
        })
    }

    /// One of each kind that is at hand.
    pub fn all() -> impl Iterator<Item = Self> {
        [Some(Self::sqlite()), Self::postgres()]
            .into_iter()
            .flatten()
    }

    pub fn execute(&self, sql: &str) {
        let url = self.url.replace('#', "%23").replace("?.", "%3F.");
        let create = if self.postgres.is_some() {
            ""
        } else {
            "?mode=rwc"
        };
        execute(&(url + create), sql);
    }

    /// Runs the program to its end.
    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// Starts a server without rate limits.
    pub fn serve(&self) -> Server {
        self.serve_with(&["--writes-per-minute=0", "--reads-per-minute=0"])
    }

    pub fn serve_with(&self, arguments: &[&str]) -> Server {
        let mut command = self.command(arguments);
        command.arg("--listen=127.0.0.1:0").stderr(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let mut lines = BufReader::new(process.stderr.take().unwrap()).lines();
        let first = lines.next().unwrap().unwrap();
        let socket = first.strip_prefix("listening on http://").expect(&first);
        Server {
            client: Client::new(&socket.parse().unwrap()),
            socket: socket.into(),
            process,
            log: Some(thread::spawn(|| lines.map_while(Result::ok).collect())),
        }
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(["--database", &self.url]).args(arguments);
        command
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Some((admin, name)) = &self.postgres {
            execute(admin, &format!("DROP DATABASE \"{name}\" WITH (FORCE)"));
        }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn execute(url: &str, sql: &str) {
    use sqlx::{Connection, Executor};
    sqlx::any::install_default_drivers();
    let mut connection = sqlx::AnyConnection::connect(url).await.unwrap();
    connection.execute(sql).await.unwrap();
    connection.close().await.unwrap();
}

pub struct Server {
    pub client: Client,
    pub socket: String,
    process: Child,
    log: Option<JoinHandle<Vec<String>>>,
}

impl Server {
    /// Sends a request as it is given, and returns the status and the whole answer.
    pub fn raw(&self, start: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.socket).unwrap();
        let head = format!("{start} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n{headers}");
        stream
            .write_all(format!("{head}\r\n{body}").as_bytes())
            .unwrap();
        let mut answer = Vec::new();
        // A server that refuses a body unread resets the connection after its answer.
        let _ = stream.read_to_end(&mut answer);
        let answer = String::from_utf8(answer).unwrap();
        (answer[9..12].parse().unwrap(), answer)
    }

    pub fn post(&self, headers: &str, body: &str) -> (u16, String) {
        let headers = format!("{headers}Content-Length: {}\r\n", body.len());
        self.raw("POST /api/v1/scores", &headers, body)
    }

    /// Sends SIGTERM, and returns how the server ended and what it logged.
    pub fn stop(mut self) -> (ExitStatus, Vec<String>) {
        let kill = format!("kill {}", self.process.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        let status = self.process.wait().unwrap();
        (status, self.log.take().unwrap().join().unwrap())
    }
}

/// Dropping a server is `kill -9`.
impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

pub struct Player {
    pub nickname: String,
    pub token: Token,
}

impl Player {
    pub fn new(nickname: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let identity = Identity::load_or_create(&folder.path().join("identity")).unwrap();
        Self {
            nickname: nickname.into(),
            token: identity.token(&"127.0.0.1".parse::<Address>().unwrap()),
        }
    }

    pub fn submission(&self, recording: &Recording) -> Submission {
        Submission {
            nickname: self.nickname.clone(),
            comment: format!("by {}", self.nickname),
            recording: recording.to_bytes(),
        }
    }

    pub fn submit(&self, client: &Client, recording: &Recording) -> Result<Accepted, Error> {
        client.submit(&self.token, &self.submission(recording))
    }
}
