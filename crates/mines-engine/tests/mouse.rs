//! The mouse's state machine, with the default buttons.

use mines_engine::Cell;
use mines_engine::control::Command::{self, Autoreveal, Reveal, ToggleMark};
use mines_engine::mouse::Button::{self, Left, Middle, Right};
use mines_engine::mouse::{Bindings, Mouse};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const COVERED: Cell = Cell::new(0, 0);
const OTHER: Cell = Cell::new(1, 0);
const NUMBER: Cell = Cell::new(2, 0);

#[derive(Clone, Copy, Debug)]
enum Step {
    Down(Button, Option<Cell>),
    Up(Button, Option<Cell>),
}

fn down(button: Button, cell: Cell) -> Step {
    Step::Down(button, Some(cell))
}

fn up(button: Button, cell: Cell) -> Step {
    Step::Up(button, Some(cell))
}

fn feed(mouse: &mut Mouse, step: Step) -> Option<(Command, Cell)> {
    match step {
        Step::Down(button, cell) => {
            mouse.press(button, cell, cell == Some(NUMBER), Bindings::default())
        }
        Step::Up(button, cell) => mouse.release(button, cell),
    }
}

fn outcomes<const N: usize>(steps: [Step; N]) -> [Option<(Command, Cell)>; N] {
    let mut mouse = Mouse::default();
    steps.map(|step| feed(&mut mouse, step))
}

#[test]
fn a_flag_goes_down_on_the_press_and_a_cell_opens_where_it_is_released() {
    assert_eq!(
        outcomes([down(Right, COVERED), up(Right, OTHER)]),
        [Some((ToggleMark, COVERED)), None]
    );
    assert_eq!(
        outcomes([down(Left, COVERED), up(Left, OTHER)]),
        [None, Some((Reveal, OTHER))]
    );
    assert_eq!(
        outcomes([down(Left, COVERED), Step::Up(Left, None)]),
        [None, None]
    );
    assert_eq!(
        outcomes([down(Middle, OTHER), up(Middle, NUMBER)]),
        [None, Some((Autoreveal, NUMBER))]
    );
}

#[test]
fn all_four_orders_of_left_and_right_chord_once() {
    for [first, second] in [[Left, Right], [Right, Left]] {
        for [third, fourth] in [[Left, Right], [Right, Left]] {
            let steps = [
                down(first, NUMBER),
                down(second, NUMBER),
                up(third, NUMBER),
                up(fourth, COVERED),
            ];
            assert_eq!(
                outcomes(steps),
                [None, None, Some((Autoreveal, NUMBER)), None]
            );
        }
    }
}

#[test]
fn the_one_and_a_half_click_can_be_repeated() {
    let click = [down(Left, NUMBER), up(Left, NUMBER)];
    let chord = Some((Autoreveal, NUMBER));
    assert_eq!(
        outcomes([
            down(Right, COVERED),
            click[0],
            click[1],
            click[0],
            click[1],
            up(Right, OTHER)
        ]),
        [Some((ToggleMark, COVERED)), None, chord, None, chord, None]
    );
}

#[test]
fn a_right_press_on_a_number_never_flags_where_it_is_released() {
    assert_eq!(
        outcomes([down(Right, NUMBER), up(Right, COVERED)]),
        [None, Some((ToggleMark, NUMBER))]
    );
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let buttons = prop::sample::select(vec![Left, Middle, Right]);
    let places = prop::sample::select(vec![Some(COVERED), Some(OTHER), Some(NUMBER), None]);
    let step = (any::<bool>(), buttons, places).prop_map(|(is_down, button, cell)| {
        if is_down {
            Step::Down(button, cell)
        } else {
            Step::Up(button, cell)
        }
    });
    prop::collection::vec(step, 0..40)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn cells_open_only_on_a_release_that_was_previewed(steps in steps()) {
        let mut mouse = Mouse::default();
        let (mut presses, mut commands) = (0, 0);
        for step in steps {
            let was_pending = mouse.pending().is_some();
            presses += usize::from(matches!(step, Step::Down(..)));
            if let Some((command, cell)) = feed(&mut mouse, step) {
                commands += 1;
                let is_release_here = matches!(step, Step::Up(_, place) if place == Some(cell));
                prop_assert!(command.is_marking() || (was_pending && is_release_here));
            }
            prop_assert!(commands <= presses);
        }
    }

    #[test]
    fn with_no_button_held_nothing_is_pressed_or_remembered(steps in steps(), loses_focus: bool) {
        let mut mouse = Mouse::default();
        steps.into_iter().for_each(|step| _ = feed(&mut mouse, step));
        if loses_focus {
            mouse.reset();
        } else {
            for button in [Left, Middle, Right] {
                mouse.release(button, None);
            }
        }
        prop_assert_eq!(mouse.pending(), None);
        let click = [down(Left, COVERED), up(Left, COVERED)].map(|step| feed(&mut mouse, step));
        prop_assert_eq!(click, [None, Some((Reveal, COVERED))]);
    }
}
