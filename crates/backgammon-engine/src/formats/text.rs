//! Text files as editors and other programs save them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{MAX_FILE_BYTES, Problem};

/// How much of a file is looked at to recognise UTF-16.
const SAMPLE_BYTES: usize = 256;
/// What DOS put at the end of a text file.
const END_OF_FILE: char = '\u{1a}';

/// Decodes UTF-8 or UTF-16, with or without a byte order mark, and anything else as
/// Windows-1252. Every kind of line end becomes `\n`.
pub fn decode(bytes: &[u8]) -> String {
    // A byte order mark overrules the guess.
    let (text, ..) = guess_encoding(bytes).decode(bytes);
    text.trim_end_matches([END_OF_FILE, '\0'])
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// [`decode`], for a file that must not be larger than [`MAX_FILE_BYTES`].
pub(super) fn decode_file(bytes: &[u8]) -> Result<String, Problem> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Problem::TooLarge);
    }
    Ok(decode(bytes))
}

/// The lines that are not blank, each with its number.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty())
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16, every other byte of digits, spaces and Latin letters is zero.
    let (pairs, _) = bytes[..bytes.len().min(SAMPLE_BYTES)].as_chunks::<2>();
    let often_zero = |half: usize| 4 * pairs.iter().filter(|p| p[half] == 0).count() > pairs.len();
    if often_zero(1) {
        UTF_16LE
    } else if often_zero(0) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}
