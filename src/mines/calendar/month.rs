//! Days, as they count from 1 January 1970, and the months that they lie in.

use std::ops::Range;

const SECONDS_A_DAY: i64 = 24 * 60 * 60;

pub fn date(day: u32) -> glib::DateTime {
    glib::DateTime::from_unix_utc(i64::from(day) * SECONDS_A_DAY)
        .expect("a day up to the present should be within the calendar")
}

/// `day` as `g_date_time_format` writes it.
pub fn written(day: u32, format: &str) -> String {
    date(day)
        .format(format)
        .map(String::from)
        .unwrap_or_default()
}

/// The days of the month that `day` lies in.
pub fn around(day: u32) -> Range<u32> {
    let first_of = |day: u32| day + 1 - date(day).day_of_month().unsigned_abs();
    first_of(day)..first_of(first_of(day) + 31)
}

/// The column of `day` in a week that begins with `first_weekday`, where Monday is 1.
pub fn column(day: u32, first_weekday: u32) -> u32 {
    (date(day).day_of_week().unsigned_abs() + 7 - first_weekday) % 7
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leap_february_has_29_days_and_knows_its_weekdays() {
        let february = around(19_782);
        assert_eq!(written(february.start, "%F"), "2024-02-01");
        assert_eq!(february.len(), 29);
        assert_eq!([1, 7].map(|first| column(february.start, first)), [3, 4]);
        assert_eq!(around(0), 0..31);
    }
}
