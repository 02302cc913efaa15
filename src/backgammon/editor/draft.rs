//! A position while it is being edited, when it may be an impossible one. It knows no widget.

use backgammon_engine::formats::IdError;
use backgammon_engine::rules::{
    Board, Cube, Game, Match, PerSide, Rules, Setup, Side, Stage, Variant,
};
use backgammon_engine::{BAR, CHECKERS, Checkers, Dice, OFF, PositionError};

use crate::model::scene::{CubeFace, DieFace, Scene, Spot};

/// What a position is played for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    pub rules: Rules,
    pub score: PerSide<u32>,
    pub is_crawford: bool,
    pub has_cube: bool,
}

impl Terms {
    /// Whether just one side needs one more point.
    pub fn may_be_crawford(&self) -> bool {
        self.rules.has_one_side_at_match_point(self.score)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    terms: Terms,
    checkers: PerSide<Checkers>,
    pub on_roll: Side,
    pub cube: Cube,
    pub is_rolled: bool,
    dice: Dice,
    /// For each of [`Self::faces`].
    used: [bool; 4],
}

impl Draft {
    /// Before the opening roll, it is the turn of `near`.
    pub fn new(base: Setup, near: Side) -> Self {
        let mut draft = Self {
            checkers: PerSide::from_fn(|side| *base.board.checkers(side)),
            on_roll: base.stage.on_roll().unwrap_or(near),
            cube: base.cube,
            is_rolled: false,
            dice: Dice::new(2, 1).expect("both are faces of a die"),
            used: [false; 4],
            terms: Terms {
                rules: base.rules,
                score: base.score,
                is_crawford: base.crawford_game,
                has_cube: true,
            },
        };
        if let Stage::Move { side, dice, unused } = base.stage {
            draft.set_dice(Dice::new(dice.high(), dice.low()).unwrap_or(dice));
            for (used, face) in draft
                .used
                .iter_mut()
                .zip(DieFace::roll(side, dice, &unused))
            {
                *used = face.used;
            }
        }
        draft
    }

    /// The game as it stands, in the middle of a turn too. A turn or a game that has been played
    /// out leaves nothing to study, and gives the position that it began with.
    pub fn of_game(game: &Game, near: Side) -> Self {
        let setup = match game.turn() {
            Some(turn) if turn.is_complete() => game.snapshot(),
            None if game.board().position(near).is_over() => game.setup().clone(),
            _ => game.snapshot_mid_turn(),
        };
        let mut draft = Self::new(setup, near);
        draft.terms.has_cube = !game.variant().cubeless;
        draft
    }

    /// Whether neither side has more checkers elsewhere than one roll can move.
    pub fn is_a_move_from(&self, other: &Self) -> bool {
        Side::BOTH.into_iter().all(|side| {
            let pairs = self.checkers[side].iter().zip(other.checkers[side]);
            pairs
                .map(|(here, there)| u32::from(here.saturating_sub(there)))
                .sum::<u32>()
                <= 4
        })
    }

    pub fn terms(&self) -> Terms {
        // A game in which the cube has been turned is not the Crawford game.
        Terms {
            is_crawford: self.terms.is_crawford && self.cube == Cube::CENTRED,
            ..self.terms
        }
    }

    /// Takes `terms`, with the score cut down to one that leaves a match to play.
    pub fn set_terms(&mut self, mut terms: Terms) {
        if let Some(most) = terms.rules.length.checked_sub(1) {
            terms.score = PerSide::from_fn(|side| terms.score[side].min(most));
        }
        terms.is_crawford &= terms.may_be_crawford();
        terms.rules.crawford |= terms.is_crawford;
        if terms.is_crawford || !terms.has_cube {
            self.cube = Cube::CENTRED;
        }
        self.terms = terms;
    }

    /// The match that plays on from here, or why none can.
    pub fn to_match(&self) -> Result<Match, IdError> {
        let (side, dice) = (self.on_roll, self.dice);
        let unused = self
            .faces()
            .into_iter()
            .filter(|die| !die.used)
            .map(|die| die.value)
            .collect();
        let terms = self.terms();
        let setup = Setup {
            rules: terms.rules,
            score: terms.score,
            crawford_game: terms.is_crawford,
            board: Board::new(self.checkers)?,
            cube: self.cube,
            stage: if self.is_rolled {
                Stage::Move { side, dice, unused }
            } else {
                Stage::Roll(side)
            },
            resignation: None,
        };
        let variant = Variant {
            cubeless: !terms.has_cube,
            ..Variant::default()
        };
        Ok(Match::from_setup_in(setup, variant)?)
    }

    pub fn scene(&self, near: Side) -> Scene {
        Scene {
            checkers: self.checkers,
            dice: self.faces(),
            cube: self.terms.has_cube.then_some(CubeFace {
                value: self.cube.value,
                owner: self.cube.owner,
                offered_to: None,
            }),
            near,
            numbered_for: near,
            movable: Side::BOTH.to_vec(),
            ..Scene::default()
        }
    }

    /// Two dice, four for doubles, or two blank ones before the roll.
    pub fn faces(&self) -> Vec<DieFace> {
        let values = match <[u8; 2]>::from(self.dice) {
            _ if !self.is_rolled => vec![0; 2],
            [first, second] if first == second => vec![first; 4],
            pair => pair.to_vec(),
        };
        let face = |(value, used)| DieFace {
            value,
            used: used && self.is_rolled,
            side: self.on_roll,
        };
        values.into_iter().zip(self.used).map(face).collect()
    }

    pub fn pips(&self, side: Side) -> u32 {
        (0..)
            .zip(self.checkers[side])
            .map(|(place, count)| place * u32::from(count))
            .sum()
    }

    /// Whose checkers stand on `spot`, and how many.
    pub fn occupant(&self, spot: Spot) -> Option<(Side, u8)> {
        self.scene(Side::White).occupant(spot)
    }

    /// Moves a checker anywhere. A lone opposing checker is hit, and either side's bar or tray
    /// stands for the checker's own.
    pub fn carry(&mut self, from: Spot, to: Spot) -> Result<(), PositionError> {
        let Some((side, left)) = self.occupant(from) else {
            return Ok(());
        };
        let to = match to {
            Spot::Bar(_) => Spot::Bar(side),
            Spot::Tray(_) => Spot::Tray(side),
            spot => spot,
        };
        let Some(place) = to.place(side).filter(|_| to != from) else {
            return Ok(());
        };
        let there = match self.occupant(to) {
            Some((owner, count)) if owner == side => count,
            Some((owner, 1)) => {
                self.put(
                    owner,
                    Spot::Bar(owner),
                    self.checkers[owner][usize::from(BAR)] + 1,
                );
                0
            }
            Some(_) => return Err(PositionError::SharedPoint(place)),
            None => 0,
        };
        self.put(side, from, left - 1);
        self.put(side, to, there + 1);
        Ok(())
    }

    /// Leaves `count` of `side`'s checkers on `spot`, and no others. The trays hold whatever is
    /// missing from 15.
    pub fn put(&mut self, side: Side, spot: Spot, count: u8) {
        for owner in Side::BOTH {
            let checkers = &mut self.checkers[owner];
            if let Some(place) = spot.place(owner) {
                checkers[usize::from(place)] = if owner == side {
                    count.min(CHECKERS)
                } else {
                    0
                };
            }
            let take = |left: u8, &count| left.saturating_sub(count);
            checkers[usize::from(OFF)] = checkers[1..].iter().fold(CHECKERS, take);
        }
    }

    pub fn clear(&mut self) {
        let mut checkers = Checkers::default();
        checkers[usize::from(OFF)] = CHECKERS;
        self.checkers = PerSide::new(checkers, checkers);
    }

    pub fn reset_checkers(&mut self) {
        self.checkers = PerSide::from_fn(|side| *Board::START.checkers(side));
    }

    pub fn turn_cube(&mut self) {
        self.terms.has_cube = true;
        self.cube.value = if self.cube.value < Cube::MAX {
            2 * self.cube.value
        } else {
            1
        };
    }

    pub fn pass_cube(&mut self) {
        self.terms.has_cube = true;
        self.cube.owner = match self.cube.owner {
            None => Some(Side::White),
            Some(Side::White) => Some(Side::Black),
            Some(Side::Black) => None,
        };
    }

    /// Shows `dice`, none of them used.
    pub fn set_dice(&mut self, dice: Dice) {
        (self.dice, self.used, self.is_rolled) = (dice, [false; 4], true);
    }

    /// Turns a die to its next value; blank dice show their values first.
    pub fn turn_die(&mut self, index: usize) {
        let mut values = <[u8; 2]>::from(self.dice);
        if self.is_rolled {
            let value = &mut values[index.min(1)];
            *value = *value % 6 + 1;
        }
        let (was_double, used) = (self.dice.is_double(), self.used);
        self.set_dice(values.try_into().expect("both are faces of a die"));
        if was_double == self.dice.is_double() {
            self.used = used;
        }
    }

    pub fn toggle_used(&mut self, index: usize) {
        if self.is_rolled && index < self.faces().len() {
            self.used[index] ^= true;
        }
    }
}

#[cfg(test)]
mod tests {
    use backgammon_engine::rules::SetupError;

    use super::*;

    fn start() -> Draft {
        Draft::new(Setup::new(Rules::MONEY), Side::White)
    }

    #[test]
    fn a_carried_checker_hits_a_blot_and_stays_off_a_made_point() {
        let mut draft = start();
        assert!(draft.carry(Spot::Point(6), Spot::Point(1)).is_err());
        assert_eq!(draft, start());
        draft
            .carry(Spot::Point(1), Spot::Tray(Side::White))
            .unwrap();
        draft.carry(Spot::Point(6), Spot::Point(1)).unwrap();
        let found = [
            Spot::Point(1),
            Spot::Bar(Side::Black),
            Spot::Tray(Side::Black),
        ]
        .map(|spot| draft.occupant(spot));
        assert_eq!(
            found,
            [Side::White, Side::Black, Side::Black].map(|side| Some((side, 1)))
        );
    }

    #[test]
    fn impossible_boards_give_no_match() {
        let mut draft = start();
        draft.put(Side::White, Spot::Point(2), 1);
        assert_eq!(
            draft.to_match(),
            Err(PositionError::TooManyCheckers {
                mover: true,
                count: 16
            }
            .into())
        );
        draft.clear();
        assert_eq!(draft.to_match(), Err(PositionError::Empty.into()));
        draft.put(Side::Black, Spot::Point(2), 1);
        assert_eq!(draft.to_match(), Err(SetupError::GameOver.into()));
    }

    #[test]
    fn used_dice_reach_the_match_and_come_back() {
        let mut draft = start();
        draft.set_dice(Dice::new(4, 3).unwrap());
        draft.turn_die(1);
        [0, 1, 2]
            .into_iter()
            .for_each(|index| draft.toggle_used(index));
        let play = draft.to_match().unwrap();
        assert_eq!(play.game().turn().unwrap().unused(), [4]);
        assert_eq!(
            Draft::new(play.game().snapshot_mid_turn(), Side::White).to_match(),
            Ok(play)
        );
    }

    #[test]
    fn the_terms_always_leave_a_match_to_play() {
        let mut draft = start();
        draft.turn_cube();
        let terms = Terms {
            rules: Rules::match_to(5),
            score: PerSide::new(9, 2),
            is_crawford: true,
            has_cube: true,
        };
        draft.set_terms(terms);
        let setup = draft.to_match().unwrap().game().snapshot();
        assert_eq!(
            (setup.score, setup.crawford_game, setup.cube),
            (PerSide::new(4, 2), true, Cube::CENTRED)
        );
        draft.set_terms(Terms {
            rules: Rules::match_to(3),
            ..terms
        });
        assert!(!draft.to_match().unwrap().game().setup().crawford_game);
    }

    #[test]
    fn the_cube_goes_round_from_512_to_1() {
        let mut draft = start();
        let values = [(); 10].map(|()| {
            draft.turn_cube();
            draft.cube.value
        });
        assert_eq!(values, [2, 4, 8, 16, 32, 64, 128, 256, 512, 1]);
    }
}
