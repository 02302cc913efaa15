//! The requests, and what their answers mean.

use std::sync::Arc;
use std::time::Duration;

use mines_engine::Recording;
use score_protocol::{
    Accepted, Deleted, Failure, Leaderboard, MAX_BODY_BYTES, Page, Refusal, SCORES_PATH,
    Submission, referee,
};
use serde::de::DeserializeOwned;
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy};

use crate::{Address, Token};

/// The longest that a request takes, from looking up the host to the last byte.
pub const TIMEOUT: Duration = Duration::from_secs(15);

/// Why a request did not succeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// No network, no such host, nothing listening, or a proxy that cannot be used.
    #[error("the server cannot be reached")]
    Unreachable,
    /// No whole answer came in time.
    #[error("the server is too slow")]
    Timeout,
    /// TLS failed, as it does on a certificate that the system does not trust.
    #[error("no secure connection could be made")]
    Insecure,
    /// Something answered, but not in this protocol.
    #[error("this is not a score server")]
    WrongServer,
    /// A score server said no.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl From<ureq::Error> for Error {
    fn from(error: ureq::Error) -> Self {
        use ureq::Error as Http;
        let is_tls = |error: &std::io::Error| {
            let cause = error.get_ref();
            cause.is_some_and(|cause| cause.is::<rustls::Error>())
        };
        match error {
            Http::Timeout(_) => Self::Timeout,
            Http::Tls(_) | Http::Rustls(_) => Self::Insecure,
            Http::Io(error) if is_tls(&error) => Self::Insecure,
            Http::Protocol(_) | Http::BodyExceedsLimit(_) | Http::LargeResponseHeader(..) => {
                Self::WrongServer
            }
            _ => Self::Unreachable,
        }
    }
}

/// Talks to one server. Making it uses no network.
#[derive(Clone, Debug)]
pub struct Client {
    /// The error stands for a proxy that cannot be used.
    agent: Result<Agent, Error>,
    scores: String,
}

impl Client {
    /// A client that waits for [`TIMEOUT`].
    pub fn new(server: &Address) -> Self {
        Self::with_timeout(server, TIMEOUT)
    }

    /// A client with more or less patience.
    pub fn with_timeout(server: &Address, timeout: Duration) -> Self {
        #[expect(
            deprecated,
            reason = "ring lacks only post-quantum key exchange, and aws-lc adds minutes to a build"
        )]
        let crypto = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(crypto))
            .build();
        let config = Agent::config_builder()
            .tls_config(tls)
            .timeout_global(Some(timeout))
            .http_status_as_error(false)
            // The player chose this address, and their game goes to no other.
            .max_redirects(0)
            .user_agent(concat!("parlour/", env!("CARGO_PKG_VERSION")));
        Self {
            agent: proxy_for(server).map(|proxy| config.proxy(proxy).build().new_agent()),
            scores: format!("{server}{SCORES_PATH}"),
        }
    }

    /// A page of a table, from 1, with the best score of `nickname` unless that is empty.
    pub fn page(&self, table: Leaderboard, page: u32, nickname: &str) -> Result<Page, Error> {
        let url = format!("{}?{}&page={page}", self.scores, table.query());
        json(self.agent()?.get(url).query("nickname", nickname).call()?)
    }

    /// The game behind a score.
    pub fn replay(&self, id: i64) -> Result<Recording, Error> {
        let url = format!("{}/{id}/replay", self.scores);
        let bytes = body(self.agent()?.get(url).call()?)?;
        let recording = Recording::from_bytes(&bytes).map_err(|_| Error::WrongServer)?;
        // A table holds nothing else, and a huge or senseless game must not reach the viewer.
        referee::screen(&recording).map_err(|_| Error::WrongServer)?;
        Ok(recording)
    }

    /// Offers a win. Offering it again is safe, and gets [`Refusal::AlreadyAccepted`].
    pub fn submit(&self, token: &Token, submission: &Submission) -> Result<Accepted, Error> {
        let body = serde_json::to_vec(submission).expect("a submission is plain JSON");
        let request = self.agent()?.post(&self.scores);
        let request = request.header("authorization", bearer(token));
        json(request.content_type("application/json").send(&body)?)
    }

    /// Deletes all of the player's scores, which frees their nicknames.
    pub fn delete_scores(&self, token: &Token) -> Result<Deleted, Error> {
        let request = self.agent()?.delete(&self.scores);
        json(request.header("authorization", bearer(token)).call()?)
    }

    fn agent(&self) -> Result<&Agent, Error> {
        self.agent.as_ref().map_err(|error| *error)
    }
}

/// The proxy that the environment asks for. One that cannot be understood is not gone round.
fn proxy_for(server: &Address) -> Result<Option<Proxy>, Error> {
    if server.is_local() {
        return Ok(None);
    }
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_wanted = ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY"]
        .iter()
        .any(|name| is_set(name) || is_set(&name.to_lowercase()));
    match Proxy::try_from_env() {
        None if is_wanted => Err(Error::Unreachable),
        proxy => Ok(proxy),
    }
}

fn bearer(token: &Token) -> String {
    format!("Bearer {}", token.0)
}

fn json<T: DeserializeOwned>(response: Response<Body>) -> Result<T, Error> {
    serde_json::from_slice(&body(response)?).map_err(|_| Error::WrongServer)
}

fn body(mut response: Response<Body>) -> Result<Vec<u8>, Error> {
    let reader = response.body_mut().with_config();
    let bytes = reader.limit(MAX_BODY_BYTES as u64).read_to_vec()?;
    let status = response.status();
    if status.is_success() {
        return Ok(bytes);
    }
    Err(match serde_json::from_slice::<Failure>(&bytes) {
        Ok(failure) => failure.code.into(),
        // A proxy, speaking for a server that is down.
        Err(_) if status.is_server_error() => Error::Unreachable,
        Err(_) => Error::WrongServer,
    })
}
