//! Move notation.

use backgammon_engine::formats::NotationError;
use backgammon_engine::formats::notation::{self, parse_dice, parse_point_and_die};
use backgammon_engine::rules::{IllegalMove, Match, Rules, Side, Turn};
use backgammon_engine::{Dice, Position};
use proptest::prelude::*;

use crate::support::{position, random_match, seeded};

/// Reads `text` and writes what it was taken to mean.
fn tidy(start: Position, dice: &str, text: &str) -> Result<String, NotationError> {
    let steps = notation::parse(&Turn::new(start, parse_dice(dice).unwrap()), text)?;
    Ok(notation::write(&start, &steps))
}

#[test]
fn every_usual_spelling_is_read() {
    let start = Position::START;
    let cases = [
        (start, "31", "6/5, 8/5", "8/5 6/5"),
        (start, "31", " 8 - 5  6 / 5 ", "8/5 6/5"),
        (start, "31", "8/5", "8/5"),
        (start, "65", "18/13 24/18", "24/13"),
        (start, "22", "13/11 (2) 6/4 6/4", "13/11(2) 6/4(2)"),
        (start, "44", "13/9/5(2)", "13/5(2)"),
        (position(&[25, 8], &[5]), "53", "8/5 Bar/20", "bar/20* 8/5"),
        (position(&[25, 25], &[5]), "55", "25/20(2)", "bar/20*(2)"),
        (position(&[6, 2], &[1]), "65", "2/0 6/OFF", "6/off 2/off"),
    ];
    for (start, dice, text, tidied) in cases {
        assert_eq!(tidy(start, dice, text).as_deref(), Ok(tidied), "{text}");
    }
}

#[test]
fn shorthand_is_resolved_against_legal_plays_only() {
    let run = |theirs: &[u8], text| tidy(position(&[24], theirs), "65", text);
    assert_eq!(run(&[7], "24/13").unwrap(), "24/13");
    assert_eq!(run(&[7], "24/18/13").unwrap(), "24/18*/13");
    assert_eq!(run(&[7, 6, 6], "24/13").unwrap(), "24/18*/13");
    assert_eq!(run(&[7, 6], "24/13"), Err(NotationError::Ambiguous));
    assert_eq!(
        run(&[7, 7, 6, 6], "24/13"),
        Err(IllegalMove::Blocked(18).into())
    );
}

#[test]
fn the_last_checker_takes_the_long_way_off_only_where_that_hits() {
    assert_eq!(
        tidy(position(&[3], &[24]), "32", "3/off").unwrap(),
        "3/1*/off"
    );
    assert_eq!(tidy(position(&[3], &[23]), "32", "3/off").unwrap(), "3/off");
    assert_eq!(
        tidy(position(&[3], &[24, 24]), "32", "3/off").unwrap(),
        "3/off"
    );
}

#[test]
fn nothing_moves_once_the_opponent_has_won() {
    let refusal = Err(IllegalMove::NoDiceLeft.into());
    assert_eq!(tidy(position(&[3], &[]), "22", "3/1"), refusal);
}

#[test]
fn bad_moves_get_their_reason() {
    let refusal = |text| tidy(Position::START, "31", text).unwrap_err();
    for text in [
        "", "8", "8/", "26/23", "8/5(0)", "8/5(5)", "8/5(2", "é/5", "8/5 x",
    ] {
        assert_eq!(refusal(text), NotationError::Syntax, "{text}");
    }
    assert_eq!(refusal("8/2 6/5"), IllegalMove::WrongDistance(6).into());
    assert_eq!(refusal("8/5 6/5 6/5"), IllegalMove::NoDiceLeft.into());
    assert_eq!(refusal("5/8"), IllegalMove::NoChecker(5).into());
}

#[test]
fn a_point_and_a_die() {
    assert_eq!(parse_point_and_die("12,5"), Some((12, 5)));
    assert_eq!(parse_point_and_die(" 0 , 6 "), Some((0, 6)));
    for text in ["25,1", "12,7", "12,0", "12", "13/8,6/5"] {
        assert_eq!(parse_point_and_die(text), None, "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_written_play_reads_back(seed: u64, actions in 0..500usize) {
        let play = random_match(Match::new(Rules::MONEY), seed, actions);
        let start = play.game().board().position(Side::White);
        for dice in Dice::ALL {
            for legal in start.legal_plays(dice) {
                let text = notation::write(&start, legal.steps());
                let mut turn = Turn::new(start, dice);
                turn.advance(&notation::parse(&turn, &text).unwrap()).unwrap();
                prop_assert!(turn.is_complete(), "{} {}", dice, text);
                prop_assert_eq!(turn.position(), legal.after(), "{} {}", dice, text);
            }
        }
    }
}
