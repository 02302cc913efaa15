//! The records of an eXtreme Gammon file, which a checksum shields from the `transcript` target.
//! The input holds the start of each record, where nearly all that is read stands.

#![no_main]

use backgammon_engine::formats::saved::{self, Saved};
use backgammon_engine::formats::transcript;

const START_BYTES: usize = 112;
const RECORD_BYTES: usize = 2560;
/// Where the first bytes of a record, which mean nothing, are copied to: the version, and
/// whether a roll was played.
const FAR_FIELDS: [usize; 2] = [552, 2308];

/// An archive with one member, and nothing compressed.
fn file(input: &[u8]) -> Vec<u8> {
    let mut records = Vec::new();
    for start in input.chunks(START_BYTES) {
        let mut record = start.to_vec();
        record.resize(RECORD_BYTES, 0);
        for (from, to) in FAR_FIELDS.into_iter().enumerate() {
            record[to] = record[from];
        }
        records.extend(record);
    }
    let size = (records.len() as u32).to_le_bytes();
    let (mut entry, mut trailer) = ([0; 532], [0; 36]);
    entry[..8].copy_from_slice(b"\x07temp.xg");
    entry[516..520].copy_from_slice(&size);
    entry[528] = 1;
    trailer[12..16].copy_from_slice(&(entry.len() as u32).to_le_bytes());
    trailer[16..20].copy_from_slice(&size);
    [b"RGMH", &records[..], &entry, &trailer].concat()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(transcript) = transcript::read(&file(input)) {
        let game = Saved {
            play: transcript.play,
            seed: None,
            extra: (),
        };
        assert_eq!(saved::read(saved::write(&game).as_bytes()), Ok(game));
    }
});
