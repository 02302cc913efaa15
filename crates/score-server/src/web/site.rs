//! The routes of the leaderboard page.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::{HeaderMap, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use mines_engine::Mode;
use score_protocol::{LEVELS, Leaderboard};

use super::answer::Problem;
use super::html::Pages;
use super::language::Language;
use super::query::Parameters;
use super::{App, Caller};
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
    request: HeaderMap,
) -> Response {
    let wishes = request.get(header::ACCEPT_LANGUAGE);
    let language = Language::accepted(wishes.and_then(|it| it.to_str().ok()).unwrap_or(""));
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CONTENT_LANGUAGE, language.tag),
        (header::VARY, "Accept-Language"),
    ];
    let pages = Pages(language);
    match render(&app, caller, &uri, pages).await {
        Ok(page) => (headers, Html(page)).into_response(),
        Err(problem) => {
            let page = pages.problem(&problem.failure.error);
            (problem.status(), headers, Html(page)).into_response()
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

async fn render(app: &App, caller: Caller, uri: &Uri, pages: Pages) -> Result<String, Problem> {
    let parameters = Parameters::of(uri)?;
    if !parameters.names_a_table() {
        return overview(app, caller, parameters.mode()?, pages).await;
    }
    let request = parameters.page_request()?;
    app.reads.admit(caller)?;
    Ok(pages.table(&request, &app.store.page(&request).await?))
}

async fn overview(app: &App, caller: Caller, mode: Mode, pages: Pages) -> Result<String, Problem> {
    app.reads.admit(caller)?;
    let levels = LEVELS.map(|level| Leaderboard::Level(level, mode));
    let day = clock::today();
    let mut tables = Vec::new();
    for table in levels.into_iter().chain([Leaderboard::Daily { day }]) {
        let request = PageRequest {
            table,
            page: 1,
            per_page: OVERVIEW_ROWS,
            nickname: None,
        };
        tables.push((table, app.store.page(&request).await?));
    }
    Ok(pages.overview(mode, &tables))
}
