//! When a file says that its match was played.

use std::ops::Range;

use crate::formats::{MAX_FILE_BYTES, text, xg};

/// What stands before the date in a `.mat` file and in an `.sgf` file.
const LABELS: [&str; 2] = ["[EventDate \"", "DT["];
/// From 1971 to 2199. Programs write an earlier day when they know none.
const LIKELY_DAYS: Range<i64> = 365..84_000;

/// The day of the match, counted from 1 January 1970, if the file has one.
pub fn day_played(bytes: &[u8]) -> Option<i64> {
    let day = match bytes.len() {
        length if length > MAX_FILE_BYTES => None,
        _ if xg::is_xg(bytes) => xg::day_played(bytes),
        _ => tagged_day(&text::decode(bytes)),
    };
    day.filter(|day| LIKELY_DAYS.contains(day))
}

fn tagged_day(text: &str) -> Option<i64> {
    let (_, date) = LABELS.iter().find_map(|label| text.split_once(label))?;
    let mut fields = date.split(['.', '-', '/', '"', ']']);
    let mut field = || fields.next()?.parse::<u16>().ok().map(i64::from);
    let (year, month @ 1..=12, day @ 1..=31) = (field()?, field()?, field()?) else {
        return None;
    };
    // In a year that begins with March, the leap day comes last.
    let (year, month) = (year - i64::from(month < 3), (month + 9) % 12);
    let leap_days = year / 4 - year / 100 + year / 400;
    Some(365 * year + leap_days + (153 * month + 2) / 5 + day - 719_469)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_from_either_kind_of_tag() {
        for (text, day) in [
            ("; [EventDate \"2024.02.29\"]", Some(19_782)),
            ("(;GM[6]DT[2000-03-01]", Some(11_017)),
            ("; [EventDate \"1899.12.30\"]", None),
            ("; [EventDate \"2024.13.01\"]", None),
            ("DT[]", None),
        ] {
            assert_eq!(day_played(text.as_bytes()), day, "{text}");
        }
    }
}
