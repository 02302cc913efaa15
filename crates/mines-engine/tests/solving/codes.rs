//! Board codes.

use mines_engine::code::{CodeError, decode, encode};
use mines_engine::{Cell, Difficulty, FirstClick, Level, Mode, Origin, Setup};

use crate::classic;

fn sample() -> Setup {
    Setup {
        mode: Mode::NoGuessing,
        difficulty: Some(Difficulty::Hard),
        origin: Origin::Code,
        start: Some(Cell::new(29, 15)),
        ..Setup::new(Level::Expert.spec(), u64::MAX - 7)
    }
}

#[test]
fn a_released_code_keeps_its_meaning() {
    let code = "0471W-433VW-1G3Y7-ZZZZZ-ZZZZZ-YEN8";
    assert_eq!(encode(&sample(), None, None), code);
    assert_eq!(decode(code).unwrap().setup, sample());
}

#[test]
fn every_setup_comes_back() {
    for mode in Mode::ALL {
        for (first_click, seed) in [(FirstClick::Safe, 0), (FirstClick::Opening, 1 << 40)] {
            let setup = Setup {
                mode,
                first_click,
                seed,
                difficulty: None,
                ..sample()
            };
            let board = decode(&encode(&setup, None, None)).unwrap();
            assert_eq!((board.setup, board.layout), (setup, None));
        }
    }
}

#[test]
fn only_a_board_that_no_seed_deals_lists_its_mines() {
    let spec = Level::Easy.spec();
    let (layout, corner) = (classic(spec, 5), Some(Cell::new(0, 0)));
    let seeded = decode(&encode(&Setup::new(spec, 5), Some(&layout), corner)).unwrap();
    assert_eq!(
        (seeded.setup.seed, seeded.setup.start, seeded.layout),
        (5, corner, None)
    );
    let listed = decode(&encode(&Setup::imported(spec), Some(&layout), None)).unwrap();
    assert_eq!(layout.number(listed.setup.start.unwrap()), Some(0));
    for mode in Mode::ALL {
        let replayed = Setup {
            mode,
            origin: Origin::Restarted,
            ..Setup::imported(spec)
        };
        let board = decode(&encode(&replayed, Some(&layout), None)).unwrap();
        assert_eq!(board.layout.as_ref(), Some(&layout));
    }
    assert_eq!(listed.layout, Some(layout));
}

#[test]
fn a_code_survives_retyping() {
    let code = encode(&sample(), None, None);
    let retyped = format!(
        "\u{feff} “{}”\r\n",
        code.to_lowercase()
            .replace('-', " ")
            .replace('0', "O")
            .replace('1', "l")
    );
    assert_eq!(decode(&retyped), decode(&code));
}

#[test]
fn any_slip_is_noticed() {
    let code = encode(&sample(), None, None).replace('-', "");
    for index in 0..code.len() {
        assert!(decode(&code[..index]).is_err());
        for digit in "0123456789ABCDEFGHJKMNPQRSTVWXYZ".chars() {
            let typed = format!("{}{digit}{}", &code[..index], &code[index + 1..]);
            assert!(
                typed == code || decode(&typed) == Err(CodeError::Damaged),
                "{typed}"
            );
        }
    }
    assert_eq!(decode("Shall we play?"), Err(CodeError::NotACode));
    assert_eq!(
        decode(&encode(
            &Setup {
                generator: 200,
                ..sample()
            },
            None,
            None
        )),
        Err(CodeError::TooNew)
    );
}
