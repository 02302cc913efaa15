//! The server's idea of the date, which is in UTC.

use std::time::{SystemTime, UNIX_EPOCH};

use time::{Date, UtcDateTime};

/// The length of a day in Unix time.
pub const SECONDS_PER_DAY: i64 = 86_400;

/// Seconds since 1970.
pub fn now() -> i64 {
    let elapsed = SystemTime::now().duration_since(UNIX_EPOCH);
    elapsed.unwrap_or_default().as_secs().cast_signed()
}

/// Days since 1970.
pub fn today() -> u32 {
    (now() / SECONDS_PER_DAY).try_into().unwrap_or(u32::MAX)
}

/// The latest date anywhere: east of Greenwich it may be tomorrow already.
pub fn latest_day() -> u32 {
    today().saturating_add(1)
}

/// A time's date. One beyond the calendar, as a caller may ask for, is its last or first day.
pub fn date(unix_time: i64) -> Date {
    let (first, last) = (UtcDateTime::UNIX_EPOCH, UtcDateTime::MAX);
    let time = UtcDateTime::from_unix_timestamp(unix_time.max(first.unix_timestamp()));
    time.unwrap_or(last).date()
}
