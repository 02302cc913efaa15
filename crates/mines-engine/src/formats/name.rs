//! Players' names, which old programs stored in whatever code page Windows was set to.

use encoding_rs::{GBK, WINDOWS_1252};

/// Longer names are cut to this many characters.
const MAX_CHARACTERS: usize = 80;

/// Who played a replay.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Player {
    /// The file names nobody.
    #[default]
    Anonymous,
    /// The name, free of control characters.
    Named(String),
    /// The name is in a code page that could not be told.
    Unreadable,
}

impl Player {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Named(name) => Some(name),
            Self::Anonymous | Self::Unreadable => None,
        }
    }

    /// Reads UTF-8, else Western or Chinese text where the bytes plainly look like one of them.
    pub(super) fn decode(bytes: &[u8]) -> Self {
        let text = match str::from_utf8(bytes) {
            Ok(text) => Some(text.into()),
            Err(_) if looks_western(bytes) => {
                WINDOWS_1252.decode_without_bom_handling_and_without_replacement(bytes)
            }
            Err(_) if looks_chinese(bytes) => {
                GBK.decode_without_bom_handling_and_without_replacement(bytes)
            }
            Err(_) => None,
        };
        text.map_or(Self::Unreadable, |text| Self::from_text(&text))
    }

    fn from_text(text: &str) -> Self {
        let name: String = text
            .trim()
            .chars()
            .filter(|&character| !character.is_control() && !overrides_direction(character))
            .take(MAX_CHARACTERS)
            .collect();
        if name.is_empty() {
            Self::Anonymous
        } else {
            Self::Named(name)
        }
    }
}

fn overrides_direction(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Western words have a few accented letters among plain ones.
fn looks_western(bytes: &[u8]) -> bool {
    // Š, Œ, Ž, the apostrophe, their small forms, Ÿ, and the letters of Latin-1.
    let is_accented = |byte: &u8| {
        matches!(
            byte,
            0x8a | 0x8c | 0x8e | 0x92 | 0x9a | 0x9c | 0x9e | 0x9f | 0xc0..
        )
    };
    let words = bytes.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    words.filter(|word| !word.is_ascii()).all(|word| {
        let mut runs = word.split(u8::is_ascii);
        let plain = word.iter().filter(|byte| byte.is_ascii()).count();
        2 * plain >= word.len() && runs.all(|run| run.len() <= 2 && run.iter().all(is_accented))
    })
}

/// Chinese names are made of byte pairs, most of them from GBK's block of everyday characters.
fn looks_chinese(bytes: &[u8]) -> bool {
    let (mut everyday, mut rare) = (0, 0);
    let mut rest = bytes;
    while let Some(&lead) = rest.split_off_first() {
        if lead.is_ascii() {
            continue;
        }
        match (lead, rest.split_off_first()) {
            (0xb0..=0xd7, Some(0xa1..)) => everyday += 1,
            // Punctuation, such as the brackets around a country.
            (0xa1 | 0xa3, Some(0xa1..)) => {}
            _ => rare += 1,
        }
    }
    everyday > 0 && 2 * everyday >= rare && !looks_cyrillic(bytes)
}

/// In Windows-1251 a name is a capital and then small letters, which can be valid GBK as well.
fn looks_cyrillic(bytes: &[u8]) -> bool {
    let mut words = bytes.split(u8::is_ascii).filter(|word| !word.is_empty());
    words.all(
        |word| matches!(word, [0xc0..=0xff, small @ ..] if small.iter().all(|&byte| byte >= 0xe0)),
    )
}

#[cfg(test)]
mod tests {
    use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, WINDOWS_1251};

    use super::*;

    fn stored(name: &str, encoding: &'static Encoding) -> Player {
        Player::decode(&encoding.encode(name).0)
    }

    #[test]
    fn western_and_chinese_names_read_properly() {
        let western = ["José", "Größe", "Conceição", "Åsa Öberg", "Šimon", "Zoë"];
        let chinese = ["王嘉宁", "张婷婷", "李鑫 G123", "郭蔚嘉（中国）", "Tom李明"];
        for (names, encoding) in [(&western[..], WINDOWS_1252), (&chinese[..], GBK)] {
            for &name in names {
                assert_eq!(stored(name, encoding), Player::Named(name.into()));
                assert_eq!(stored(name, UTF_8), Player::Named(name.into()));
            }
        }
    }

    #[test]
    fn other_code_pages_are_marked_as_unreadable() {
        for name in ["Иван", "Дмитрий Сухомлинов", "Олег"] {
            assert_eq!(stored(name, WINDOWS_1251), Player::Unreadable, "{name}");
        }
        assert_eq!(stored("やまだ", SHIFT_JIS), Player::Unreadable);
    }

    #[test]
    fn control_characters_are_dropped() {
        let name = Player::decode(" a\x1b[2J\u{202e}b\n".as_bytes());
        assert_eq!(name, Player::Named("a[2Jb".into()));
        assert_eq!(Player::decode(b" \r"), Player::Anonymous);
    }
}
