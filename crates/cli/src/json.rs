//! Output for programs: `--json` prints objects, and `--jsonl` answers one object with another.
//!
//! Commands write with `writeln!(io::stdout(), …)?` or [`print`], never with `println!`, which
//! panics when the reader has gone.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::input::describe_size;

/// The longest request, in bytes. The largest minefield takes about a quarter of it.
const MAX_LINE: usize = 4 << 20;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Prints `value` as one line of JSON.
pub fn print(value: &impl Serialize) -> Result<()> {
    write_line(&mut io::stdout().lock(), value)
}

/// Answers each line of standard input with one flushed line of standard output.
///
/// A line that is too long, is no `Request` or that `answer` refuses gets `{"error": "…"}`, and
/// the rest go on.
pub fn serve<Request: DeserializeOwned, Answer: Serialize>(
    answer: impl FnMut(Request) -> Result<Answer>,
) -> Result<()> {
    serve_on(io::stdin().lock(), io::stdout().lock(), answer)
}

fn serve_on<Request: DeserializeOwned, Answer: Serialize>(
    mut input: impl BufRead,
    mut output: impl Write,
    mut answer: impl FnMut(Request) -> Result<Answer>,
) -> Result<()> {
    let mut line = Vec::new();
    loop {
        line.clear();
        let length = (&mut input)
            .take(MAX_LINE as u64 + 1)
            .read_until(b'\n', &mut line)
            .context("cannot read standard input")?;
        if length == 0 {
            return Ok(());
        }
        let too_long = length > MAX_LINE && !line.ends_with(b"\n");
        let request = if too_long {
            let limit = describe_size(MAX_LINE);
            Err(anyhow!("the line is longer than the limit of {limit}"))
        } else {
            parse(&line)
        };
        match request.and_then(&mut answer) {
            Ok(answer) => write_line(&mut output, &answer)?,
            Err(error) => {
                let error = format!("{error:#}");
                write_line(&mut output, &serde_json::json!({ "error": error }))?;
            }
        }
        if too_long {
            input.skip_until(b'\n')?;
        }
    }
}

fn parse<Request: DeserializeOwned>(line: &[u8]) -> Result<Request> {
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    let line = line.trim_ascii();
    ensure!(!line.is_empty(), "the line is empty");
    // Serde would also fill a struct from an array, field by field.
    ensure!(line.starts_with(b"{"), "the line is not a JSON object");
    serde_json::from_slice(line).context("the line is not a valid request")
}

fn write_line(output: &mut impl Write, value: &impl Serialize) -> Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    output.write_all(&line)?;
    Ok(output.flush()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(serde::Deserialize)]
    struct Request {
        n: u32,
    }

    fn halve(input: &[u8]) -> Vec<String> {
        let mut output = Vec::new();
        serve_on(input, &mut output, |Request { n }| {
            ensure!(n % 2 == 0, "odd");
            Ok(n / 2)
        })
        .unwrap();
        output.lines().map(Result::unwrap).collect()
    }

    #[test]
    fn every_line_gets_one_answer() {
        let answers = halve(b"\xef\xbb\xbf{\"n\":4}\r\n{\"n\":3}\n\n[2]\n{\xff\n{\"n\":8}");
        assert_eq!(answers.len(), 6);
        assert_eq!(answers[..2], ["2", r#"{"error":"odd"}"#]);
        assert!(answers[2..5].iter().all(|line| line.contains("error")));
        assert_eq!(answers[5], "4");
    }

    #[test]
    fn the_line_after_an_overlong_one_is_answered() {
        let mut input = vec![b' '; 2 * MAX_LINE];
        input.extend(b"\n{\"n\":2}\n");
        let answers = halve(&input);
        assert!(answers[0].contains("limit of 4 MiB"));
        assert_eq!(answers[1..], ["1"]);
    }
}
