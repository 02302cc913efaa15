//! Reading files of a limited size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Reads the file at `path`, or standard input for `-`.
///
/// No more than `limit` bytes are taken in, so an endless file such as `/dev/zero` is refused too.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let bytes = if path == Path::new("-") {
        read_limited(io::stdin().lock(), limit)
    } else {
        File::open(path)
            .map_err(Into::into)
            .and_then(|file| read_limited(file, limit))
    };
    bytes.with_context(|| format!("cannot read {}", path.display()))
}

fn read_limited(source: impl Read, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() <= limit,
        "it is larger than the limit of {}",
        describe_size(limit)
    );
    Ok(bytes)
}

/// A size in the largest unit that it is a whole number of.
pub fn describe_size(bytes: usize) -> String {
    match bytes.trailing_zeros() {
        20.. => format!("{} MiB", bytes >> 20),
        10.. => format!("{} KiB", bytes >> 10),
        _ => format!("{bytes} bytes"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_itself_is_allowed() {
        assert_eq!(read_limited(&b"abc"[..], 3).unwrap(), b"abc");
    }

    #[test]
    fn an_endless_source_is_refused() {
        let error = read_limited(io::repeat(0), 2048).unwrap_err();
        assert_eq!(error.to_string(), "it is larger than the limit of 2 KiB");
    }
}
