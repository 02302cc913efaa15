//! What a click, a drop or a typed line means in the middle of a turn.

use backgammon_engine::formats::NotationError;
use backgammon_engine::formats::notation;
use backgammon_engine::rules::{IllegalMove, Side, Turn};
use backgammon_engine::{BAR, OFF, Step};

use super::look::Numbering;
use super::scene::{DieFace, Input, Spot};
use super::words;

/// When a click on a checker moves it at once. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AutoMove {
    Off,
    LastDie,
    BearingOff,
    Doubles,
    /// A click on the dice then swaps them, and one on an empty point makes it.
    Always,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    /// Select the checker on this place, or none.
    Select(Option<u8>),
    Move(Vec<Step>),
    SwapDice,
    Confirm,
    Refuse(IllegalMove),
}

/// A turn as the player at the board sees it.
pub struct Hand<'a> {
    pub turn: &'a Turn,
    pub side: Side,
    pub selected: Option<u8>,
    pub dice: &'a [DieFace],
    pub auto_move: AutoMove,
    /// Whether the smaller die leads.
    pub is_swapped: bool,
}

impl Hand<'_> {
    pub fn take(&self, input: Input) -> Intent {
        match input {
            Input::Click(spot) => self.click(spot),
            Input::SecondaryClick(spot) => self.secondary_click(spot),
            Input::Lift(spot) => self.lift(spot),
            Input::Drop { from, to } => self.drop(from, to),
        }
    }

    pub fn click(&self, spot: Spot) -> Intent {
        let intent = match (spot, self.selected) {
            (Spot::Die(_), _) if self.turn.is_complete() => Ok(Intent::Confirm),
            (Spot::Die(index), Some(from)) => self.with_die(from, index),
            (Spot::Die(_), None) if self.leading_die().is_some() => Ok(Intent::SwapDice),
            (Spot::Die(_), None) => Err(IllegalMove::Unfinished),
            (_, Some(from)) => self.second_click(from, spot),
            (_, None) => match spot.place(self.side).filter(|&place| place != OFF) {
                Some(place) if self.auto_move == AutoMove::Always => self.one_click(place),
                Some(place) => self.first_click(place),
                None => Ok(Intent::Select(None)),
            },
        };
        intent.unwrap_or_else(Intent::Refuse)
    }

    /// The die that a click plays, while there are two to choose from.
    pub fn leading_die(&self) -> Option<u8> {
        let dice = self.dice_in_order();
        matches!(dice[..], [a, b] if a != b && self.auto_move == AutoMove::Always).then(|| dice[0])
    }

    /// Where a click would move, the other click selects.
    pub fn secondary_click(&self, spot: Spot) -> Intent {
        match self.lift(spot) {
            intent @ Intent::Select(_)
                if self.auto_move == AutoMove::Always && self.selected.is_none() =>
            {
                intent
            }
            _ => Intent::Select(None),
        }
    }

    pub fn lift(&self, spot: Spot) -> Intent {
        let Some(place) = spot.place(self.side) else {
            return Intent::Select(None);
        };
        self.pick_up(place).unwrap_or_else(Intent::Refuse)
    }

    pub fn drop(&self, from: Spot, to: Spot) -> Intent {
        match (from.place(self.side), to.place(self.side)) {
            (Some(from), Some(to)) if from != to && from != OFF => self
                .turn
                .route(from, to)
                .map_or_else(Intent::Refuse, Intent::Move),
            _ => Intent::Select(None),
        }
    }

    fn step(&self, step: Step) -> Result<Intent, IllegalMove> {
        self.turn.after(step).map(|_| Intent::Move(vec![step]))
    }

    fn with_die(&self, from: u8, index: usize) -> Result<Intent, IllegalMove> {
        let die = self.dice.get(index).ok_or(IllegalMove::NoDiceLeft)?;
        self.step(Step {
            from,
            die: die.value,
        })
    }

    /// Selects a checker if it can move at all.
    fn pick_up(&self, from: u8) -> Result<Intent, IllegalMove> {
        self.turn.check_origin(from)?;
        if self.turn.targets(from).is_empty() {
            self.step(Step {
                from,
                die: self.turn.unused()[0],
            })?;
        }
        Ok(Intent::Select(Some(from)))
    }

    fn dice_in_order(&self) -> Vec<u8> {
        let mut dice = self.turn.unused().to_vec();
        if self.is_swapped {
            dice.reverse();
        }
        dice
    }

    /// Plays the leading die, or the other if that one cannot be played from here.
    fn one_click(&self, place: u8) -> Result<Intent, IllegalMove> {
        if let Some(steps) = self.making(place) {
            return Ok(Intent::Move(steps));
        }
        self.turn.check_origin(place)?;
        let with = |die| self.step(Step { from: place, die });
        let dice = self.dice_in_order();
        with(dice[0]).or_else(|why| with(dice[dice.len() - 1]).or(Err(why)))
    }

    /// The steps that bring two checkers to a point that has none of the player's.
    fn making(&self, point: u8) -> Option<Vec<Step>> {
        let &[high, low, ..] = self.turn.unused() else {
            return None;
        };
        let is_empty = self.turn.position().mine()[usize::from(point)] == 0;
        // The checker that comes from farther back goes first, since it may be on the bar.
        let steps = [high, low].map(|die| Step {
            from: point + die,
            die,
        });
        (is_empty && self.turn.clone().advance(&steps).is_ok()).then(|| steps.into())
    }

    fn first_click(&self, from: u8) -> Result<Intent, IllegalMove> {
        let selection = self.pick_up(from)?;
        let unused = self.turn.unused();
        if self.auto_move >= AutoMove::BearingOff && self.turn.targets(from) == [OFF] {
            self.turn.route(from, OFF).map(Intent::Move)
        } else if self.auto_move >= AutoMove::LastDie && unused.len() == 1
            || self.auto_move >= AutoMove::Doubles && self.turn.dice().is_double()
        {
            self.step(Step {
                from,
                die: unused[0],
            })
        } else {
            Ok(selection)
        }
    }

    fn second_click(&self, from: u8, spot: Spot) -> Result<Intent, IllegalMove> {
        let place = if matches!(spot, Spot::Tray(_)) {
            Some(OFF)
        } else {
            spot.place(self.side)
        };
        let Some(to) = place.filter(|&to| to != from) else {
            return Ok(Intent::Select(None));
        };
        // A click on another checker of one's own, out of reach, is a change of mind.
        self.turn
            .route(from, to)
            .map(Intent::Move)
            .or_else(|why| self.pick_up(to).or(Err(why)))
    }
}

/// The steps of a [`typed`] line, or a refusal that numbers the points as that line does.
pub fn typed_or_why(turn: &Turn, numbering: Numbering, text: &str) -> Result<Vec<Step>, String> {
    let as_typed = if text.contains('/') {
        Numbering::Down
    } else {
        numbering
    };
    typed(turn, numbering, text).map_err(|why| words::notation_error(why, as_typed))
}

/// The steps for "12,5", with the point as numbered on screen, or for standard notation.
pub fn typed(turn: &Turn, numbering: Numbering, text: &str) -> Result<Vec<Step>, NotationError> {
    // The key that opens the entry is easily pressed once too often.
    let text = text.trim_start_matches(['m', 'M']);
    let Some((number, die)) = notation::parse_point_and_die(text) else {
        return notation::parse(turn, text);
    };
    let step = Step {
        from: if number == 0 {
            BAR
        } else {
            numbering.label(number)
        },
        die,
    };
    turn.after(step)?;
    Ok(vec![step])
}

#[cfg(test)]
mod tests {
    use backgammon_engine::{Dice, Position};

    use super::*;

    fn turn(position: Position, high: u8, low: u8) -> Turn {
        Turn::new(position, Dice::new(high, low).unwrap())
    }

    fn click(turn: &Turn, auto_move: AutoMove, selected: Option<u8>, spot: Spot) -> Intent {
        let dice = DieFace::roll(Side::White, turn.dice(), turn.unused());
        Hand {
            turn,
            side: Side::White,
            selected,
            dice: &dice,
            auto_move,
            is_swapped: false,
        }
        .click(spot)
    }

    fn moves(steps: &[(u8, u8)]) -> Intent {
        Intent::Move(
            steps
                .iter()
                .map(|&(from, die)| Step { from, die })
                .collect(),
        )
    }

    #[test]
    fn a_second_click_moves_deselects_reselects_or_is_refused() {
        let turn = turn(Position::START, 6, 5);
        let second = |spot| click(&turn, AutoMove::Off, Some(24), spot);
        assert_eq!(second(Spot::Point(13)), moves(&[(24, 6), (18, 5)]));
        assert_eq!(second(Spot::Die(0)), moves(&[(24, 6)]));
        assert_eq!(second(Spot::Point(24)), Intent::Select(None));
        assert_eq!(second(Spot::Point(8)), Intent::Select(Some(8)));
        assert_eq!(
            second(Spot::Point(19)),
            Intent::Refuse(IllegalMove::Blocked(19))
        );
    }

    #[test]
    fn each_level_of_auto_move_adds_its_own_case() {
        let last_die = turn(Position::START, 3, 1)
            .after(Step { from: 8, die: 3 })
            .unwrap();
        let mut home = [0; 26];
        (home[1], home[2]) = (2, 2);
        let bearing_off = turn(Position::new(home, home).unwrap(), 6, 5);
        let doubles = turn(Position::START, 2, 2);
        let cases = [
            (AutoMove::LastDie, last_die, (6, 1)),
            (AutoMove::BearingOff, bearing_off, (2, 5)),
            (AutoMove::Doubles, doubles, (13, 2)),
        ];
        for (least, turn, (from, die)) in cases {
            for level in [
                AutoMove::Off,
                AutoMove::LastDie,
                AutoMove::BearingOff,
                AutoMove::Doubles,
            ] {
                let wanted = if level >= least {
                    moves(&[(from, die)])
                } else {
                    Intent::Select(Some(from))
                };
                assert_eq!(
                    click(&turn, level, None, Spot::Point(from)),
                    wanted,
                    "{level:?}"
                );
            }
        }
    }

    #[test]
    fn one_click_plays_a_die_that_can_be_played_or_makes_a_point() {
        let once = |high, low, spot| {
            click(
                &turn(Position::START, high, low),
                AutoMove::Always,
                None,
                spot,
            )
        };
        assert_eq!(once(6, 5, Spot::Point(13)), moves(&[(13, 6)]));
        assert_eq!(once(5, 2, Spot::Point(24)), moves(&[(24, 2)]));
        assert_eq!(once(3, 1, Spot::Point(5)), moves(&[(8, 3), (6, 1)]));
        assert_eq!(once(4, 4, Spot::Point(9)), moves(&[(13, 4), (13, 4)]));
        assert_eq!(once(6, 5, Spot::Die(1)), Intent::SwapDice);
        for (spot, why) in [
            (Spot::Point(24), IllegalMove::Blocked(19)),
            (Spot::Point(19), IllegalMove::NoChecker(19)),
            (Spot::Point(10), IllegalMove::NoChecker(10)),
        ] {
            assert_eq!(once(5, 5, spot), Intent::Refuse(why));
        }
    }

    #[test]
    fn a_point_and_die_follows_the_screen_but_notation_does_not() {
        let turn = turn(Position::START, 5, 1);
        let step = Ok(vec![Step { from: 13, die: 5 }]);
        assert_eq!(typed(&turn, Numbering::Down, "13,5"), step);
        assert_eq!(typed(&turn, Numbering::Up, "12,5"), step);
        assert_eq!(typed(&turn, Numbering::Up, "13/8"), step);
        assert_eq!(
            typed(&turn, Numbering::Up, "0,5"),
            Err(IllegalMove::NoChecker(BAR).into())
        );
    }
}
