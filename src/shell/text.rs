//! Text from files, servers and other players, made fit to show.

use std::sync::LazyLock;

use unicode_normalization::char::is_combining_mark;

use crate::i18n;

/// Enough for any name that the games let a player choose.
pub const NAME_CHARS: usize = 40;
/// More accents on one letter would reach into the next line.
const MOST_MARKS: usize = 4;

/// `text` as one line of at most `limit` characters and an ellipsis, which cannot
/// change the order of the text around it.
pub fn confined(text: &str, limit: usize) -> String {
    static IS_RIGHT_TO_LEFT: LazyLock<bool> = LazyLock::new(i18n::is_right_to_left);
    let mut marks = 0;
    let mut letters = text
        .chars()
        .filter(|&letter| !sets_direction(letter))
        .filter(|&letter| {
            marks = if is_combining_mark(letter) {
                marks + 1
            } else {
                0
            };
            marks <= MOST_MARKS
        });
    let spaced = |letter| if is_control(letter) { ' ' } else { letter };
    let mut line: String = letters.by_ref().take(limit).map(spaced).collect();
    line.extend(letters.next().map(|_| '…'));
    match line.contains(is_right_to_left) || *IS_RIGHT_TO_LEFT && !line.is_empty() {
        true => format!("\u{2068}{line}\u{2069}"),
        false => line,
    }
}

fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}')
}

fn sets_direction(letter: char) -> bool {
    matches!(
        letter,
        '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}'
    )
}

/// The blocks that Unicode reserves for such scripts.
fn is_right_to_left(letter: char) -> bool {
    matches!(
        letter,
        '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFE}'
            | '\u{10800}'..='\u{10FFF}' | '\u{1E800}'..='\u{1EFFF}'
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outside_text_is_short_flat_and_keeps_its_direction_to_itself() {
        for (text, shown) in [
            ("Zoë", "Zoë"),
            ("abcde", "abcde"),
            ("abcdef", "abcde…"),
            ("a\nb\0\u{2029}", "a b  "),
            ("\u{2069}Eve\u{202E}", "Eve"),
            (
                "Z\u{301}\u{302}\u{301}\u{302}\u{301}\u{302}",
                "Z\u{301}\u{302}\u{301}\u{302}",
            ),
            ("דן", "\u{2068}דן\u{2069}"),
        ] {
            assert_eq!(confined(text, 5), shown);
        }
    }
}
