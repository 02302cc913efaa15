//! The query string that picks a page of a table.

use axum::extract::Query;
use axum::http::Uri;
use mines_engine::{Level, Mode};
use score_protocol::{LEVELS, Leaderboard, text};
use serde::Deserialize;

use super::answer::Problem;
use crate::clock;
use crate::store::PageRequest;

const DEFAULT_PER_PAGE: u32 = 25;
const MAX_PER_PAGE: u32 = 100;

#[derive(Deserialize)]
pub struct Parameters {
    level: Option<String>,
    mode: Option<String>,
    day: Option<u32>,
    page: Option<u32>,
    per_page: Option<u32>,
    nickname: Option<String>,
}

impl Parameters {
    pub fn of(uri: &Uri) -> Result<Self, Problem> {
        match Query::try_from_uri(uri) {
            Ok(Query(parameters)) => Ok(parameters),
            Err(rejection) => Err(Problem::malformed(rejection.body_text())),
        }
    }

    pub fn names_a_table(&self) -> bool {
        self.level.is_some()
    }

    pub fn mode(&self) -> Result<Mode, Problem> {
        self.mode
            .as_deref()
            .map_or(Some(Mode::Classic), Mode::from_id)
            .ok_or_else(|| Problem::malformed("mode must be classic, no-guess or fair"))
    }

    pub fn page_request(&self) -> Result<PageRequest, Problem> {
        let page = self.page.unwrap_or(1);
        let per_page = self.per_page.unwrap_or(DEFAULT_PER_PAGE);
        if page == 0 {
            return Err(Problem::malformed("page counts from 1"));
        }
        if !(1..=MAX_PER_PAGE).contains(&per_page) {
            let reason = format!("per_page must be from 1 to {MAX_PER_PAGE}");
            return Err(Problem::malformed(reason));
        }
        Ok(PageRequest {
            table: self.table()?,
            page,
            per_page,
            // A nickname that nobody can have simply has no score.
            nickname: self
                .nickname
                .as_deref()
                .and_then(|it| text::nickname(it).ok()),
        })
    }

    fn table(&self) -> Result<Leaderboard, Problem> {
        let level = self.level.as_deref().unwrap_or_default();
        if level == Leaderboard::DAILY {
            let day = self.day.unwrap_or_else(clock::today);
            return match day > clock::latest_day() {
                true => Err(Problem::malformed("that day is still to come")),
                false => Ok(Leaderboard::Daily { day }),
            };
        }
        let level = Level::from_id(level)
            .filter(|level| LEVELS.contains(level))
            .ok_or_else(|| Problem::malformed("level must be easy, normal, expert or daily"))?;
        Ok(Leaderboard::Level(level, self.mode()?))
    }
}
