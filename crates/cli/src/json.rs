//! Output for programs: `--json` prints objects, and `--jsonl` answers one object with another.
//!
//! Commands write with `writeln!(io::stdout(), …)?` or [`print`], never with `println!`, which
//! panics when the reader has gone.

use std::io::{self, BufRead, BufReader, Read, Write};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::input::describe_size;

/// The longest request, in bytes. The largest minefield takes about a quarter of it.
const MAX_LINE: usize = 4 << 20;
const READ_AHEAD: usize = 1 << 16;
const LINES_A_CORE: usize = 16;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Prints `value` as one line of JSON.
pub fn print(value: &impl Serialize) -> Result<()> {
    write_line(&mut io::stdout().lock(), value)
}

/// Answers each line of standard input with one flushed line of standard output.
///
/// A line that is too long, is no `Request` or that `answer` refuses gets `{"error": "…"}`, and
/// the rest go on. Lines that have already arrived are worked on together, on every core.
pub fn serve<Request: DeserializeOwned, Answer: Serialize + Send>(
    answer: impl Fn(Request) -> Result<Answer> + Sync,
) -> Result<()> {
    serve_on(io::stdin().lock(), io::stdout().lock(), answer)
}

fn serve_on<Request: DeserializeOwned, Answer: Serialize + Send>(
    input: impl Read,
    mut output: impl Write,
    answer: impl Fn(Request) -> Result<Answer> + Sync,
) -> Result<()> {
    let mut input = BufReader::with_capacity(READ_AHEAD, input);
    while let Some(first) = read_line(&mut input)? {
        if is_too_long(&first) {
            let limit = describe_size(MAX_LINE);
            write_error(
                &mut output,
                &anyhow!("the line is longer than the limit of {limit}"),
            )?;
            input.skip_until(b'\n')?;
            continue;
        }
        let mut lines = vec![first];
        let most = LINES_A_CORE * rayon::current_num_threads();
        while lines.len() < most && input.buffer().contains(&b'\n') {
            lines.extend(read_line(&mut input)?);
        }
        let answers = lines.par_iter().map(|line| answer(parse(line)?));
        for answered in answers.collect::<Vec<_>>() {
            match answered {
                Ok(answer) => write_line(&mut output, &answer)?,
                Err(error) => write_error(&mut output, &error)?,
            }
        }
    }
    Ok(())
}

/// The next line, or as much of it as shows that it is too long.
fn read_line(input: &mut impl BufRead) -> Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    let mut limited = input.take(MAX_LINE as u64 + 1);
    let length = limited.read_until(b'\n', &mut line);
    Ok((length.context("cannot read standard input")? > 0).then_some(line))
}

fn is_too_long(line: &[u8]) -> bool {
    line.len() > MAX_LINE && !line.ends_with(b"\n")
}

fn write_error(output: &mut impl Write, error: &anyhow::Error) -> Result<()> {
    write_line(
        output,
        &serde_json::json!({ "error": format!("{error:#}") }),
    )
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
    fn many_lines_are_answered_in_order() {
        let input: String = (0..9000)
            .map(|n| format!("{{\"n\":{}}}\n", 2 * n))
            .collect();
        let expected: Vec<_> = (0..9000).map(|n| n.to_string()).collect();
        assert_eq!(halve(input.as_bytes()), expected);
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
