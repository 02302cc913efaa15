//! The language of the leaderboard page, which the browser chooses.

use crate::clock;

const TRANSLATED: &[Language] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));
const ENGLISH: Language = Language {
    tag: "en",
    messages: &[],
};

/// An English message and its context, which [`Language::say`] translates.
#[derive(Clone, Copy)]
pub struct Message(&'static str, &'static str);

/// Marks a message for xgettext.
pub const fn gettext(text: &'static str) -> Message {
    Message("", text)
}

/// Marks a message that `context` tells apart from others with the same text.
pub const fn pgettext(context: &'static str, text: &'static str) -> Message {
    Message(context, text)
}

/// A catalogue.
pub struct Language {
    /// As HTML has it, such as `pt-BR`.
    pub tag: &'static str,
    /// Contexts, messages and translations.
    messages: &'static [(&'static str, &'static str, &'static str)],
}

impl Language {
    /// The most wanted of an `Accept-Language` header's languages that there is, or English.
    pub fn accepted(header: &str) -> &'static Self {
        let wishes = header.split(',').filter_map(|wish| {
            let (tag, weight) = wish.split_once(';').unwrap_or((wish, "q=1"));
            let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok()?;
            Some((Self::closest(tag.trim())?, weight)).filter(|_| weight > 0.0)
        });
        let best = wishes.min_by(|a, b| b.1.total_cmp(&a.1));
        best.map_or(&ENGLISH, |(language, _)| language)
    }

    fn closest(tag: &str) -> Option<&'static Self> {
        let tag = tag.to_ascii_lowercase();
        let parts: Vec<_> = tag.split('-').collect();
        let wanted = match parts[..] {
            ["zh", "hant" | "tw" | "hk" | "mo", ..] => "zh-TW",
            ["zh", ..] => "zh-CN",
            ["pt", ..] => "pt-BR",
            _ => parts[0],
        };
        let mut all = TRANSLATED.iter().chain([&ENGLISH]);
        all.find(|it| it.tag == wanted)
    }

    /// The value of HTML's `dir`.
    pub fn direction(&self) -> &'static str {
        match self.tag {
            "ar" | "fa" | "he" => "rtl",
            _ => "ltr",
        }
    }

    fn translation(&self, Message(context, text): Message) -> Option<&'static str> {
        let mut all = self.messages.iter();
        let found = all.find(|it| (it.0, it.1) == (context, text));
        found.map(|it| it.2)
    }

    /// A message in this language.
    pub fn say(&self, message: Message) -> String {
        self.translation(message).unwrap_or(message.1).into()
    }

    /// Like [`Self::say`], with numbers in the place of `{name}`.
    pub fn fill(&self, message: Message, values: &[(&str, &dyn ToString)]) -> String {
        values
            .iter()
            .fold(self.say(message), |text, (name, value)| {
                text.replace(&format!("{{{name}}}"), &value.to_string())
            })
    }

    /// The date of a Unix time, in UTC.
    pub fn date(&self, unix_time: i64) -> String {
        // Translators: A date in figures on a web page. Give your language's order and separators.
        let form = pgettext("date", "{year}-{month}-{day}");
        let (year, month, day) = clock::date(unix_time).to_calendar_date();
        if self.translation(form).is_none() {
            return format!("{day} {:.3} {year}", month.to_string());
        }
        let (month, day) = (format!("{:02}", u8::from(month)), format!("{day:02}"));
        self.fill(form, &[("year", &year), ("month", &month), ("day", &day)])
    }

    /// A time cut to hundredths, as the game shows it.
    pub fn seconds(&self, ms: u32) -> String {
        let number = self.fill(
            // Translators: A number such as 4.56 on a web page. Give your language's decimal mark.
            gettext("{whole}.{hundredths}"),
            &[
                ("whole", &(ms / 1000)),
                ("hundredths", &format!("{:02}", ms % 1000 / 10)),
            ],
        );
        self.fill(pgettext("duration", "{seconds} s"), &[("seconds", &number)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_wanted_language_that_there_is_wins() {
        for (header, tag) in [
            ("", "en"),
            ("de-AT,de;q=0.9,en;q=0.8", "de"),
            ("en-GB,de;q=0.9", "en"),
            ("fr;q=0.3, JA;q=0.7", "ja"),
            ("eo, es;q=0.5", "es"),
            ("de;q=0, eo", "en"),
            ("pt-PT", "pt-BR"),
            ("zh-Hans-HK", "zh-CN"),
            ("zh-HK", "zh-TW"),
            (";;q=,-,*,de;q=NaN", "en"),
        ] {
            assert_eq!(Language::accepted(header).tag, tag, "{header}");
        }
    }

    #[test]
    fn numbers_and_dates_take_the_form_of_the_language() {
        let german = Language::accepted("de");
        assert_eq!(german.date(1_709_251_199), "29.02.2024");
        assert!(german.seconds(4_079).starts_with("4,07"));
        assert_eq!(ENGLISH.date(1_709_251_199), "29 Feb 2024");
        assert_eq!(ENGLISH.date(-1), "1 Jan 1970");
        assert_eq!(ENGLISH.date(i64::MAX), "31 Dec 9999");
        assert_eq!(ENGLISH.seconds(4_079), "4.07 s");
    }
}
