//! The routes under `/api/v1`.

use std::sync::Arc;

use axum::Extension;
use axum::body::{Body, HttpBody};
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use score_protocol::referee::{self, Win};
use score_protocol::{Deleted, Leaderboard, MAX_BODY_BYTES, Refusal, Submission, text};

use super::answer::{Problem, encode, json};
use super::query::Parameters;
use super::{App, Caller};
use crate::clock;
use crate::store::{Entry, Owner, Removal};

const TOKEN_LENGTHS: std::ops::RangeInclusive<usize> = 32..=128;

pub async fn list(
    State(app): State<Arc<App>>,
    Extension(caller): Extension<Caller>,
    uri: Uri,
) -> Result<Response, Problem> {
    let request = Parameters::of(&uri)?.page_request()?;
    app.reads.admit(caller)?;
    let page = app.store.page(&request).await?;
    Ok(json(StatusCode::OK, encode(&page)))
}

pub async fn replay(
    State(app): State<Arc<App>>,
    Extension(caller): Extension<Caller>,
    id: Result<Path<i64>, PathRejection>,
) -> Result<Response, Problem> {
    let Path(id) = id.map_err(|_| Refusal::NotFound)?;
    app.reads.admit(caller)?;
    let recording = app.store.replay(id).await?.ok_or(Refusal::NotFound)?;
    Ok(recording.into_response())
}

pub async fn submit(
    State(app): State<Arc<App>>,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Problem> {
    app.writes.admit(caller)?;
    let submission = read_submission(body).await?;
    let nickname = text::nickname(&submission.nickname)?;
    let comment = text::comment(&submission.comment)?;
    let win = judge(&app, submission.recording.clone()).await?;
    let entry = Entry {
        owner: owner(&headers)?,
        nickname,
        comment,
        win,
        recording: submission.recording,
    };
    let accepted = app.store.add(entry).await??;
    Ok(json(StatusCode::CREATED, encode(&accepted)))
}

pub async fn delete(
    State(app): State<Arc<App>>,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    app.writes.admit(caller)?;
    let deleted = app.store.remove(Removal::Owner(owner(&headers)?)).await?;
    Ok(json(StatusCode::OK, encode(&Deleted { deleted })))
}

async fn read_submission(body: Body) -> Result<Submission, Problem> {
    // A declared length is refused without waiting for the bytes.
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(Refusal::TooLarge.into());
    }
    // The only other way to fail is to hang up, and then nobody reads the answer.
    let bytes = axum::body::to_bytes(body, MAX_BODY_BYTES)
        .await
        .map_err(|_| Refusal::TooLarge)?;
    serde_json::from_slice(&bytes).map_err(Problem::malformed)
}

async fn judge(app: &App, recording: Vec<u8>) -> Result<Win, Refusal> {
    let permit = app.referees.clone().acquire_owned().await;
    let verdict = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        referee::judge(&recording)
    });
    let win = verdict.await.map_err(|_| Refusal::BadRecording)??;
    match win.table {
        Leaderboard::Daily { day } if day > clock::latest_day() => Err(Refusal::FutureDay),
        _ => Ok(win),
    }
}

fn owner(headers: &HeaderMap) -> Result<Owner, Refusal> {
    let value = headers.get(header::AUTHORIZATION);
    match value.and_then(|value| value.to_str().ok()?.split_once(' ')) {
        Some((scheme, token))
            if scheme.eq_ignore_ascii_case("bearer") && TOKEN_LENGTHS.contains(&token.len()) =>
        {
            Ok(Owner::of_token(token))
        }
        _ => Err(Refusal::BadToken),
    }
}
