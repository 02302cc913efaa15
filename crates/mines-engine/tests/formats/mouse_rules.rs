//! How mouse events become moves and counts.

use mines_engine::playback::Figures;

use crate::files::*;

/// Plays steps such as `L00 l00`: a button (capital for the press), a column and a row.
/// `B` is both buttons down, `T` toggles left, `F` is an early flag, and column 9 is off the board.
fn play(script: &str) -> Figures {
    let event = |step: &str| {
        let [button, x, y] = step.as_bytes().try_into().unwrap();
        let code = MOVE
            + b".LlRrMmFBT"
                .iter()
                .position(|&known| known == button)
                .unwrap() as u8;
        let pixel = |digit: u8| u16::from(digit - b'0') * 16 + 8;
        (code, 0, pixel(x), pixel(y))
    };
    let events: Vec<Event> = script.split(' ').map(event).collect();
    figures("a.evf", &old_evf(3, &events))
}

/// The left, right and chord counts, and the solved 3BV.
fn counts(script: &str) -> [u32; 4] {
    let figures = play(script);
    [
        figures.left,
        figures.right,
        figures.chords,
        figures.solved_bbbv,
    ]
}

#[test]
fn a_cell_opens_where_the_button_is_released() {
    assert!(play("L20 l00 L20 l10 L20 l11 L20 l21").won);
}

#[test]
fn every_order_of_both_buttons_chords_once() {
    for chord in [
        "L00 R00 l00 r00",
        "L00 R00 r00 l00",
        "R00 L00 l00 r00",
        "R00 L00 r00 l00",
    ] {
        assert_eq!(
            counts(&format!("L00 l00 R01 r01 {chord}")),
            [1, 1, 1, 3],
            "{chord}"
        );
    }
    for chord in ["M00 m00", "L00 B00 r00 l00", "R00 B00 T00 r00"] {
        assert_eq!(
            counts(&format!("T00 T00 R01 r01 {chord}")),
            [1, 1, 1, 3],
            "{chord}"
        );
    }
}

#[test]
fn the_one_and_a_half_click_is_a_flag_and_a_chord() {
    assert_eq!(counts("L00 l00 R01 L00 l00 r00"), [1, 1, 1, 3]);
}

#[test]
fn wasted_clicks_count() {
    assert_eq!(
        counts("L00 l00 L00 l00 L90 l90 R00 r00 R90 r90 M00 m00 M90 m90"),
        [3, 2, 1, 1]
    );
}

#[test]
fn repeated_presses_and_stray_releases_are_ignored() {
    assert_eq!(
        counts("l10 L00 L00 l00 l10 R01 R01 r01 r01 m00"),
        [1, 1, 0, 1]
    );
}

#[test]
fn before_the_first_opening_clicks_count_only_beside_a_flag() {
    assert_eq!(counts("L90 l90 L00 R00 r00 l00 L00 l00"), [1, 0, 0, 1]);
    assert_eq!(counts("F01 L90 l90 L00 R00 r00 l00 L00 l00"), [2, 1, 1, 1]);
    let withdrawn = play("R01 r01 L90 l90 R01 r01 L00 l00");
    assert_eq!(
        (withdrawn.clicks(), withdrawn.effective, withdrawn.no_flags),
        (1, 1, true)
    );
}

#[test]
fn a_mine_is_an_effective_flag_only_once() {
    assert_eq!(play("L00 l00 R01 r01 R01 r01 R01 r01 R10 r10").effective, 2);
}

#[test]
fn nothing_counts_after_a_loss() {
    assert_eq!(counts("L00 l00 L20 l20 L10 l10 R01 r01"), [2, 0, 0, 1]);
}
