//! The routes of the leaderboard page.

use std::sync::Arc;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{Uri, header};
use axum::response::{Html, IntoResponse, Response};
use mines_engine::Mode;
use score_protocol::{LEVELS, Table};

use super::answer::Problem;
use super::cache::Key;
use super::query::Parameters;
use super::{App, Caller, html};
use crate::clock;
use crate::store::PageRequest;

/// The page has no script, so the browser is told to run none.
const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self'; \
    form-action 'self'; base-uri 'none'";
const OVERVIEW_ROWS: u32 = 10;

pub async fn leaderboard(
    State(app): State<Arc<App>>,
    Extension(caller): Extension<Caller>,
    uri: Uri,
) -> Response {
    let policy = [(header::CONTENT_SECURITY_POLICY, POLICY)];
    match render(&app, caller, &uri).await {
        Ok(page) => (policy, Html(page)).into_response(),
        Err(problem) => {
            let page = html::problem(&problem.failure.error);
            (problem.status(), policy, Html(page)).into_response()
        }
    }
}

pub async fn style() -> impl IntoResponse {
    asset("text/css", include_str!("style.css"))
}

pub async fn icon() -> impl IntoResponse {
    asset("image/svg+xml", include_str!("icon.svg"))
}

fn asset(kind: &'static str, body: &'static str) -> impl IntoResponse {
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "max-age=3600"),
    ];
    (headers, body)
}

async fn render(app: &App, caller: Caller, uri: &Uri) -> Result<Bytes, Problem> {
    let parameters = Parameters::of(uri)?;
    if !parameters.names_a_table() {
        let mode = parameters.mode()?;
        let read = overview(app, caller, mode);
        return app.cache.get(Key::Overview(mode), read).await;
    }
    let request = parameters.page_request()?;
    let read = async {
        app.reads.admit(caller)?;
        Ok(html::table(&request, &app.store.page(&request).await?).into())
    };
    app.cache.get(Key::Html(request.clone()), read).await
}

async fn overview(app: &App, caller: Caller, mode: Mode) -> Result<Bytes, Problem> {
    app.reads.admit(caller)?;
    let levels = LEVELS.map(|level| Table::Level(level, mode));
    let day = clock::today();
    let mut tables = Vec::new();
    for table in levels.into_iter().chain([Table::Daily { day }]) {
        let request = PageRequest {
            table,
            page: 1,
            per_page: OVERVIEW_ROWS,
            nickname: None,
        };
        tables.push((table, app.store.page(&request).await?));
    }
    Ok(html::overview(mode, &tables).into())
}
