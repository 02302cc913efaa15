//! The rules for nicknames and comments.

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

/// What two spellings of a nickname share. Case, spaces and joiners do not
/// make another name.
pub fn nickname_key(nickname: &str) -> String {
    let counts = |&letter: &char| !letter.is_whitespace() && !is_joiner(letter);
    let letters = nickname.chars().filter(counts);
    letters.flat_map(char::to_lowercase).collect()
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
    fn a_comment_may_be_empty_but_not_long() {
        assert_eq!(comment(" ").as_deref(), Ok(""));
        assert_eq!(comment(&"é".repeat(121)), Err(Refusal::BadComment));
    }
}
