//! One small game, written by hand in every format.
//!
//! The board is `..*` over `*..`. Four left clicks win it in 900 ms.

use mines_engine::formats::{self, Content, Replay};
use mines_engine::playback::Figures;

pub const MOVE: u8 = 1;
pub const LEFT_DOWN: u8 = 2;
pub const LEFT_UP: u8 = 3;
pub const RIGHT_DOWN: u8 = 4;
pub const RIGHT_UP: u8 = 5;

pub const SECRET: &[u8] = b"s3cret-token";
pub const FIGURES: Figures = Figures {
    time_ms: 900,
    bbbv: 4,
    solved_bbbv: 4,
    left: 4,
    right: 0,
    chords: 0,
    effective: 4,
    won: true,
    no_flags: true,
};

/// An EVF mouse code, a time in ms, and a position in pixels.
pub type Event = (u8, u32, u16, u16);

pub fn winning_events() -> Vec<Event> {
    let clicks = [(0, 8, 8), (100, 24, 8), (500, 24, 24), (900, 40, 24)];
    let click = |(ms, x, y)| [(LEFT_DOWN, ms, x, y), (LEFT_UP, ms, x, y)];
    clicks.into_iter().flat_map(click).collect()
}

pub fn replay(name: &str, bytes: &[u8]) -> Replay {
    match formats::read(name, bytes).unwrap().content {
        Content::Replay(replay) => replay,
        Content::Board(_) => panic!("{name} should be a replay"),
    }
}

pub fn figures(name: &str, bytes: &[u8]) -> Figures {
    Figures::of(&replay(name, bytes).recording)
}

/// The game in every replay format and version, each with a file name.
pub fn every_replay() -> Vec<(&'static str, Vec<u8>)> {
    let events = winning_events();
    let mut files = vec![
        ("game.avf", avf(&events, false)),
        ("v1.rmv", rmv(1, &events)),
        ("v2.rmv", rmv(2, &events)),
        ("v4.evf", evf4(&[])),
    ];
    files.extend((0..4).map(|version| ("old.evf", old_evf(version, &events))));
    files.extend([b'5', b'6', b'7'].map(|year| ("game.mvf", mvf(year))));
    files
}

fn u24(number: u32) -> Vec<u8> {
    number.to_be_bytes()[1..].to_vec()
}

pub fn old_evf(version: u8, events: &[Event]) -> Vec<u8> {
    let mut bytes = vec![version, 0x80];
    bytes.extend((version == 3).then_some(0));
    bytes.extend([2, 3, 0, 2, 16, 0, 0, 0, 4]);
    bytes.extend(u24(900));
    bytes.extend([b"program\0Ann\0", SECRET, b"\0\0\0\0\0"].concat());
    if version >= 2 {
        bytes.extend([SECRET, b"\0"].concat());
    }
    bytes.push(0x30);
    for &(code, ms, x, y) in events {
        bytes.extend([&[code], &*u24(ms), &x.to_be_bytes(), &y.to_be_bytes()].concat());
    }
    bytes.push(255);
    bytes
}

/// With `extra` events after the first click.
pub fn evf4(extra: &[u8]) -> Vec<u8> {
    let header = b"\x04\x80\0\x02\x03\0\x02\x10\0\0\0\x04\0\0\x03\x84XX";
    let first_click = b"\x02\0\0\x08\0\x08\x03\x0a\0\0\0\0";
    let other_clicks = b"\x02\0\0\x10\0\0\x03\x0a\0\0\0\0\xff\x03\x5c\
        \x02\0\0\0\0\x10\x03\x0a\0\0\0\0\x02\0\0\x10\0\0\x03\x14\0\0\0\0";
    let credits = [b"test\0Ann\0\0\0\0\x0c", SECRET].concat();
    let board_and_metrics = b"\x30\0\x01speed\0";
    let parts: [&[u8]; 8] = [
        header,
        &[0; 16],
        &credits,
        board_and_metrics,
        first_click,
        extra,
        other_clicks,
        &[0; 3],
    ];
    parts.concat()
}

pub fn avf(events: &[Event], question_marks: bool) -> Vec<u8> {
    let mut bytes = vec![52, 9, 9, 9, 9, 6, 2, 1, 0, 2, 1, 3, 2, 1];
    bytes.extend([b'[', 9, if question_marks { 17 } else { 127 }, 9]);
    bytes.extend(b"[3|W3H2M2|1.2.2025.17:33:58:9980|1.17:33:59:1185|B4T1,90]\x09\x09");
    for &(code, ms, x, y) in events {
        let kind = [1, 3, 5, 9, 17, 33, 65, 11][usize::from(code) - 1];
        let (seconds, hundredths) = ((ms / 1000 + 1) as u8, (ms % 1000 / 10) as u8);
        bytes.extend([kind, 0, seconds, x as u8, hundredths, 0, 0, y as u8]);
    }
    bytes.extend([0; 8]);
    bytes.extend(b"cs=1234\rRealTime: 0.90\rSkin: 3.1\rAnn\rMinesweeper Arbiter");
    bytes
}

pub fn rmv(version: u8, events: &[Event]) -> Vec<u8> {
    let v1 = version == 1;
    let result = [b"\nNICK:", SECRET, b"#\n"].concat();
    let player = [b"\0\x04\x03Ann\0\0\x0c", SECRET].concat();
    let board = [0, 0, 0, 0, 3, 2, 0, 2, 2, 0, 0, 1];
    let properties: &[u8] = if v1 {
        &[0, 1, 0, 3]
    } else {
        &[0, 1, 0, 3, 4, 0, 16]
    };
    let (left, top) = if v1 { (12, 56) } else { (0, 0) };
    let mut stream = if v1 { vec![0, 1, 2, 3, 4] } else { Vec::new() };
    for &(code, ms, x, y) in &events[1..] {
        stream.extend([&[code], &*u24(ms), &[0]].concat());
        stream.extend([(x + left).to_be_bytes(), (y + top).to_be_bytes()].concat());
        stream.extend([19, 0, 0]);
    }
    stream.extend([&[16], &*u24(900)].concat());

    let mut sections: Vec<&[u8]> = vec![b"Vienna", &player, &board, &[], properties];
    if v1 {
        sections.insert(0, &result);
    } else {
        sections.push(&[0, 0]);
    }
    let mut bytes = b"*rmv\0".to_vec();
    bytes.push(version);
    bytes.extend(vec![0; if v1 { 4 } else { 6 }]);
    bytes.extend(
        sections
            .iter()
            .flat_map(|section| (section.len() as u16).to_be_bytes()),
    );
    bytes.extend((stream.len() as u32).to_be_bytes());
    bytes.extend([0, 18]);
    [bytes, sections.concat(), stream, vec![7; 18]].concat()
}

/// The digits that shuffle the bits of a sample when the key is 1234, worked out with Python.
const MVF_DIGITS: &[u8; 48] = b"159539035578429172656714578808745852964581081938";

pub fn mvf(year: u8) -> Vec<u8> {
    let (banner, figures, length) = if year == b'5' {
        (74, 13, 5)
    } else {
        (71, 3, 6)
    };
    let mut bytes = b"\x11Minesweeper Clone\t2004-200".to_vec();
    bytes.push(year);
    bytes.resize(banner + 9 + figures, 1);
    bytes.extend(b"\0\x03\x02\0\x02\x03\x01\x01\x02\x03Ann");
    bytes.extend(1234_u16.to_be_bytes());
    bytes.extend(u24(8));
    let mut order: Vec<usize> = (0..8 * length).collect();
    order.sort_by_key(|&position| MVF_DIGITS[position]);
    for (code, ms, x, y) in winning_events() {
        let (ms, x, y) = (u64::from(ms), u64::from(x), u64::from(y));
        let bits = u64::from(code == LEFT_DOWN) << 2
            | match year {
                b'5' => y << 3 | x << 12 | (ms / 10) << 21,
                _ => (y + 32) << 3 | (x + 32) << 14 | ms << 25,
            };
        let stored: u64 = (0..)
            .zip(&order)
            .map(|(bit, place)| (bits >> bit & 1) << place)
            .sum();
        bytes.extend(&stored.to_le_bytes()[..length]);
    }
    bytes
}
