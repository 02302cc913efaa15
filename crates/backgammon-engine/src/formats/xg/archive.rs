//! The archive at the end of an eXtreme Gammon file: members, their index, and a trailer.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::Fields;
use crate::formats::transcript::{MAX_UNPACKED_BYTES, ReadError};

const TRAILER_BYTES: usize = 36;
const INDEX_SIZE: usize = 12;
const MEMBERS_SIZE: usize = 16;
const INDEX_IS_PACKED: usize = 20;

const ENTRY_BYTES: usize = 532;
const PACKED_SIZE: usize = 516;
const START: usize = 520;
const IS_STORED: usize = 528;

/// The content of the member with this name.
pub(super) fn member(file: &[u8], name: &[u8]) -> Result<Vec<u8>, ReadError> {
    let (rest, trailer) = split_off(file, TRAILER_BYTES)?;
    let trailer = Fields(trailer);
    let (rest, index) = split_off(rest, trailer.count(INDEX_SIZE)?)?;
    let (_, members) = split_off(rest, trailer.count(MEMBERS_SIZE)?)?;
    let index = unpack(index, trailer.flag(INDEX_IS_PACKED))?;
    let entry = (index.chunks_exact(ENTRY_BYTES).map(Fields))
        .find(|entry| entry.short_string(0, u8::MAX).eq_ignore_ascii_case(name))
        .ok_or(ReadError::Damaged)?;
    let (start, size): (usize, usize) = (entry.count(START)?, entry.count(PACKED_SIZE)?);
    let packed = members.get(start..start + size);
    unpack(packed.ok_or(ReadError::Damaged)?, !entry.flag(IS_STORED))
}

/// All but the last `length` bytes, and those.
fn split_off(bytes: &[u8], length: usize) -> Result<(&[u8], &[u8]), ReadError> {
    let at = bytes.len().checked_sub(length);
    Ok(bytes.split_at(at.ok_or(ReadError::Damaged)?))
}

/// The sizes that the archive claims are not trusted. Zlib's own checksum finds damage.
fn unpack(bytes: &[u8], is_packed: bool) -> Result<Vec<u8>, ReadError> {
    if !is_packed {
        return Ok(bytes.to_vec());
    }
    decompress_to_vec_zlib_with_limit(bytes, MAX_UNPACKED_BYTES).map_err(|error| {
        match error.status {
            TINFLStatus::HasMoreOutput => ReadError::UnpacksTooLarge,
            _ => ReadError::Damaged,
        }
    })
}
