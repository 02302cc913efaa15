//! The rules for nicknames and comments.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

use crate::Refusal;

/// The longest nickname.
pub const MAX_NICKNAME_CHARS: usize = 32;

/// The longest comment.
pub const MAX_COMMENT_CHARS: usize = 120;

/// A nickname as it is listed: every run of spaces is one, and none is at the ends.
pub fn nickname(text: &str) -> Result<String, Refusal> {
    tidy(text, MAX_NICKNAME_CHARS)
        .filter(|name| !name.chars().any(is_invisible) && !nickname_key(name).is_empty())
        .ok_or(Refusal::BadNickname)
}

/// A comment as it is listed.
pub fn comment(text: &str) -> Result<String, Refusal> {
    tidy(text, MAX_COMMENT_CHARS).ok_or(Refusal::BadComment)
}

/// What two spellings of a nickname share. Case, spaces, joiners and the ways
/// that Unicode has to write one letter do not make another name.
///
/// Servers store these keys, so a change here needs a migration there.
pub fn nickname_key(nickname: &str) -> String {
    let counts = |&letter: &char| !letter.is_whitespace() && !is_joiner(letter);
    // This much was the first release's key, so the key of such a key is the name's.
    let letters = nickname.chars().filter(counts).flat_map(char::to_lowercase);
    // Unicode's compatibility caseless match. Decomposing can bring out capitals and spaces.
    let folded = letters.nfd().default_case_fold().nfkd().default_case_fold();
    folded.nfkd().filter(counts).nfkc().collect()
}

fn tidy(text: &str, limit: usize) -> Option<String> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    (text.chars().count() <= limit && !text.chars().any(char::is_control)).then_some(text)
}

/// Invisible, but needed to spell Persian, Indic scripts and emoji.
fn is_joiner(letter: char) -> bool {
    matches!(letter, '\u{200C}' | '\u{200D}' | '\u{FE00}'..='\u{FE0F}')
}

/// Fillers, tags and direction marks, with which one name could pass for another.
fn is_invisible(letter: char) -> bool {
    matches!(
        letter,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{180E}' | '\u{200B}'
            | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
            | '\u{2800}' | '\u{3164}' | '\u{FEFF}' | '\u{FFA0}' | '\u{E0000}'..='\u{E0FFF}'
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nicknames_are_tidied_or_refused() {
        assert_eq!(nickname(" Zoë \t <b>\n").as_deref(), Ok("Zoë <b>"));
        assert!(nickname(&"地".repeat(32)).is_ok());
        for bad in [
            "",
            " ",
            "\u{200D}",
            "a\0",
            "a\u{200B}",
            "\u{202E}adA",
            &"a".repeat(33),
        ] {
            assert_eq!(nickname(bad), Err(Refusal::BadNickname), "{bad:?}");
        }
    }

    #[test]
    fn case_spaces_and_joiners_make_no_other_name() {
        assert_eq!(nickname_key("ZO Ë\u{200D}"), nickname_key("zoë"));
        assert_ne!(nickname_key("zoe"), nickname_key("zoë"));
    }

    #[test]
    fn every_way_to_write_a_letter_makes_one_name() {
        for (one, other) in [
            ("Zoë", "Zoe\u{308}"),
            ("Ｚｏë", "𝐙𝐨𝐞\u{308}"),
            ("Straße", "STRASSE"),
            ("ΟΔΟΣ", "οδος"),
            ("ﬁn", "FIN"),
            ("한", "\u{1112}\u{1161}\u{11AB}"),
            ("q\u{323}\u{307}", "q\u{307}\u{200D}\u{323}"),
        ] {
            assert_eq!(nickname_key(one), nickname_key(other), "{one}");
        }
    }

    #[test]
    fn a_key_is_its_own_key() {
        for letter in ('\0'..'\u{3400}').chain('\u{F900}'..='\u{FFFF}') {
            let key = nickname_key(&format!("a{letter}"));
            assert_eq!(nickname_key(&key), key, "{letter:?}");
        }
    }

    #[test]
    fn a_comment_may_be_empty_but_not_long() {
        assert_eq!(comment(" ").as_deref(), Ok(""));
        assert_eq!(comment(&"é".repeat(121)), Err(Refusal::BadComment));
    }
}
