//! The markup of the leaderboard page. Whatever a player or a caller wrote goes
//! through [`escape`]. Links are relative, so a proxy may serve it under any path.

use mines_engine::{Level, Mode};
use score_protocol::{Leaderboard, Page, Score, text};

use super::language::{Language, Message, gettext, pgettext};
use crate::clock;
use crate::store::PageRequest;

const TITLE: Message = gettext("World-wide high scores");

/// Writes pages in one language.
#[derive(Clone, Copy)]
pub struct Pages(pub &'static Language);

impl Pages {
    /// The best of each table, for one way to play.
    pub fn overview(self, mode: Mode, tables: &[(Leaderboard, Page)]) -> String {
        let cards: String = tables
            .iter()
            .map(|(table, page)| self.card(*table, page))
            .collect();
        let tabs = self.mode_tabs(mode, |mode| format!("mode={}", mode.id()));
        self.document(TITLE, &format!(r#"{tabs}<div class="cards">{cards}</div>"#))
    }

    /// A page of one table.
    pub fn table(self, request: &PageRequest, page: &Page) -> String {
        let tabs = match request.table {
            Leaderboard::Level(level, mode) => {
                self.mode_tabs(mode, |mode| Leaderboard::Level(level, mode).query())
            }
            Leaderboard::Daily { day } => self.day_tabs(day),
        };
        let (heading, rows) = (self.heading(request.table), self.rows(page));
        let (search, pager) = (self.search(request, page), self.pager(request, page));
        let body = format!("{tabs}<section><h2>{heading}</h2>{search}{rows}{pager}</section>");
        self.document(name(request.table), &body)
    }

    /// Why a page cannot be shown. The reason is the API's, and in English.
    pub fn problem(self, reason: &str) -> String {
        let title = gettext("This page cannot be shown");
        let (heading, reason) = (self.say(title), escape(reason));
        let body = format!(
            r#"<section><h2>{heading}</h2>
<p class="empty" lang="en" dir="ltr">Sorry, {reason}.</p></section>"#
        );
        self.document(title, &body)
    }

    fn say(self, message: Message) -> String {
        escape(&self.0.say(message))
    }

    fn fill(self, message: Message, values: &[(&str, &dyn ToString)]) -> String {
        escape(&self.0.fill(message, values))
    }

    fn document(self, title: Message, body: &str) -> String {
        let note = self.say(gettext(
            "Every time here comes from replaying the game. To take part, turn on world-wide high scores in the Preferences of Mines, and enter this page’s address.",
        ));
        // Translators: The name of the game.
        let game = self.say(gettext("Mines"));
        format!(
            include_str!("page.html"),
            language = self.0.tag,
            direction = self.0.direction(),
            title = self.say(title),
            game = game,
            subtitle = self.say(TITLE),
            body = body,
            note = note,
        )
    }

    fn heading(self, table: Leaderboard) -> String {
        let detail = match table {
            Leaderboard::Level(level, _) => {
                let (size, mines) = (level.spec().size(), level.spec().mines());
                let mines = self.fill(gettext("Mines: {mines}"), &[("mines", &mines)]);
                let (width, height) = (size.width(), size.height());
                format!(r#"<span dir="ltr">{width} × {height}</span> · {mines}"#)
            }
            Leaderboard::Daily { day } => self.date_of(day),
        };
        format!("{} <small>{detail}</small>", self.say(name(table)))
    }

    fn date_of(self, day: u32) -> String {
        escape(&self.0.date(i64::from(day) * clock::SECONDS_PER_DAY))
    }

    fn mode_tabs(self, current: Mode, query: impl Fn(Mode) -> String) -> String {
        let tabs = Mode::ALL.map(|mode| {
            let label = match mode {
                Mode::Classic => pgettext("way to play", "Classic"),
                Mode::NoGuessing => pgettext("way to play", "No Guessing"),
                Mode::Fair => pgettext("way to play", "Fair"),
            };
            link(&query(mode), &self.say(label), mode == current)
        });
        self.tabs(gettext("Way to Play"), &tabs.concat())
    }

    fn day_tabs(self, current: u32) -> String {
        let days = current.saturating_sub(1)..=(current + 1).min(clock::latest_day());
        let tab = |day| {
            let query = Leaderboard::Daily { day }.query();
            link(&query, &self.date_of(day), day == current)
        };
        self.tabs(gettext("Date"), &days.map(tab).collect::<String>())
    }

    fn tabs(self, name: Message, links: &str) -> String {
        let name = self.say(name);
        format!(r#"<nav class="tabs" aria-label="{name}">{links}</nav>"#)
    }

    fn card(self, table: Leaderboard, page: &Page) -> String {
        let label = self.fill(gettext("Full table ({total})"), &[("total", &page.total)]);
        let more = link(&table.query(), &label, false);
        let (heading, rows) = (self.heading(table), self.rows(page));
        format!("<section><h2>{heading}</h2>{rows}<footer>{more}</footer></section>")
    }

    fn rows(self, page: &Page) -> String {
        if page.scores.is_empty() {
            let text = self.say(gettext("No wins here yet."));
            return format!(r#"<p class="empty">{text}</p>"#);
        }
        let own = page.own.as_ref().map(|own| own.id);
        let rows: String = page
            .scores
            .iter()
            .map(|it| self.row(it, own == Some(it.id)))
            .collect();
        let [rank, player, date, time] = [
            pgettext("place in a table", "Rank"),
            gettext("Player"),
            gettext("Date"),
            gettext("Time"),
        ]
        .map(|it| self.say(it));
        format!(
            "<table><thead><tr><th>{rank}<th>{player}<th>3BV<th>{date}<th>{time}</thead>\
             <tbody>{rows}</tbody></table>"
        )
    }

    fn row(self, score: &Score, is_own: bool) -> String {
        let Score { id, rank, bbbv, .. } = score;
        let class = if is_own { r#" class="own""# } else { "" };
        let (nickname, comment) = (escape(&score.nickname), escape(&score.comment));
        let date = escape(&self.0.date(score.accepted_at));
        let time = escape(&self.0.seconds(score.time_ms));
        format!(
            r#"<tr id="score-{id}"{class}><td><span class="rank rank-{rank}">{rank}</span>
<td><bdi class="nickname">{nickname}</bdi><bdi class="comment">{comment}</bdi>
<td>{bbbv}<td>{date}<td>{time}"#
        )
    }

    fn search(self, request: &PageRequest, page: &Page) -> String {
        let hidden: String = (request.table.query().split('&'))
            .filter_map(|pair| pair.split_once('='))
            .map(|(name, value)| format!(r#"<input type="hidden" name="{name}" value="{value}">"#))
            .collect();
        let nickname = escape(request.nickname.as_deref().unwrap_or_default());
        let found = match &page.own {
            Some(own) => {
                let query = page_query(request, page.holding(own.rank));
                let label = self.fill(
                    gettext("Rank {rank} of {total}"),
                    &[("rank", &own.rank), ("total", &page.total)],
                );
                link(&format!("{query}#score-{}", own.id), &label, false)
            }
            None if nickname.is_empty() => String::new(),
            None => self.say(gettext("No win in this table")),
        };
        let limit = text::MAX_NICKNAME_CHARS * 2; // Browsers count UTF-16 units.
        let name = self.say(gettext("Nickname"));
        let find = self.say(pgettext("a player", "Find"));
        format!(
            r#"<form role="search">{hidden}<input name="nickname" value="{nickname}"
maxlength="{limit}" placeholder="{name}" aria-label="{name}"><button>{find}</button>
<output>{found}</output></form>"#
        )
    }

    fn pager(self, request: &PageRequest, page: &Page) -> String {
        let (number, last) = (page.page, page.last());
        let step = |to: u32, label| match to != number && (1..=last).contains(&to) {
            true => link(&page_query(request, to), &self.say(label), false),
            false => "<span></span>".into(),
        };
        let previous = step((number - 1).min(last), pgettext("page", "Previous"));
        let next = step(number.saturating_add(1), pgettext("page", "Next"));
        let place = self.fill(
            gettext("Page {page} of {pages}"),
            &[("page", &number), ("pages", &last)],
        );
        format!("<footer>{previous}<span>{place}</span>{next}</footer>")
    }
}

fn name(table: Leaderboard) -> Message {
    match table {
        Leaderboard::Level(Level::Easy, _) => pgettext("level", "Easy"),
        Leaderboard::Level(Level::Normal, _) => pgettext("level", "Normal"),
        Leaderboard::Level(Level::Expert, _) => pgettext("level", "Expert"),
        Leaderboard::Level(Level::Pocket, _) => pgettext("level", "Pocket"),
        Leaderboard::Daily { .. } => gettext("Board of the Day"),
    }
}

fn link(query: &str, label: &str, current: bool) -> String {
    let current = if current {
        r#" aria-current="page""#
    } else {
        ""
    };
    format!(r#"<a href="?{}"{current}>{label}</a>"#, escape(query))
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
