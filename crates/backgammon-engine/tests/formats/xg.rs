//! eXtreme Gammon's files, built here field by field.

use backgammon_engine::formats::transcript::{self, MAX_UNPACKED_BYTES, ReadError};
use backgammon_engine::formats::{ids, notation};
use backgammon_engine::rules::{PerSide, Side};
use miniz_oxide::deflate::compress_to_vec_zlib;
use proptest::prelude::*;

use crate::support::seeded;

const START: [i8; 26] = [
    0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0,
];

fn record(kind: u8, integers: &[(usize, i32)], bytes: &[(usize, &[u8])]) -> Vec<u8> {
    let mut record = vec![0; 2560];
    record[8] = kind;
    for (at, value) in integers {
        record[*at..][..4].copy_from_slice(&value.to_le_bytes());
    }
    for (at, value) in bytes {
        record[*at..][..value.len()].copy_from_slice(value);
    }
    record
}

fn heading() -> Vec<u8> {
    let names: [(usize, &[u8]); 2] = [(9, b"\x03Zo\xeb"), (1138, b"\x2f\x04")];
    record(0, &[(92, 5), (100, 1), (552, 30)], &names)
}

fn play(player: i32, dice: [i32; 2], cube: i32, boards: [[i8; 26]; 2]) -> Vec<u8> {
    let [before, after] = boards.map(|it| it.map(i8::cast_unsigned));
    let integers = [
        (64, player),
        (100, dice[0]),
        (104, dice[1]),
        (108, cube),
        (2308, 1),
    ];
    record(3, &integers, &[(9, &before), (35, &after)])
}

fn file(records: &[u8]) -> Vec<u8> {
    let member = compress_to_vec_zlib(records, 1);
    let entry = record(0, &[(516, member.len() as i32)], &[(0, b"\x07temp.xg")]);
    let index = compress_to_vec_zlib(&entry[..532], 1);
    let sizes = [(12, index.len() as i32), (16, member.len() as i32), (20, 1)];
    [
        b"RGMH and a picture",
        &member[..],
        &index,
        &record(0, &sizes, &[])[..36],
    ]
    .concat()
}

/// White opens 31 with 8/5 and 6 to `point`, and passes a double.
fn short_match(point: usize) -> Vec<u8> {
    let mut after = START;
    (after[8], after[6], after[5]) = (2, 4, 1);
    after[point] += 1;
    let records = [
        heading(),
        record(1, &[], &[]),
        play(1, [3, 1], 0, [START, after]),
        record(2, &[(12, -1), (16, 1), (20, 0)], &[]),
        record(4, &[(16, 1), (24, -1), (28, 1)], &[]),
    ];
    records.concat()
}

#[test]
fn a_match_is_read_with_its_names_and_misplays() {
    let legal = transcript::read(&file(&short_match(5))).unwrap();
    assert_eq!(legal.play.names, PerSide::new("Zoë".into(), "Я".into()));
    assert_eq!(
        (legal.play.score(), legal.remarks),
        (PerSide::new(0, 1), vec![])
    );
    let play = transcript::read(&file(&short_match(4))).unwrap().play;
    let after = play.game().misplay(1).unwrap();
    let [before, after] = [play.game().setup().board, after].map(|it| it.position(Side::White));
    assert_eq!(notation::between(&before, &after), "8/5 6/4");
}

#[test]
fn a_position_opens_with_its_decision_to_be_made() {
    let mut board = START;
    (board[24], board[25]) = (1, 1);
    let records = [
        heading(),
        record(1, &[(12, 2), (16, 1)], &[]),
        play(-1, [6, 2], -1, [board, START]),
    ];
    let play = transcript::read(&file(&records.concat())).unwrap().play;
    assert_eq!(
        ids::xgid(&play.game().snapshot()),
        "XGID=-b----E-C---eE---c-e----AA:1:-1:-1:62:2:1:0:5:9"
    );
}

#[test]
fn damage_and_endless_data_are_refused() {
    let whole = file(&short_match(5));
    assert_eq!(
        transcript::read(&whole[..whole.len() - 9]),
        Err(ReadError::Damaged)
    );
    let mut flipped = whole;
    flipped[60] ^= 0x10;
    assert_eq!(transcript::read(&flipped), Err(ReadError::Damaged));
    let endless = file(&vec![0; MAX_UNPACKED_BYTES + 1]);
    assert_eq!(transcript::read(&endless), Err(ReadError::UnpacksTooLarge));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn spoilt_records_give_an_error_or_one_game(slips: [(usize, usize, u8); 3]) {
        let mut records = short_match(5);
        for (record, at, value) in slips {
            records[record % 5 * 2560 + 9 + at % 104] = value;
        }
        if let Ok(transcript) = transcript::read(&file(&records)) {
            prop_assert_eq!(transcript.play.games().len(), 1);
        }
    }
}
