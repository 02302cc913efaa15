//! The server's idea of the date, which is in UTC.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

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

/// A time's date, as in "25 Dec 2026".
pub fn date(unix_time: i64) -> String {
    const END_OF_YEAR_9999: i64 = 253_402_300_799;
    let elapsed = Duration::from_secs(unix_time.clamp(0, END_OF_YEAR_9999).cast_unsigned());
    let full = httpdate::fmt_http_date(UNIX_EPOCH + elapsed);
    let words: Vec<_> = full.split(' ').skip(1).take(3).collect();
    words.join(" ").trim_start_matches('0').into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_read_as_people_write_them() {
        assert_eq!(super::date(0), "1 Jan 1970");
        assert_eq!(super::date(1_709_251_199), "29 Feb 2024");
    }
}
