//! The routes, and what every request passes through.

mod answer;
mod api;
mod html;
mod language;
mod limits;
mod query;
mod site;

use std::net::IpAddr;
use std::num::NonZero;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use score_protocol::{Refusal, SCORES_PATH};
use tokio::sync::Semaphore;

pub use limits::Limits;

use crate::log;
use crate::store::Store;
use answer::Problem;
use limits::Limiter;

const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);

/// What the handlers share.
struct App {
    store: Store,
    reads: Limiter,
    writes: Limiter,
    /// One permit a core, for replaying games.
    referees: Arc<Semaphore>,
    behind_proxy: bool,
}

/// The address that a request counts against.
#[derive(Clone, Copy)]
struct Caller(IpAddr);

/// The whole server, but for its socket.
pub fn router(store: Store, limits: Limits) -> Router {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let app = Arc::new(App {
        store,
        reads: Limiter::per_minute(limits.reads_per_minute),
        writes: Limiter::per_minute(limits.writes_per_minute),
        referees: Arc::new(Semaphore::new(cores)),
        behind_proxy: limits.behind_proxy,
    });
    Router::new()
        .route("/", get(site::leaderboard))
        .route("/style.css", get(site::style))
        .route("/icon.svg", get(site::icon))
        .route("/healthz", get(async || "ok\n"))
        .route(
            SCORES_PATH,
            get(api::list).post(api::submit).delete(api::delete),
        )
        .route(&format!("{SCORES_PATH}/{{id}}/replay"), get(api::replay))
        .fallback(async || Problem::from(Refusal::NotFound))
        .method_not_allowed_fallback(async || Problem::from(Refusal::BadMethod))
        .layer(middleware::from_fn_with_state(app.clone(), supervise))
        .with_state(app)
}

/// Names the caller, bounds the time, and logs the outcome.
async fn supervise(State(app): State<Arc<App>>, mut request: Request, next: Next) -> Response {
    let began = Instant::now();
    let caller = limits::caller(&request, app.behind_proxy);
    request.extensions_mut().insert(Caller(caller));
    // The query stays out of the log: it would tie a nickname to an address.
    let (method, uri) = (request.method().clone(), request.uri().clone());

    let mut response = tokio::time::timeout(REQUEST_TIMEOUT, next.run(request))
        .await
        .unwrap_or_else(|_| Problem::from(Refusal::Timeout).into_response());
    let no_sniffing = HeaderValue::from_static("nosniff");
    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, no_sniffing);

    let (path, status) = (uri.path(), response.status().as_u16());
    let ms = began.elapsed().as_secs_f64() * 1000.0;
    log::line(format_args!("{caller} {method} {path} {status} {ms:.1} ms"));
    response
}
