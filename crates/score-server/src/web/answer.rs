//! Successes and failures as HTTP responses.

use std::time::Duration;

use axum::body::Bytes;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use score_protocol::{Failure, Refusal};
use serde::Serialize;

use crate::log;

/// A request that did not succeed.
pub struct Problem {
    pub failure: Failure,
    retry_after: Option<Duration>,
}

impl Problem {
    pub fn malformed(detail: impl std::fmt::Display) -> Self {
        // A parser's complaint may quote its input, however long that is.
        const MAX_DETAIL_CHARS: usize = 200;
        let detail: String = detail.to_string().chars().take(MAX_DETAIL_CHARS).collect();
        Failure::new(Refusal::BadRequest, detail).into()
    }

    pub fn rate_limited(retry_after: Duration) -> Self {
        Self {
            failure: Refusal::RateLimited.into(),
            retry_after: Some(retry_after),
        }
    }

    pub fn status(&self) -> StatusCode {
        StatusCode::from_u16(self.failure.code.status()).expect("every refusal has a real status")
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        Self {
            failure,
            retry_after: None,
        }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        Failure::from(refusal).into()
    }
}

impl From<sqlx::Error> for Problem {
    /// The cause is for the operator, not for the caller.
    fn from(error: sqlx::Error) -> Self {
        log::line(format_args!("database error: {error}"));
        Refusal::Unavailable.into()
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = json(self.status(), encode(&self.failure));
        if let Some(wait) = self.retry_after {
            let seconds = wait.as_secs() + 1;
            let headers = response.headers_mut();
            headers.insert(header::RETRY_AFTER, seconds.into());
        }
        response
    }
}

pub fn encode(value: &impl Serialize) -> Bytes {
    let bytes = serde_json::to_vec(value).expect("the protocol's messages are plain JSON");
    bytes.into()
}

pub fn json(status: StatusCode, body: Bytes) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}
