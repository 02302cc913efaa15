//! Telling Shift or Ctrl as a key of its own from the start of a combination.

/// A modifier that can be a key of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Modifier {
    Shift,
    Control,
}

/// What the keyboard and pointer did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input {
    /// The modifier went down, with no other modifier and no button held.
    Pressed(Modifier),
    Released(Modifier),
    /// Another key or a button went down, the wheel turned, or the focus was lost.
    Interrupted,
}

/// Remembers the modifier that is down and has not been combined with anything.
#[derive(Debug, Clone, Copy, Default)]
pub struct LoneModifier(Option<Modifier>);

impl LoneModifier {
    /// The modifier that `input` completes a lone press of.
    pub fn feed(&mut self, input: Input) -> Option<Modifier> {
        let held = self.0.take();
        match input {
            Input::Pressed(modifier) if held.is_none() => self.0 = Some(modifier),
            Input::Released(modifier) if held == Some(modifier) => return held,
            _ => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::Input::{Interrupted, Pressed, Released};
    use super::Modifier::{Control, Shift};
    use super::*;

    fn taps(inputs: &[Input]) -> Vec<Modifier> {
        let mut state = LoneModifier::default();
        inputs.iter().filter_map(|&i| state.feed(i)).collect()
    }

    #[test]
    fn a_tap_acts_once_on_release() {
        assert_eq!(taps(&[Pressed(Shift)]), []);
        let inputs = [Pressed(Shift), Released(Shift), Released(Shift)];
        assert_eq!(taps(&inputs), [Shift]);
    }

    #[test]
    fn a_combination_never_acts() {
        assert_eq!(
            taps(&[Pressed(Control), Interrupted, Released(Control)]),
            []
        );
        for (first, second) in [(Shift, Control), (Control, Shift)] {
            let (down, up) = ([Shift, Control].map(Pressed), [first, second].map(Released));
            assert_eq!(taps(&[down, up].concat()), []);
        }
    }

    #[test]
    fn a_combination_does_not_spoil_the_next_tap() {
        let combination = [Pressed(Shift), Interrupted, Released(Shift)];
        let tap = [Pressed(Control), Released(Control)];
        assert_eq!(taps(&[&combination[..], &tap].concat()), [Control]);
    }
}
