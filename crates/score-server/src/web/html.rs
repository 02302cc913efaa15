//! The markup of the leaderboard page. Whatever a player or a caller wrote goes
//! through [`escape`]. Links are relative, so a proxy may serve it under any path.

use mines_engine::{Level, Mode};
use score_protocol::{Page, Score, Table, text};

use crate::clock;
use crate::store::PageRequest;

/// The best of each table, for one way to play.
pub fn overview(mode: Mode, tables: &[(Table, Page)]) -> String {
    let cards: String = tables
        .iter()
        .map(|(table, page)| card(*table, page))
        .collect();
    let tabs = mode_tabs(mode, |mode| format!("mode={}", mode.id()));
    document(
        "World-wide high scores",
        &format!(r#"{tabs}<div class="cards">{cards}</div>"#),
    )
}

/// A page of one table.
pub fn table(request: &PageRequest, page: &Page) -> String {
    let tabs = match request.table {
        Table::Level(level, mode) => mode_tabs(mode, |mode| Table::Level(level, mode).query()),
        Table::Daily { day } => day_tabs(day),
    };
    let heading = heading(request.table);
    let (search, rows, pager) = (search(request, page), rows(page), pager(request, page));
    let body = format!("{tabs}<section><h2>{heading}</h2>{search}{rows}{pager}</section>");
    document(name(request.table), &body)
}

/// Why a page cannot be shown.
pub fn problem(reason: &str) -> String {
    let reason = escape(reason);
    let body = format!(r#"<section><p class="empty">Sorry, {reason}.</p></section>"#);
    document("No such page", &body)
}

fn document(title: &str, body: &str) -> String {
    format!(include_str!("page.html"), title = title, body = body)
}

fn name(table: Table) -> &'static str {
    match table {
        Table::Level(Level::Easy, _) => "Easy",
        Table::Level(Level::Normal, _) => "Normal",
        Table::Level(Level::Expert, _) => "Expert",
        Table::Level(Level::Pocket, _) => "Pocket",
        Table::Daily { .. } => "Board of the Day",
    }
}

fn heading(table: Table) -> String {
    let detail = match table {
        Table::Level(level, _) => {
            let (size, mines) = (level.spec().size(), level.spec().mines());
            format!("{} × {}, {mines} mines", size.width(), size.height())
        }
        Table::Daily { day } => date_of(day),
    };
    format!("{} <small>{detail}</small>", name(table))
}

fn date_of(day: u32) -> String {
    clock::date(i64::from(day) * clock::SECONDS_PER_DAY)
}

fn link(query: &str, label: &str, current: bool) -> String {
    let current = if current {
        r#" aria-current="page""#
    } else {
        ""
    };
    format!(r#"<a href="?{}"{current}>{label}</a>"#, escape(query))
}

fn mode_tabs(current: Mode, query: impl Fn(Mode) -> String) -> String {
    let tabs = Mode::ALL.map(|mode| {
        let label = match mode {
            Mode::Classic => "Classic",
            Mode::NoGuessing => "No Guessing",
            Mode::Fair => "Fair",
        };
        link(&query(mode), label, mode == current)
    });
    format!(
        r#"<nav class="tabs" aria-label="Way to play">{}</nav>"#,
        tabs.concat()
    )
}

fn day_tabs(current: u32) -> String {
    let days = current.saturating_sub(1)..=(current + 1).min(clock::latest_day());
    let tab = |day| link(&Table::Daily { day }.query(), &date_of(day), day == current);
    let tabs: String = days.map(tab).collect();
    format!(r#"<nav class="tabs" aria-label="Day">{tabs}</nav>"#)
}

fn card(table: Table, page: &Page) -> String {
    let more = link(
        &table.query(),
        &format!("Full table ({})", page.total),
        false,
    );
    let (heading, rows) = (heading(table), rows(page));
    format!("<section><h2>{heading}</h2>{rows}<footer>{more}</footer></section>")
}

fn rows(page: &Page) -> String {
    if page.scores.is_empty() {
        return r#"<p class="empty">No wins here yet.</p>"#.into();
    }
    let own = page.own.as_ref().map(|own| own.id);
    let rows: String = page
        .scores
        .iter()
        .map(|it| row(it, own == Some(it.id)))
        .collect();
    format!(
        "<table><thead><tr><th>Rank<th>Player<th>3BV<th>Date<th>Time</thead>\
         <tbody>{rows}</tbody></table>"
    )
}

fn row(score: &Score, is_own: bool) -> String {
    let Score { id, rank, bbbv, .. } = score;
    let class = if is_own { r#" class="own""# } else { "" };
    let (nickname, comment) = (escape(&score.nickname), escape(&score.comment));
    let (date, time) = (clock::date(score.accepted_at), seconds(score.time_ms));
    format!(
        r#"<tr id="score-{id}"{class}><td><span class="rank rank-{rank}">{rank}</span>
<td><bdi class="nickname">{nickname}</bdi><bdi class="comment">{comment}</bdi>
<td>{bbbv}<td>{date}<td>{time}"#
    )
}

/// Cut to hundredths, as the game shows it.
fn seconds(ms: u32) -> String {
    format!("{}.{:02} s", ms / 1000, ms % 1000 / 10)
}

fn search(request: &PageRequest, page: &Page) -> String {
    let hidden: String = (request.table.query().split('&'))
        .filter_map(|pair| pair.split_once('='))
        .map(|(name, value)| format!(r#"<input type="hidden" name="{name}" value="{value}">"#))
        .collect();
    let nickname = escape(request.nickname.as_deref().unwrap_or_default());
    let found = match &page.own {
        Some(own) => {
            let query = page_query(request, page.holding(own.rank));
            let label = format!("Rank {} of {}", own.rank, page.total);
            link(&format!("{query}#score-{}", own.id), &label, false)
        }
        None if nickname.is_empty() => String::new(),
        None => "No win in this table".into(),
    };
    let limit = text::MAX_NICKNAME_CHARS * 2; // Browsers count UTF-16 units.
    format!(
        r#"<form role="search">{hidden}<input name="nickname" value="{nickname}"
maxlength="{limit}" placeholder="Nickname" aria-label="Nickname"><button>Find</button>
<output>{found}</output></form>"#
    )
}

fn pager(request: &PageRequest, page: &Page) -> String {
    let (number, last) = (page.page, page.last());
    let step = |to: u32, label| match to != number && (1..=last).contains(&to) {
        true => link(&page_query(request, to), label, false),
        false => "<span></span>".into(),
    };
    let previous = step((number - 1).min(last), "Previous");
    let next = step(number.saturating_add(1), "Next");
    format!("<footer>{previous}<span>Page {number} of {last}</span>{next}</footer>")
}

fn page_query(request: &PageRequest, page: u32) -> String {
    let mut query = format!(
        "{}&page={page}&per_page={}",
        request.table.query(),
        request.per_page
    );
    if let Some(nickname) = &request.nickname {
        query.push_str("&nickname=");
        query.extend(nickname.bytes().map(|byte| format!("%{byte:02X}")));
    }
    query
}

/// Makes text safe between tags and in a quoted attribute.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}
