//! Numbers, times and dates in the form of the player's locale.

use std::ffi::{CStr, c_int};
use std::time::Duration;

use crate::i18n::{gettext_f, pgettext, pgettext_f};

/// A number with `places` decimals, and its thousands grouped.
pub fn decimal(value: f64, places: u8) -> String {
    // A small negative value would otherwise round to "-0.00".
    let vanishes = value.abs() * 10_f64.powi(places.into()) < 0.5;
    let value = if vanishes { 0.0 } else { value };
    // SAFETY: the format takes exactly an int and a double, and the result is
    // a newly allocated, terminated string that is ours to free.
    unsafe {
        let text = glib::ffi::g_strdup_printf(c"%'.*f".as_ptr(), c_int::from(places), value);
        let owned = CStr::from_ptr(text).to_string_lossy().into_owned();
        glib::ffi::g_free(text.cast());
        owned
    }
}

/// Like [`decimal`], with a plus sign on a positive number.
pub fn signed_decimal(value: f64, places: u8) -> String {
    let text = decimal(value, places);
    if value > 0.0 && text != decimal(0.0, places) {
        format!("+{text}")
    } else {
        text
    }
}

/// A whole number of any integer type, with its thousands grouped.
pub fn integer(value: impl TryInto<i64>) -> String {
    decimal(value.try_into().unwrap_or(i64::MAX) as f64, 0)
}

/// A fraction as a percentage: 0.125 with one place is "12.5%".
pub fn percent(fraction: f64, places: u8) -> String {
    let number = decimal(fraction * 100.0, places);
    // Translators: a percentage, such as "12.5%".
    // xgettext:no-c-format
    gettext_f("{number}%", &[("number", &number)])
}

/// A result in seconds, cut to hundredths as a stopwatch does: "83.45 s".
pub fn seconds(time: Duration) -> String {
    let number = decimal((time.as_millis() / 10) as f64 / 100.0, 2);
    // Translators: a time in seconds, such as "83.45 s".
    pgettext_f("duration", "{seconds} s", &[("seconds", &number)])
}

/// A running clock in whole seconds: "1:23", or "1:02:03" from an hour on.
pub fn clock(time: Duration) -> String {
    let total = time.as_secs();
    match (total / 3600, total / 60 % 60, total % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A stopped clock, cut to hundredths: "1:23.45".
pub fn clock_hundredths(time: Duration) -> String {
    let fraction = decimal(f64::from(time.subsec_millis() / 10) / 100.0, 2);
    clock(time) + fraction.strip_prefix('0').unwrap_or(&fraction)
}

/// The local date of a Unix time in seconds.
pub fn date(unix_time: i64) -> String {
    format_time(unix_time, "%x")
}

/// The local date and time of a Unix time in seconds, to the minute.
pub fn date_time(unix_time: i64) -> String {
    // The locale's own time has seconds, and often the zone, but it tells which clock to use.
    let half_of_day = format_time(unix_time, "%p");
    let is_twelve_hour =
        !half_of_day.is_empty() && format_time(unix_time, "%X").contains(&half_of_day);
    let format = match is_twelve_hour {
        // Translators: A date and a time on the 12-hour clock, as g_date_time_format() takes them.
        true => pgettext("date and time", "%x, %-I:%M %p"),
        // Translators: A date and a time on the 24-hour clock, as g_date_time_format() takes them.
        false => pgettext("date and time", "%x, %H:%M"),
    };
    format_time(unix_time, &format)
}

/// A Unix time in the local zone, in a `strftime` format. A time beyond the calendar, as a
/// damaged file may hold, comes out empty.
pub fn format_time(unix_time: i64, format: &str) -> String {
    glib::DateTime::from_unix_local(unix_time)
        .and_then(|time| time.format(format))
        .map(String::from)
        .unwrap_or_default()
}

/// The day that weeks begin with, from 1 for Monday to 7 for Sunday.
pub fn first_weekday() -> u32 {
    #[cfg(target_env = "gnu")]
    {
        const WEEK_ORIGIN: c_int = 0x20066;
        const FIRST_WEEKDAY: c_int = 0x20068;
        /// The origin is this Monday, written as a number, or else the Sunday before.
        const MONDAY: u32 = 19_971_201;
        unsafe extern "C" {
            fn nl_langinfo(item: c_int) -> *const u8;
        }
        // SAFETY: glibc has both items in every locale. The first is a number in the place of
        // the pointer, and the second points to a byte that counts from that origin.
        let (origin, first) =
            unsafe { (nl_langinfo(WEEK_ORIGIN).addr(), *nl_langinfo(FIRST_WEEKDAY)) };
        (u32::from(origin as u32 == MONDAY) + u32::from(first) + 5) % 7 + 1
    }
    #[cfg(not(target_env = "gnu"))]
    1
}

/// The present, in seconds since 1970.
pub fn now() -> i64 {
    glib::real_time() / 1_000_000
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_cut_and_never_rounded_up() {
        let time = Duration::from_millis(59_999);
        assert_eq!(seconds(time), "59.99 s");
        assert_eq!(clock(time), "0:59");
        assert_eq!(clock_hundredths(time), "0:59.99");
        assert_eq!(clock(Duration::from_secs(3723)), "1:02:03");
    }

    #[test]
    fn zero_has_no_sign() {
        assert_eq!(signed_decimal(-0.0004, 3), "0.000");
        assert_eq!(signed_decimal(0.0004, 3), "0.000");
        assert_eq!(signed_decimal(0.25, 2), "+0.25");
        assert_eq!(percent(-0.125, 1), "-12.5%");
    }

    #[test]
    fn an_impossible_date_is_empty() {
        assert_eq!(date(i64::MAX), "");
        assert_eq!(date_time(i64::MAX), "");
    }

    #[test]
    fn a_moment_is_given_to_the_minute() {
        assert_eq!(date_time(86_400), date_time(86_459));
        assert_ne!(date_time(86_400), date_time(86_460));
    }
}
