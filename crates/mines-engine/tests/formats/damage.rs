//! Bad files get an error that names the cause.

use mines_engine::Rng;
use mines_engine::formats::{
    self, Content, Damage, Format, MAX_EVENTS, MAX_FILE_BYTES, Part, ReadError,
};
use mines_engine::playback::Figures;

use crate::files::*;

fn damage(name: &str, bytes: &[u8]) -> Damage {
    match formats::read(name, bytes) {
        Err(ReadError::Damaged { damage, .. }) => damage,
        other => panic!("{name} should be damaged, but gave {other:?}"),
    }
}

fn changed(mut bytes: Vec<u8>, offset: usize, values: &[u8]) -> Vec<u8> {
    bytes[offset..offset + values.len()].copy_from_slice(values);
    bytes
}

#[test]
fn a_file_cut_anywhere_says_so() {
    for (name, bytes) in every_replay() {
        // The trailer of an AVF file is free text, which no game depends on.
        let trailer = bytes.windows(3).position(|text| text == b"cs=");
        for length in 1..trailer.unwrap_or(bytes.len()) {
            let damage = damage(name, &bytes[..length]);
            assert!(
                matches!(damage, Damage::Cut(_)),
                "{name} at {length}: {damage}"
            );
        }
    }
    assert_eq!(
        damage("a.mbf", &[3, 2, 0, 2, 2, 0, 0]),
        Damage::Cut(Part::Mines)
    );
}

#[test]
fn empty_oversized_and_foreign_files_are_told_apart() {
    for blank in [&b""[..], b"\r\n", b"\xef\xbb\xbf"] {
        assert_eq!(formats::read("a.txt", blank), Err(ReadError::Empty));
    }
    assert_eq!(
        formats::read("a.evf", &vec![0; MAX_FILE_BYTES + 1]),
        Err(ReadError::TooLarge)
    );
    let picture = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x10\x08\x06\0\0\0\x1f\xf3\xffa";
    assert_eq!(formats::read("a.png", picture), Err(ReadError::Foreign));
    for format in Format::ALL {
        assert_eq!(
            damage(&format!("a.{}", format.id()), picture),
            Damage::Misnamed,
            "{format}"
        );
    }
}

#[test]
fn impossible_boards_are_refused() {
    assert_eq!(damage("a.mbf", &[3, 2, 0, 1, 3, 0]), Damage::MineOutside);
    assert_eq!(
        damage("a.mbf", &[3, 2, 0, 2, 1, 1, 1, 1]),
        Damage::MineCount
    );
    assert_eq!(
        damage("a.mbf", &[3, 2, 0, 1, 1, 1, 2, 1]),
        Damage::MineCount
    );
    assert_eq!(damage("a.mbf", &[1, 1, 0, 1, 0, 0]), Damage::NoSafeCell);
    assert_eq!(
        damage("a.mbf", &[0, 2, 0, 0]),
        Damage::Size {
            width: 0,
            height: 2
        }
    );
    assert_eq!(
        damage("a.evf", &changed(evf4(&[]), 6, &[3])),
        Damage::MineCount
    );
    assert_eq!(
        damage("a.evf", &changed(evf4(&[]), 7, &[0])),
        Damage::CellSize
    );
}

#[test]
fn unknown_versions_rules_and_events_are_refused() {
    assert_eq!(
        damage("a.evf", &changed(evf4(&[]), 0, &[5])),
        Damage::Version
    );
    assert_eq!(damage("a.rmv", &rmv(3, &winning_events())), Damage::Version);
    assert_eq!(damage("a.mvf", &mvf(b'4')), Damage::Version);
    assert_eq!(
        damage("a.evf", &changed(evf4(&[]), 9, &[11])),
        Damage::Rules(11)
    );
    assert_eq!(damage("a.evf", &evf4(&[77, 0])), Damage::Event(77));
}

#[test]
fn claimed_lengths_are_not_believed() {
    let endless = changed(rmv(2, &winning_events()), 24, &[0xff; 4]);
    assert_eq!(damage("a.rmv", &endless), Damage::Cut(Part::Events));
    let file = mvf(b'5');
    let count_offset = file.len() - 8 * 5 - 3;
    assert_eq!(
        damage("a.mvf", &changed(file, count_offset, &[0xff; 3])),
        Damage::Cut(Part::Events)
    );
}

#[test]
fn endless_replays_are_refused() {
    assert_eq!(damage("a.evf", &evf4(&[0xff; 3 * 70_000])), Damage::TooLong);
    let file = mvf(b'5');
    let count = MAX_EVENTS + 1;
    let mut huge = changed(
        file.clone(),
        file.len() - 8 * 5 - 3,
        &(count as u32).to_be_bytes()[1..],
    );
    huge.extend(vec![0; 5 * count]);
    assert_eq!(damage("a.mvf", &huge), Damage::TooManyEvents);
}

#[test]
fn tokens_and_device_ids_stay_in_the_file() {
    let secret = str::from_utf8(SECRET).unwrap();
    for (name, bytes) in every_replay() {
        assert!(
            !format!("{:?}", formats::read(name, &bytes)).contains(secret),
            "{name}"
        );
    }
}

#[test]
fn what_still_reads_after_random_damage_also_plays() {
    let mut rng = Rng::new(6);
    let mut survivors = 0;
    for (name, bytes) in every_replay() {
        for _ in 0..1000 {
            let (offset, value) = (rng.below(bytes.len()), rng.below(256) as u8);
            let document = formats::read(name, &changed(bytes.clone(), offset, &[value]));
            if let Ok(Content::Replay(replay)) = document.map(|document| document.content) {
                let figures = Figures::of(&replay.recording);
                assert!(
                    figures.solved_bbbv <= figures.bbbv,
                    "{name}: {value} at {offset}"
                );
                assert!(
                    figures.effective <= figures.clicks(),
                    "{name}: {value} at {offset}"
                );
                survivors += 1;
            }
        }
    }
    assert!(survivors > 1000);
}

#[test]
fn a_replay_of_minesweeper_clone_before_0_97_is_of_another_version() {
    let mut replay = vec![8, 8, 0, 10];
    replay.extend((0..10).flat_map(|mine| [mine % 8, mine / 8]));
    replay.resize(400, 1);
    assert_eq!(damage("old.mvf", &replay), Damage::Version);
}
