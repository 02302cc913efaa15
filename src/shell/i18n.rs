//! Translation. Pass each message as one plain string literal, directly to one
//! of these functions, so that `xgettext` finds it.
//!
//! The `_f` functions fill in `{name}` placeholders:
//! `gettext_f("Row {row}", &[("row", &row.to_string())])`.

use gettextrs::LocaleCategory;

use crate::config::PACKAGE;
use crate::{embedded, locale};

const RIGHT_TO_LEFT_LANGUAGES: [&str; 7] = ["ar", "ckb", "fa", "he", "ps", "ug", "ur"];

/// Placeholders' names, each with its value.
pub type Arguments<'a> = &'a [(&'a str, &'a str)];

pub(crate) fn init() {
    gettextrs::setlocale(LocaleCategory::LcAll, "");
    let bound = embedded::locale_folder()
        .map(|folder| gettextrs::bindtextdomain(PACKAGE, folder))
        .transpose()
        .and_then(|_| gettextrs::bind_textdomain_codeset(PACKAGE, "UTF-8"))
        .and_then(|_| gettextrs::textdomain(PACKAGE));
    if let Err(error) = bound {
        glib::g_message!(PACKAGE, "Translations are not available: {error}");
    }
}

/// Whether the catalogue in use is of a language written from right to left.
pub fn is_right_to_left() -> bool {
    // The empty message translates to the catalogue's header.
    let header = gettextrs::gettext(String::new());
    header
        .lines()
        .filter_map(|line| line.strip_prefix("Language: ")?.split('_').next())
        .any(|language| RIGHT_TO_LEFT_LANGUAGES.contains(&language))
}

/// Translates a message.
pub fn gettext(message: &str) -> String {
    if message.is_empty() {
        return String::new();
    }
    gettextrs::gettext(message)
}

/// Translates a message and fills in its placeholders.
pub fn gettext_f(message: &str, arguments: Arguments) -> String {
    fill(&gettext(message), arguments)
}

/// Translates a short or ambiguous message, told apart by `context`.
pub fn pgettext(context: &str, message: &str) -> String {
    gettextrs::pgettext(context, message)
}

/// Like [`pgettext`], and fills in the placeholders.
pub fn pgettext_f(context: &str, message: &str, arguments: Arguments) -> String {
    fill(&pgettext(context, message), arguments)
}

/// Translates the plural form for `count`, of any integer type, and puts the
/// count in place of `{count}`.
pub fn ngettext(singular: &str, plural: &str, count: impl TryInto<i64>) -> String {
    ngettext_f(singular, plural, count, &[])
}

/// Like [`ngettext`], and fills in further placeholders.
pub fn ngettext_f(
    singular: &str,
    plural: &str,
    count: impl TryInto<i64>,
    arguments: Arguments,
) -> String {
    let count = count.try_into().unwrap_or(i64::MAX);
    let form = u32::try_from(count.unsigned_abs()).unwrap_or(u32::MAX);
    let number = locale::integer(count);
    let arguments = [arguments, &[("count", &number)]].concat();
    fill(&gettextrs::ngettext(singular, plural, form), &arguments)
}

/// Translated sentences in a row, spaced as the language has it.
pub fn sentences(sentences: impl IntoIterator<Item = String>) -> String {
    let join = |first: String, second: String| {
        gettext_f(
            // Translators: Two whole sentences in a row. Drop the space if your language has none there.
            "{first} {second}",
            &[("first", &first), ("second", &second)],
        )
    };
    sentences.into_iter().reduce(join).unwrap_or_default()
}

/// Marks a message in a constant table for extraction. Pass it to [`gettext`]
/// where it is shown.
pub const fn gettext_noop(message: &'static str) -> &'static str {
    message
}

/// Fills in `{name}` placeholders in one pass, so that braces in a value stay
/// as they are. So does an unknown placeholder.
pub fn fill(template: &str, arguments: Arguments) -> String {
    let mut text = String::with_capacity(template.len());
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{') {
        text.push_str(before);
        let known = after.split_once('}').and_then(|(name, tail)| {
            let (_, value) = arguments.iter().find(|(key, _)| *key == name)?;
            Some((*value, tail))
        });
        let (value, tail) = known.unwrap_or(("{", after));
        text.push_str(value);
        rest = tail;
    }
    text + rest
}

/// A menu or button label as plain text: "_Open…" and "開く(_O)…" lose their
/// mnemonic and their ellipsis.
pub fn plain_label(label: &str) -> String {
    let label = label.trim_end_matches('…');
    match label.rsplit_once("(_") {
        Some((text, key)) if key.len() == 2 && key.ends_with(')') => text.trim_end().to_owned(),
        _ => label.replacen('_', "", 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_not_searched_for_placeholders() {
        let text = fill("{a} and {b}, {c} {", &[("a", "{b}"), ("b", "two")]);
        assert_eq!(text, "{b} and two, {c} {");
    }

    #[test]
    fn the_count_picks_the_form_and_is_filled_in() {
        let (one, many) = ("{count} mine", "{count} mines");
        assert_eq!(ngettext(one, many, 1_usize), "1 mine");
        assert_eq!(ngettext(one, many, -3), "-3 mines");
    }

    #[test]
    fn labels_lose_their_mnemonics() {
        assert_eq!(plain_label("Save _As…"), "Save As");
        assert_eq!(plain_label("開く(_O)…"), "開く");
    }
}
