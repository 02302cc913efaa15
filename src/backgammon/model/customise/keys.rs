//! The key file: a line `number,character` for each command, with the rest of the line ignored.

use super::{Fault, LineError, for_each_line};

/// The commands in the order of their numbers, from 1. Key files rely on it: only append.
const COMMANDS: [&str; 21] = [
    "roll",
    "win.type-move",
    "win.double",
    "win.next-style",
    "win.back-up",
    "win.forfeit",
    "win.handbook",
    "win.preferences",
    "win.redraw",
    "win.quit",
    "win.take",
    "win.pass",
    "win.hint",
    "confirm",
    "win.restart-turn",
    "win.next-game",
    "win.save",
    "win.open",
    "win.edit",
    "win.players",
    "win.tournament",
];

/// Each command that the file names, with its key in lower case.
pub fn parse(bytes: &[u8]) -> Result<Vec<(&'static str, char)>, LineError> {
    let mut bindings = Vec::new();
    for_each_line(bytes, |line| {
        let (number, key) = parse_line(line)?;
        let command = COMMANDS[number - 1];
        if bindings.iter().any(|&(other, _)| other == command) {
            return Err(Fault::CommandTwice(number));
        }
        if bindings.iter().any(|&(_, other)| other == key) {
            return Err(Fault::KeyTwice(key));
        }
        bindings.push((command, key));
        Ok(())
    })?;
    Ok(bindings)
}

fn parse_line(line: &str) -> Result<(usize, char), Fault> {
    let (digits, rest) = line.split_once(',').ok_or(Fault::NotNumberAndCharacter)?;
    let digits = digits.trim();
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(Fault::NotNumberAndCharacter);
    }
    let number = digits
        .parse()
        .ok()
        .filter(|number| (1..=COMMANDS.len()).contains(number));
    let number = number.ok_or_else(|| Fault::NoSuchCommand(digits.to_owned()))?;
    let key = character(rest)
        .filter(|key| !key.is_control())
        .ok_or(Fault::NotNumberAndCharacter)?;
    Ok((number, key.to_lowercase().next().unwrap_or(key)))
}

/// A blank after the comma is the space bar, unless it is only spacing before a lone character.
fn character(rest: &str) -> Option<char> {
    let first = rest.chars().next()?;
    if !first.is_whitespace() {
        return Some(first);
    }
    let word = rest
        .split_whitespace()
        .next()
        .filter(|word| !matches!(*word, "#" | ";"));
    Some(word.and_then(|word| word.parse().ok()).unwrap_or(' '))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_binds_what_its_comments_say() {
        let sample = parse(include_bytes!(
            "../../../../data/backgammon/samples/keys.txt"
        ))
        .unwrap();
        assert_eq!(
            sample[..3],
            [("roll", ' '), ("win.type-move", 'm'), ("win.double", 'd')]
        );
    }

    #[test]
    fn the_commands_run_to_21() {
        assert_eq!(parse(b"21,x"), Ok(vec![("win.tournament", 'x')]));
    }

    #[test]
    fn files_read_the_same_however_they_were_saved() {
        let wanted = Ok(vec![("win.double", 'é'), ("win.quit", ',')]);
        let utf16: Vec<u8> = "\u{feff}3,é\r\n10,,"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for file in [
            "3,é\n10,,\n".as_bytes(),
            "\u{feff}3,Édouble\r\n\r\n10,, quit\r\n".as_bytes(),
            b"# keys\r  03 ,\t\xe9  double\r10, ,",
            &utf16,
        ] {
            assert_eq!(parse(file), wanted);
        }
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (line, fault) in [
            ("double,d", Fault::NotNumberAndCharacter),
            ("4,", Fault::NotNumberAndCharacter),
            ("0,x", Fault::NoSuchCommand("0".into())),
            ("22,x", Fault::NoSuchCommand("22".into())),
            ("3,x", Fault::CommandTwice(3)),
            ("4,D", Fault::KeyTwice('d')),
        ] {
            assert_eq!(
                parse(format!("3,d\n\n{line}").as_bytes()),
                Err(LineError { line: 3, fault })
            );
        }
    }
}
